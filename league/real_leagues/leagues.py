"""The real leagues. Each is a folder of seeds/ with a league.toml in it."""

import csv
import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from league.errors import OptionError
from league.resources import SEEDS

EVERY_LEAGUE = "all"


class League(NamedTuple):
    key: str
    name: str
    order: int
    spans_two_years: bool
    three_point_line_from: int

    @property
    def folder(self) -> Path:
        return SEEDS / self.key

    def label(self, year: int) -> str:
        """A season as its fans write it: 1985–86, or 1997 where it lies within one year."""
        return f"{year - 1}–{year % 100:02d}" if self.spans_two_years else str(year)

    def title(self, year: int) -> str:
        return f"{self.label(year)} {self.name}"


@cache
def leagues() -> dict[str, League]:
    """By key. The first is meant wherever none is named."""
    found = (
        League(key=path.parent.name, **tomllib.loads(path.read_text(encoding="utf-8")))
        for path in SEEDS.glob("*/league.toml")
    )
    return {league.key: league for league in sorted(found, key=lambda league: league.order)}


def league_of(key: str | None = None) -> League:
    if not key:
        return next(iter(leagues().values()))
    if league := leagues().get(key.strip().lower()):
        return league
    raise OptionError(f"There is no league '{key}'; choose from {', '.join(leagues())}.", field="league")


def leagues_named(key: str | None) -> list[League]:
    """For choosing teams, where all the leagues can be meant at once."""
    return list(leagues().values()) if key and key.strip().lower() == EVERY_LEAGUE else [league_of(key)]


def seed_rows(league: str | None, file_name: str, start: str = "") -> list[dict[str, str]]:
    return list(csv.DictReader(seed_lines(league, file_name, start)))


def seed_lines(league: str | None, file_name: str, start: str = "") -> list[str]:
    """The heading, and the rows that begin so. Parsing the others would be much of a short command's work."""
    heading, *rows = _lines(league_of(league).folder / file_name)
    return [heading, *[row for row in rows if row.startswith(start)]]


@lru_cache(maxsize=8)
def _lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines()
