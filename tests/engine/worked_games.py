"""Whole games worked out from the rules, apart from the engine: the rolls, and the line scores that they must give."""

import csv
from pathlib import Path

with Path(__file__).with_suffix(".csv").open(encoding="utf-8", newline="") as file:
    WORKED_GAMES = list(csv.DictReader(file))
