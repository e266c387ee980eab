"""Define the forecast's array types, and look up values in arrays that have one column for each run."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[Any]  # integers of any width that is large enough
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Rng = np.random.Generator


def at(table: Ints, rows: Ints, runs: Ints) -> Ints:
    """Return `table[rows, runs]`, but faster. A table with only one column has the same values in every run."""
    width = table.shape[1]
    return table.ravel().take(rows if width == 1 else rows * width + runs)


def columns(table: Ints, runs: Ints) -> Ints:
    """Return a table's columns for some runs. A table with only one column is returned as it is."""
    return table if table.shape[1] == 1 else table[:, runs]


def labels(values: list[Any]) -> Ints:
    """Return a number for each value, such that equal values get equal numbers."""
    seen: dict[Any, int] = {}
    return np.array([seen.setdefault(value, len(seen)) for value in values])
