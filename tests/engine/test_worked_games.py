"""Check the engine against the specification's worked games and its charts."""

import csv
from pathlib import Path

import pytest

from engine.data_files import DATA
from engine.rules.dice import parse_rolls
from engine.rules.game import replay
from engine.rules.house_rules import parse_rules
from engine.rules.matchup import Setup, Team
from engine.rules.periods import parse_line_score
from tests.engine.worked_games import WORKED_GAMES
from tests.shared import needs_shared, shared_rows


@pytest.mark.parametrize("row", WORKED_GAMES, ids=lambda row: row["exercises"])
def test_worked_game(row):
    visitor, home = (
        Team(side, int(row[f"{side}_wins"]), 82 - int(row[f"{side}_wins"])) for side in ("visitor", "home")
    )
    setup = Setup(visitor, home, parse_rules(row["rules"]), tuple(row["referees"].split()))
    result = replay(setup, parse_rolls(row["rolls"]))
    assert result.lines == parse_line_score(row["lines"])
    assert (result.visitor_points, result.home_points) == (int(row["visitor_points"]), int(row["home_points"]))
    assert result.overtimes == len(row["lines"].split()) - 5


@needs_shared
@pytest.mark.parametrize("name", ["action_launch", "big_plays", "rare_plays", "final_ticks", "last_shot"])
def test_shipped_chart_is_the_specified_one(name):
    with (Path(DATA) / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        assert list(csv.DictReader(file)) == shared_rows(f"rules/{name}.csv")
