"""Roll reproducible dice, and parse the rolls that a user typed."""

from collections.abc import Iterable, Iterator
from hashlib import blake2b
from itertools import chain, count
from typing import TypeVar

from engine.errors import ImpossibleRollError, quote_input

T = TypeVar("T")

FACES = (1, 2, 3, 4, 5, 6)
ROLLS = tuple(10 * tens + ones for tens in FACES for ones in FACES)

# 252 is the last multiple of 36 in a byte. Dropping the four values above it leaves every roll equally likely.
_BASE = 252
_DROPPED = bytes(range(_BASE, 256))
_ROLL_OF_DIGIT = ROLLS * (_BASE // len(ROLLS))
_VALUE_OF_WORD = {str(value): value for value in FACES + ROLLS}


class Dice:
    """Generates an endless stream of random values from an address, such as a seed and a game number.

    The same address gives the same stream on any machine and in any version of Python. Stored seeds depend on every
    detail of this class, so none may change.
    """

    __slots__ = ("_digit",)

    def __init__(self, *address: int | str) -> None:
        # Each part's type and length are included, so that (1, 23), (12, 3) and ("1", 23) all differ.
        text = "".join([f"s{len(part)}:{part}" if isinstance(part, str) else f"i{part:x};" for part in address])
        self._digit = chain.from_iterable(_hash_blocks(text.encode("utf-8", "surrogatepass"))).__next__

    def die(self) -> int:
        """Roll one die, from 1 to 6."""
        return self._digit() % 6 + 1

    def roll(self) -> int:
        """Roll two dice and read them as tens and ones, from 11 to 66."""
        return _ROLL_OF_DIGIT[self._digit()]

    def below(self, n: int) -> int:
        """Return a whole number from 0 to n - 1, each equally likely."""
        if n < 1:
            raise ValueError(f"there is no whole number from 0 to {n - 1}")
        while True:
            value, span = 0, 1
            while span < n:
                value, span = value * _BASE + self._digit(), span * _BASE
            if value < span - span % n:
                return value % n

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """Return a new list of the items in random order, every order equally likely."""
        deck = list(items)
        for last in range(len(deck) - 1, 0, -1):
            pick = self.below(last + 1)
            deck[last], deck[pick] = deck[pick], deck[last]
        return deck


def _hash_blocks(address: bytes) -> Iterator[bytes]:
    for number in count():
        yield blake2b(b"%b#%d" % (address, number)).digest().translate(None, _DROPPED)


def parse_rolls(text: str) -> tuple[int, ...]:
    """Parse a list of rolls and single dice, such as "12 15 4" or "12, 15, 4"."""
    words = text.replace(",", " ").split()
    for position, word in enumerate(words, 1):
        if word not in _VALUE_OF_WORD:
            raise ImpossibleRollError(
                f"Roll {position} is {quote_input(word)}, which the dice cannot show: "
                "write two digits from 1 to 6 for a roll (such as 35), or one for a single die."
            )
    return tuple(_VALUE_OF_WORD[word] for word in words)


def parse_typed_roll(text: str) -> int:
    """Parse one roll, written as "35" or "3 5", or a single die."""
    digits = "".join(text.replace(",", " ").replace("-", " ").split())
    if digits not in _VALUE_OF_WORD:
        raise ImpossibleRollError(f"The dice cannot show {quote_input(text)}.")
    return _VALUE_OF_WORD[digits]
