"""Calculate the checksums that detect corrupt data. The calculation is part of the file format, and must not change.

The checksum of several rows is the XOR of their own checksums, so a change needs only the rows that it touches.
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
    """Return the checksum of plain values in column order. This is the fast form, for tables with thousands of rows."""
    return of_text("|".join(map(str, values)))


def of_record(values: Mapping[str, Any]) -> int:
    """Return the checksum of named values. Nulls are ignored, so adding a column changes no checksum."""
    return of_text(
        json.dumps([(name, values[name]) for name in sorted(values) if values[name] is not None], default=str)
    )


def of_columns(values: Mapping[str, Any]) -> int:
    """Return the XOR of each column's own checksum, for a row whose columns change separately."""
    return combined(of_record({name: value}) for name, value in values.items() if value is not None)


def combined(checksums: Iterable[int]) -> int:
    return reduce(xor, checksums, 0)
