"""List the real leagues and read their data files. Each league is a folder of seeds/ that has a league.toml."""

import csv
import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from league.errors import OptionError
from league.resources import SEEDS

EVERY_LEAGUE = "all"


class League(NamedTuple):
    """Describes one real league, as its league.toml does."""

    key: str
    name: str
    order: int
    spans_two_years: bool
    three_point_line_from: int
    game_minutes: int
    first_kept: dict[str, int]  # the first season of each figure that was not kept from the start
    cards_came_late: bool = False  # true if the other leagues had cards in a version of hmb in which it had none

    @property
    def folder(self) -> Path:
        return SEEDS / self.key

    def label(self, year: int) -> str:
        """Return a season as fans write it: 1985–86, or 1997 if the league's seasons fall within one year."""
        return f"{year - 1}–{year % 100:02d}" if self.spans_two_years else str(year)

    def not_kept(self, year: int) -> tuple[str, ...]:
        """Return the figures of a stat line that were not kept in a season."""
        return tuple(sorted(figure for figure, first in self.first_kept.items() if year < first))

    def title(self, year: int) -> str:
        return f"{self.label(year)} {self.name}"


@cache
def leagues() -> dict[str, League]:
    """Return all the leagues by key. The first one is the default."""
    found = (
        League(key=path.parent.name, **tomllib.loads(path.read_text(encoding="utf-8")))
        for path in SEEDS.glob("*/league.toml")
    )
    return {league.key: league for league in sorted(found, key=lambda league: league.order)}


def league_of(key: str | None = None) -> League:
    """Return the league with this key, or the default league if no key is given."""
    if not key:
        return next(iter(leagues().values()))
    if league := leagues().get(key.strip().lower()):
        return league
    raise OptionError(f"There is no league '{key}'; choose from {', '.join(leagues())}.", field="league")


def leagues_named(key: str | None) -> list[League]:
    """Return the league with this key as a list, or every league if the key is "all"."""
    return list(leagues().values()) if key and key.strip().lower() == EVERY_LEAGUE else [league_of(key)]


def seed_rows(league: str | None, file_name: str, start: str = "") -> list[dict[str, str]]:
    """Return the rows of a league's CSV file that begin with `start`."""
    return list(csv.DictReader(seed_lines(league, file_name, start)))


def seed_lines(league: str | None, file_name: str, start: str = "") -> list[str]:
    """Return a league's CSV file as unparsed lines: the heading, and the rows that begin with `start`.

    Parsing the other rows would take much of a short command's time.
    """
    heading, *rows = _read_lines(league_of(league).folder / file_name)
    return [heading, *[row for row in rows if row.startswith(start)]]


@lru_cache(maxsize=8)
def _read_lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines()
