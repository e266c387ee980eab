"""Shorten players' names, as a reporter or an announcer does after the first mention."""

from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache

from engine.data_files import read_text

_SUFFIXES = frozenset({"jr", "sr", "ii", "iii", "iv"})
_PARTICLES = frozenset({"da", "de", "del", "della", "di", "dos", "du", "la", "le", "st.", "ter", "van", "von"})


def short_names(names: Iterable[str]) -> dict[str, str]:
    """Map each name to its surname, or to the whole name if two of these people share a surname."""
    surnames = {name: surname(name) for name in names}
    counts = Counter(one.casefold() for one in surnames.values())
    return {name: one if counts[one.casefold()] == 1 else name for name, one in surnames.items()}


@lru_cache(maxsize=2048)
def surname(name: str, suffix: bool = False) -> str:
    """Return a player's surname: `Bird`, `Van Exel`, `Payton` for Gary Payton II, or `Yao` for Yao Ming.

    A name without a surname, such as `Player 7`, is returned whole. With `suffix`, an ending such as "Jr." is included,
    as it is in print.
    """
    if name in _exceptions():
        return _exceptions()[name]
    words, ending = name.split(), []
    if len(words) > 2 and words[-1].lower().rstrip(".") in _SUFFIXES:
        words, ending = [*words[:-2], words[-2].rstrip(",")], words[-1:] if suffix else []
    if len(words) < 2 or "," in " ".join(words) or not _is_a_name(words[-1]):
        return name
    start = next((index for index in range(1, len(words)) if words[index].lower() in _PARTICLES), -1)
    return " ".join(words[start:] + ending)


def _is_a_name(word: str) -> bool:
    return word[0].isalpha() and len(word.rstrip(".")) > 1 and word.lower().rstrip(".") not in _SUFFIXES


@cache
def _exceptions() -> dict[str, str]:
    """Load the surnames that the rules would get wrong, such as those that come first in the name."""
    return {
        name: short for name, _, short in (line.partition(" = ") for line in read_text("surnames.txt").splitlines())
    }
