"""Each real season's dates and champion."""

import datetime
from functools import cache
from typing import NamedTuple

from league.errors import OptionError
from league.real_leagues.leagues import league_of, seed_rows


class RealSeason(NamedTuple):
    first_day: datetime.date
    last_day: datetime.date  # of the regular season
    champion: str
    home_court_ties: tuple[tuple[str, ...], ...]  # pairs of playoff teams with equal records, the holder first


@cache
def real_seasons(league: str | None = None) -> dict[int, RealSeason]:
    return {
        int(row["season"]): RealSeason(
            first_day=datetime.date.fromisoformat(row["first_day"]),
            last_day=datetime.date.fromisoformat(row["last_day"]),
            champion=row["champion"],
            home_court_ties=tuple(tuple(pair.split(">")) for pair in row["home_court_ties"].split()),
        )
        for row in seed_rows(league, "seasons.csv")
    }


def real_season(league: str | None, year: int) -> RealSeason:
    if year not in real_seasons(league):
        raise no_such_season(league, year)
    return real_seasons(league)[year]


def no_such_season(league: str | None, year: int) -> OptionError:
    years = real_seasons(league)
    advice = f"choose the year in which one ended, from {min(years)} to {max(years)}"
    return OptionError(f"There is no season {year} of the {league_of(league).name}; {advice}.")
