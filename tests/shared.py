"""Read the reference data that lives beside the project. Tests that need it are skipped if it is missing."""

import csv
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the reference data is not beside the project")


def shared_rows(relative_path):
    """Return the rows of one reference CSV file, or no rows if the data is missing."""
    if not SHARED.is_dir():
        return []
    with (SHARED / relative_path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
