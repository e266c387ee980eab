"""Define the notices that an action returns beside its result. Each front end shows them in its own way."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.errors import Part, worded
from league.text import counted


class Notice(NamedTuple):
    kind: str  # such as "cleared"; lets a front end treat some notices specially
    parts: tuple[Part, ...]  # whole sentences
    warning: bool = False
    games: tuple[int, ...] = ()  # the numbers of the games that it is about

    def __str__(self) -> str:
        return worded(self.parts)


def notice(kind: str, *parts: Part, games: tuple[int, ...] = ()) -> Notice:
    return Notice(kind, parts, games=games)


def warning(kind: str, *parts: Part, games: tuple[int, ...] = ()) -> Notice:
    return Notice(kind, parts, warning=True, games=games)


def skipped_rows(skipped: Mapping[str, int]) -> list[Notice]:
    """Return a notice that counts a file's skipped rows by reason, or no notice if none were skipped."""
    reasons = ", ".join(f"{count:,} {reason}" for reason, count in skipped.items())
    return [notice("skipped", f"Skipped {counted(sum(skipped.values()), 'row')}: {reasons}.")] if skipped else []
