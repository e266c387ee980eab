"""A schedule in which every pair meets as often as it really did, on each floor."""

from math import asin, cos, radians, sin, sqrt

from league.competition.facts import Fixture
from league.history.leagues import seed_rows
from league.history.seasons import real_season
from league.history.teams import teams_of

_EARTH_RADIUS = 3959  # miles


def real_opponents_schedule(league: str | None, year: int, seed: int) -> tuple[Fixture, ...]:
    """For the season's teams in their shipped order."""
    from league.competition.road_trips import schedule_with_trips

    teams, season = teams_of(year, league), real_season(league, year)
    hosted = {
        row["home"]: [int(games) for games in row["visits"].split()]
        for row in seed_rows(league, "meetings.csv")
        if int(row["season"]) == year
    }
    return schedule_with_trips(
        hosted=[hosted[team.code] for team in teams],
        miles=miles_between(league, [team.code for team in teams]),
        first_day=season.first_day,
        last_days=[team.folded or season.last_day for team in teams],
        seed=seed,
    )


def miles_between(league: str | None, codes: list[str]) -> list[list[int]]:
    """As the crow flies, from each team's city to each other's."""
    cities = {row["code"]: row for row in seed_rows(league, "cities.csv")}
    places = [(radians(float(cities[code]["latitude"])), radians(float(cities[code]["longitude"]))) for code in codes]
    return [[_miles(one, other) for other in places] for one in places]


def _miles(one: tuple[float, float], other: tuple[float, float]) -> int:
    across = sin((one[0] - other[0]) / 2) ** 2 + cos(one[0]) * cos(other[0]) * sin((one[1] - other[1]) / 2) ** 2
    return round(2 * _EARTH_RADIUS * asin(sqrt(across)))
