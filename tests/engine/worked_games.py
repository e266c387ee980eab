"""Load games that were worked out from the rules without the engine: their rolls and their expected line scores."""

import csv
from pathlib import Path

with Path(__file__).with_suffix(".csv").open(encoding="utf-8", newline="") as file:
    WORKED_GAMES = list(csv.DictReader(file))
