"""Store a set of small numbers, such as teams or days, as one integer with a bit for each."""

from collections.abc import Iterable, Iterator


def bits_of(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in numbers)


def members(bits: int) -> Iterator[int]:
    """Yield the numbers in a bit set, from the highest down."""
    while bits:
        number = bits.bit_length() - 1
        bits ^= 1 << number
        yield number
