"""Luck for who plays and who scores, which needs far more of it than the dice give cheaply."""

from collections.abc import Callable
from hashlib import blake2b
from itertools import chain, count
from struct import Struct

BITS = 16
SPAN = 1 << BITS

# Each call gives a whole number from 0 to SPAN - 1.
Luck = Callable[[], int]

_unpack = Struct("<32H").unpack


def luck(purpose: bytes, seed: int, number: int, side: int) -> Luck:
    """An endless stream for one team in one game. Stored box scores depend on every detail here."""
    address = b"%b:%x:%x:%x#" % (purpose, seed, number, side)
    return chain.from_iterable(_unpack(blake2b(address + b"%d" % block).digest()) for block in count()).__next__
