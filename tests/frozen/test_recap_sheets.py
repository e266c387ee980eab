"""Check that the recap's spreadsheet still has the rows of version 1.0.

Wording may change, and sections may be added.
"""

import csv
from pathlib import Path

import pytest

HERE = Path(__file__).parent / "recaps"
MADE_BY = {
    "season": ("season s --year 1986 --seed 1 --tiebreaks today", ""),
    "knockout": ("tournament s --best 64 --seed 1", ""),
    "groups": ("tournament s --best 40 --format groups --seed 1", "--days 2"),
}


@pytest.mark.parametrize("name", MADE_BY)
def test_a_script_finds_the_sections_teams_figures_and_games_that_it_did(hmb, name):
    new, sim = MADE_BY[name]
    hmb("new", *new.split())
    hmb("sim", "s", *sim.split())
    then = list(csv.reader((HERE / f"{name}.csv").read_text().splitlines()))
    now = csv.reader(hmb("export", "s", "--format", "csv", "--what", "recap").splitlines())
    assert [row[:4] for row in now][: len(then)] == then
