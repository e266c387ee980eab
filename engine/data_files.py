"""Read the charts and texts that ship in `data/`."""

import csv
import os

# We use os.path because importing importlib.resources takes longer than reading all five charts.
DATA = os.path.join(os.path.dirname(__file__), "data")


def read_text(*path: str) -> str:
    with open(os.path.join(DATA, *path), encoding="utf-8") as file:
        return file.read()


def read_rows(name: str) -> list[dict[str, str]]:
    """Return the rows of a CSV file, given its name without the extension."""
    return list(csv.DictReader(read_text(f"{name}.csv").splitlines()))
