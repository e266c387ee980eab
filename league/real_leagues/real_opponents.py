"""Look up how often each real team hosted each other team, how many games each day had, and the miles to travel."""

import datetime
from collections.abc import Sequence
from functools import cache
from math import asin, cos, radians, sin, sqrt

from league.real_leagues.leagues import seed_rows
from league.real_leagues.seasons import real_season
from league.real_leagues.teams import RealTeam, teams_of

_EARTH_RADIUS = 3959  # miles


def real_meetings(league: str | None, year: int) -> list[list[int]]:
    """Return a season's numbers of games, indexed by home team and then by visitor, in the order of `teams_of`."""
    hosted = {
        row["home"]: [int(games) for games in row["visits"].split()]
        for row in seed_rows(league, "meetings.csv")
        if int(row["season"]) == year
    }
    return [hosted[team.code] for team in teams_of(year, league)]


def real_games_by_day(league: str | None, year: int) -> dict[datetime.date, int]:
    """Return how many games were played on each day of a regular season, in order, with 0 for a day that had none."""
    first_day = real_season(league, year).first_day
    (row,) = seed_rows(league, "days.csv", f"{year},")
    return {first_day + datetime.timedelta(day): int(games) for day, games in enumerate(row["games"].split())}


def miles_between(teams: Sequence[RealTeam]) -> list[list[int]]:
    """Return the straight-line distance in miles from each team's city to each other team's."""
    places = [_cities(team.league)[team.code] for team in teams]
    return [[_miles(one, other) for other in places] for one in places]


@cache
def _cities(league: str) -> dict[str, tuple[float, float]]:
    rows = seed_rows(league, "cities.csv")
    return {row["code"]: (radians(float(row["latitude"])), radians(float(row["longitude"]))) for row in rows}


def _miles(one: tuple[float, float], other: tuple[float, float]) -> int:
    """Return the great-circle distance between two (latitude, longitude) points, given in radians."""
    haversine = sin((one[0] - other[0]) / 2) ** 2 + cos(one[0]) * cos(other[0]) * sin((one[1] - other[1]) / 2) ** 2
    return round(2 * _EARTH_RADIUS * asin(sqrt(haversine)))
