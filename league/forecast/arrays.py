"""Names for the kinds of array, and look-ups in those that have a column for each run."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[Any]  # of whatever width is enough
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Rng = np.random.Generator


def at(table: Ints, rows: Ints, runs: Ints) -> Ints:
    """`table[rows, runs]`, but faster. A table with one column is the same in every run."""
    width = table.shape[1]
    return table.ravel().take(rows if width == 1 else rows * width + runs)


def columns(table: Ints, runs: Ints) -> Ints:
    """Some runs of a table. One with a single column keeps it."""
    return table if table.shape[1] == 1 else table[:, runs]


def labels(values: list[Any]) -> Ints:
    """A number for each value, equal where they are."""
    seen: dict[Any, int] = {}
    return np.array([seen.setdefault(value, len(seen)) for value in values])
