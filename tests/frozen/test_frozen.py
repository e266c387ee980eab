"""Check that what released versions stored still opens whole, and plays on to the same games.

Never regenerate these files. A new format gets a folder of its own.
"""

import json
import shutil
from pathlib import Path

import pytest

from engine.players.cards import OTHERS
from league.actions.games import rolling
from league.actions.support.access import local_access
from league.real_leagues.teams import team_by_origin
from tests.web.club import Club

HERE = Path(__file__).parent
EXPORTS = sorted(HERE.glob("format-*/mid-*.json"))
each_export = pytest.mark.parametrize("export", EXPORTS, ids=lambda path: f"{path.parent.name}/{path.stem}")


def results(hmb, name):
    keys = ("id", "date", "visitor", "visitor_points", "home", "home_points")
    return "".join(" ".join(str(game[key]) for key in keys) + "\n" for game in hmb.json("games", name))


def play_to_the_end(hmb, name):
    for game in hmb.json("games", name):
        if "begun" in game:
            hmb("clear", name, game["id"])
    hmb("sim", name, "--all")
    return results(hmb, name)


def contains_all(now, then):
    """Check that `now` has all the data in `then`.

    Later versions may add keys, cards for a WNBA team that had none, and a stat line for Others who did not score.
    """
    if isinstance(then, dict) and isinstance(now, dict):
        if then.get("cards") == [] and is_wnba_team(then.get("origin")):
            then = then | {"cards": now["cards"]}
        return all(key in now and contains_all(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        if len(now) == len(then) + 1 and contains_all(now[-1], {"name": OTHERS, "points": 0}):
            now = now[:-1]
        return len(now) == len(then) and all(map(contains_all, now, then))
    return now == then


def without_commentary(answer):
    """Return an answer without its commentary, which is not stored and may be worded differently in each version."""
    return {key: value for key, value in answer.items() if key != "commentary"}


def is_wnba_team(origin):
    real = team_by_origin(origin)
    return real is not None and real.league == "wnba"


def leaders_by_name(leaders):
    """Return the leaders that hmb 1.1 listed, by name. A traded player had a row for each team, which are added up."""
    by_name = {}
    for row in leaders:
        if first := by_name.get(row["name"]):
            totals = {key: first[key] + row[key] for key in ("games", "points")}
            row = totals | {"name": row["name"], "high": max(first["high"], row["high"])}
        by_name[row["name"]] = row
    return by_name


def without_format_numbers(export):
    """Return an export without its format numbers."""
    if isinstance(export, dict):
        return {key: without_format_numbers(value) for key, value in export.items() if key != "format"}
    return list(map(without_format_numbers, export)) if isinstance(export, list) else export


def check_intact_and_play_to_the_end(hmb, export):
    stored = json.loads(export.read_text(encoding="utf-8"))
    assert contains_all(hmb.export(export.stem), without_format_numbers(stored))
    assert "No damage" in hmb("check")
    assert play_to_the_end(hmb, export.stem) == export.with_suffix(".end.txt").read_text(encoding="utf-8")


@each_export
def test_a_stored_database_opens_plays_on_and_undoes_to_its_start(hmb, export):
    shutil.copy(export.with_name("hmb.db"), "hmb.db")
    check_intact_and_play_to_the_end(hmb, export)
    while "nothing to undo" not in hmb("undo", export.stem):
        pass
    assert hmb.json("status", export.stem)["played"] == 0


@each_export
def test_a_stored_export_restores_and_plays_on(hmb, db, export):
    hmb("restore", export)
    check_intact_and_play_to_the_end(hmb, export)


@pytest.mark.parametrize("answers", sorted(HERE.glob("format-*/answers.json")), ids=lambda path: path.parent.name)
def test_a_stored_database_gives_the_answers_that_it_gave(hmb, answers):
    """The answers cover the log, scorers, rosters, off-season and history.

    Each is keyed by the command that gives it.
    """
    shutil.copy(answers.with_name("hmb.db"), "hmb.db")
    asked = json.loads(answers.read_text(encoding="utf-8"), object_hook=without_commentary)
    if leaders := asked.pop("leaders mid-aba", None):
        now, then = hmb.json("leaders", "mid-aba"), leaders_by_name(leaders)
        assert len(now) == len(then) and contains_all({row["name"]: row for row in now}, then)
    assert [command for command, answer in asked.items() if not contains_all(hmb.json(*command.split()), answer)] == []


def test_stored_links_open_what_they_did(hmb):
    shutil.copy(HERE / "format-2" / "hmb.db", "hmb.db")
    links = json.loads((HERE / "format-2" / "links.json").read_text(encoding="utf-8"))
    club = Club("hmb.db")

    def opens(who):
        client = club.app.test_client()
        client.get(links[who])
        return [client.get(path).status_code == 200 for path in ("/c/club/", "/c/club/desk/links", "/c/top/")]

    try:
        assert opens("Cy") == [True, True, False]
        assert opens("Ann") == opens("Wes") == [True, False, False]
        assert opens("Gone") == [False, False, False]
    finally:
        club.stop()


def test_a_stored_league_still_requires_the_servers_dice(hmb):
    shutil.copy(HERE / "format-2" / "hmb.db", "hmb.db")
    export = HERE / "format-2" / "club.json"
    hmb("restore", export, "--name", "copy")
    for name in ("club", "copy"):
        assert contains_all(
            hmb.export(name), without_format_numbers(json.loads(export.read_text(encoding="utf-8"))) | {"name": name}
        )
        assert "server's dice" in hmb.refuses("roll", name, 2, "--rolls", "12")


def test_a_seed_gives_the_season_that_it_always_did(hmb):
    hmb("replay", 2024, "--seed", 1)
    assert results(hmb, "2024") == (HERE / "season-2024-seed-1.txt").read_text(encoding="utf-8")


def test_a_begun_game_continues_with_its_teams_as_they_were_at_the_tip_off(hmb):
    """Game 7 was begun before the Bulls' rating went from 72 wins to 30 and then 50, and the Owls' from 38 to 60."""
    shutil.copy(HERE / "format-3" / "hmb.db", "hmb.db")
    shutil.copy("hmb.db", "before.db")
    messages = [hmb("--db", "before.db", "undo", "mid-changes") for _ in range(6)]
    assert "Bulls from 72 to 30" in messages[-1]
    boxes = []
    for path in ("hmb.db", "before.db"):
        rolling.finish(local_access(path), rolling.LiveGameChange(competition="mid-changes", game=7))
        boxes.append(hmb.json("--db", path, "box", "mid-changes", 7))
    assert boxes[0] == boxes[1] and boxes[0]["home_points"]
