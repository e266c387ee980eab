"""The files in `data/`."""

import csv
import os

# os.path rather than importlib.resources, whose import alone takes longer than reading all five charts.
DATA = os.path.join(os.path.dirname(__file__), "data")


def read_text(*path: str) -> str:
    with open(os.path.join(DATA, *path), encoding="utf-8") as file:
        return file.read()


def read_rows(name: str) -> list[dict[str, str]]:
    return list(csv.DictReader(read_text(f"{name}.csv").splitlines()))
