"""Define the notices that an action returns beside its result. Each front end shows them in its own way."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.errors import MessagePart, render_message
from league.text import count_of


class Notice(NamedTuple):
    kind: str  # such as "cleared"; lets a front end treat some notices specially
    parts: tuple[MessagePart, ...]  # whole sentences
    warning: bool = False
    games: tuple[int, ...] = ()  # the numbers of the games that it is about

    def __str__(self) -> str:
        return render_message(self.parts)


def notice(kind: str, *parts: MessagePart, games: tuple[int, ...] = ()) -> Notice:
    return Notice(kind, parts, games=games)


def warning(kind: str, *parts: MessagePart, games: tuple[int, ...] = ()) -> Notice:
    return Notice(kind, parts, warning=True, games=games)


def skipped_rows(skipped: Mapping[str, int]) -> list[Notice]:
    """Return a notice that counts a file's skipped rows by reason, or no notice if none were skipped."""
    reasons = ", ".join(f"{count:,} {reason}" for reason, count in skipped.items())
    return [notice("skipped", f"Skipped {count_of(sum(skipped.values()), 'row')}: {reasons}.")] if skipped else []
