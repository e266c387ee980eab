"""Each real season's dates and champion."""

import csv
import datetime
from functools import cache
from typing import NamedTuple

from league.resources import SEEDS


class RealSeason(NamedTuple):
    first_day: datetime.date
    last_day: datetime.date  # of the regular season
    champion: str
    home_court_ties: tuple[tuple[str, ...], ...]  # pairs of playoff teams with equal records, the holder first


@cache
def real_seasons() -> dict[int, RealSeason]:
    with (SEEDS / "seasons.csv").open(encoding="utf-8", newline="") as file:
        return {
            int(row["season"]): RealSeason(
                datetime.date.fromisoformat(row["first_day"]),
                datetime.date.fromisoformat(row["last_day"]),
                row["champion"],
                tuple(tuple(pair.split(">")) for pair in row["home_court_ties"].split()),
            )
            for row in csv.DictReader(file)
        }


def season_label(year: int) -> str:
    return f"{year - 1}–{year % 100:02d}"
