"""Checksums of stored values, by which damage is told from data. How they are worked out is part of the file format.

The checksum of several rows is the XOR of their own, so a change costs only the rows that it touches.
"""

import json
from collections.abc import Iterable, Mapping
from functools import reduce
from hashlib import blake2b
from operator import xor
from typing import Any


def of_text(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=7).digest())


def of_row(values: Iterable[Any]) -> int:
    """For the rows that come in thousands: plain values, in the order of their columns."""
    return of_text("|".join(map(str, values)))


def of_record(values: Mapping[str, Any]) -> int:
    """Empty columns count for nothing, so a migration may add one and leave every checksum as it is."""
    return of_text(
        json.dumps([(name, values[name]) for name in sorted(values) if values[name] is not None], default=str)
    )


def of_columns(values: Mapping[str, Any]) -> int:
    """For a row whose columns change one by one."""
    return combined(of_record({name: value}) for name, value in values.items() if value is not None)


def combined(checksums: Iterable[int]) -> int:
    return reduce(xor, checksums, 0)
