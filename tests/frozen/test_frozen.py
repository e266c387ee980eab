"""What released versions stored. Every later version must open it whole and play on to the same games.

Never regenerate these files. A new format gets a folder of its own.
"""

import json
import shutil
from pathlib import Path

import pytest

HERE = Path(__file__).parent
EXPORTS = sorted(HERE.glob("format-*/mid-*.json"))
each_export = pytest.mark.parametrize("export", EXPORTS, ids=lambda path: f"{path.parent.name}/{path.stem}")


def results(hmb, name):
    keys = ("id", "date", "visitor", "visitor_points", "home", "home_points")
    return "".join(" ".join(str(game[key]) for key in keys) + "\n" for game in hmb.json("games", name))


def play_on(hmb, name):
    for game in hmb.json("games", name):
        if "begun" in game:
            hmb("clear", name, game["id"])
    hmb("sim", name)
    return results(hmb, name)


def holds(now, then):
    """Later versions may add keys."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def check_whole_and_play_on(hmb, export):
    stored = json.loads(export.read_text(encoding="utf-8"))
    assert holds(hmb.export(export.stem), {key: stored[key] for key in ("seed", "rules", "champion", "teams", "games")})
    assert "No damage" in hmb("check")
    assert play_on(hmb, export.stem) == export.with_suffix(".end.txt").read_text(encoding="utf-8")


@each_export
def test_a_stored_database_opens_plays_on_and_undoes_to_its_start(hmb, export):
    shutil.copy(export.with_name("hmb.db"), "hmb.db")
    check_whole_and_play_on(hmb, export)
    while "nothing to undo" not in hmb("undo", export.stem):
        pass
    assert hmb.json("status", export.stem)["played"] == 0


@each_export
def test_a_stored_export_restores_and_plays_on(hmb, db, export):
    hmb("restore", export)
    check_whole_and_play_on(hmb, export)


def test_a_seed_gives_the_season_that_it_always_did(hmb):
    hmb("replay", 2024, "--seed", 1)
    assert results(hmb, "2024") == (HERE / "season-2024-seed-1.txt").read_text(encoding="utf-8")
