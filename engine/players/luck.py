"""Luck for who plays and who scores, which needs far more of it than the dice give cheaply."""

from collections.abc import Iterator
from hashlib import blake2b
from itertools import chain, count
from struct import Struct

BITS = 16
SPAN = 1 << BITS

# Whole numbers from 0 to SPAN - 1.
Luck = Iterator[int]

_unpack = Struct("<32H").unpack


def luck(purpose: bytes, seed: int, number: int, side: int) -> Luck:
    """An endless stream for one team in one game. Stored box scores depend on every detail here."""
    blocks = map((b"%b:%x:%x:%x#%%d" % (purpose, seed, number, side)).__mod__, count())
    return chain.from_iterable(map(_unpack, map(blake2b.digest, map(blake2b, blocks))))
