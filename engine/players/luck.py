"""Generate the random numbers for who plays and who scores. `Dice` is too slow for the amount that this needs."""

from collections.abc import Iterator
from hashlib import blake2b
from itertools import chain, count
from struct import Struct

BITS = 16
SPAN = 1 << BITS

# This is a stream of whole numbers from 0 to SPAN - 1.
Luck = Iterator[int]

_unpack = Struct("<32H").unpack


def luck(purpose: bytes, seed: int, number: int, side: int) -> Luck:
    """Return an endless random stream for one team in one game. Stored box scores depend on every detail here."""
    label = b"%b:%x:%x:%x#%%d" % (purpose, seed, number, side)  # the last number is left open, to count the blocks
    blocks = map(label.__mod__, count())
    return chain.from_iterable(map(_unpack, map(blake2b.digest, map(blake2b, blocks))))
