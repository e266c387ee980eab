"""Rank and shorten lists so that tied figures are treated equally."""

from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")


def best_few(holders: Iterable[T], places: int, merit: Callable[[T], float]) -> list[tuple[T, int]]:
    """Return the `places` holders with the most merit, each with the number of tied holders left out after it.

    That number is zero for all but the last. Tied holders stay in the order in which they were given.
    """
    ranked = sorted(holders, key=merit, reverse=True)
    shown, rest = ranked[:places], ranked[places:]
    if not shown:
        return []
    left_out = list(map(merit, rest)).count(merit(shown[-1]))
    return [*((holder, 0) for holder in shown[:-1]), (shown[-1], left_out)]


def shared_ranks(figures: Iterable[object]) -> list[int]:
    """Rank figures that are already sorted. Equal figures share a rank, as in 1, 2, 2, 4."""
    first_at: dict[object, int] = {}
    return [first_at.setdefault(figure, place) for place, figure in enumerate(figures, 1)]
