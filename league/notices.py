"""What an action has to tell besides its result, as data for each front end to show in its own way."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.errors import Part, worded
from league.text import counted


class Notice(NamedTuple):
    kind: str  # for a front end that treats one specially, such as "cleared"
    parts: tuple[Part, ...]  # whole sentences
    warning: bool = False
    games: tuple[int, ...] = ()  # that it is about

    def __str__(self) -> str:
        return worded(self.parts)


def notice(kind: str, *parts: Part, games: tuple[int, ...] = ()) -> Notice:
    return Notice(kind, parts, games=games)


def warning(kind: str, *parts: Part, games: tuple[int, ...] = ()) -> Notice:
    return Notice(kind, parts, warning=True, games=games)


def skipped_rows(skipped: Mapping[str, int]) -> list[Notice]:
    """For the rows of a file that held nothing to read, counted by reason."""
    reasons = ", ".join(f"{count:,} {reason}" for reason, count in skipped.items())
    return [notice("skipped", f"Skipped {counted(sum(skipped.values()), 'row')}: {reasons}.")] if skipped else []
