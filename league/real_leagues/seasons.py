"""Load each real season's dates, champion and home edge."""

import datetime
from functools import cache
from typing import NamedTuple

from league.errors import OptionError
from league.real_leagues.leagues import league_of, seed_rows


class RealSeason(NamedTuple):
    first_day: datetime.date
    last_day: datetime.date  # the last day of the regular season
    champion: str
    # Each pair is two playoff teams with equal records. The one that had home court comes first.
    home_court_ties: tuple[tuple[str, ...], ...]
    home_edge: int  # what playing at home adds to a rating under era-home


@cache
def real_seasons(league: str | None = None) -> dict[int, RealSeason]:
    """Return a league's seasons, keyed by the year in which each ended."""
    return {
        int(row["season"]): RealSeason(
            first_day=datetime.date.fromisoformat(row["first_day"]),
            last_day=datetime.date.fromisoformat(row["last_day"]),
            champion=row["champion"],
            home_court_ties=tuple(tuple(pair.split(">")) for pair in row["home_court_ties"].split()),
            home_edge=int(row["home_edge"]),
        )
        for row in seed_rows(league, "seasons.csv")
    }


def real_season(league: str | None, year: int) -> RealSeason:
    if year not in real_seasons(league):
        raise no_such_season(league, year)
    return real_seasons(league)[year]


def no_such_season(league: str | None, year: int) -> OptionError:
    """Create the error for a year in which the league had no season."""
    years = real_seasons(league)
    advice = f"give the year in which the season ended, from {min(years)} to {max(years)}"
    return OptionError(f"There is no season {year} of the {league_of(league).name}; {advice}.")
