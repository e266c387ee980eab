"""What a reporter or an announcer calls a player after the first mention."""

from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache

from engine.data_files import read_text

_SUFFIXES = frozenset({"jr", "sr", "ii", "iii", "iv"})
_PARTICLES = frozenset({"da", "de", "del", "della", "di", "dos", "du", "la", "le", "st.", "ter", "van", "von"})


def short_names(names: Iterable[str]) -> dict[str, str]:
    """For players who are spoken of together: the surname, or the whole name where two people bear one surname."""
    surnames = {name: surname(name) for name in names}
    bearers = Counter(one.casefold() for one in surnames.values())
    return {name: one if bearers[one.casefold()] == 1 else name for name, one in surnames.items()}


@lru_cache(maxsize=2048)
def surname(name: str, suffix: bool = False) -> str:
    """`Bird`, `Van Exel`, `Payton` for Gary Payton II, `Yao`. A name with none, such as `Player 7`, stays whole.

    Print keeps a `suffix`, which speech drops.
    """
    if name in _exceptions():
        return _exceptions()[name]
    words, ending = name.split(), []
    if len(words) > 2 and words[-1].lower().rstrip(".") in _SUFFIXES:
        words, ending = [*words[:-2], words[-2].rstrip(",")], words[-1:] if suffix else []
    if len(words) < 2 or "," in " ".join(words) or not _is_a_name(words[-1]):
        return name
    start = next((at for at in range(1, len(words)) if words[at].lower() in _PARTICLES), -1)
    return " ".join(words[start:] + ending)


def _is_a_name(word: str) -> bool:
    return word[0].isalpha() and len(word.rstrip(".")) > 1 and word.lower().rstrip(".") not in _SUFFIXES


@cache
def _exceptions() -> dict[str, str]:
    """Names that no rule explains, such as those with the family's first."""
    return {
        name: short for name, _, short in (line.partition(" = ") for line in read_text("surnames.txt").splitlines())
    }
