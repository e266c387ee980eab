"""Check that stored moves, drafts, queues, offers and colors open whole, and play on to the same games.

Never regenerate `moves-and-drafts`. These leagues in it have an export:

- `moves` is a short 1958 season with trades, signings, a release, the Royals' own colors, a deadline and a waiting
  offer. Bill Russell has missed two games of six. Game 24 was begun before the Pistons traded George Yardley.
- `drafted` has finished its draft and played five games.
- `half-drafted` has made 11 picks of 18. The Owls have the next two, and have queued Tom Sanders and Don Nelson.
- `keeper-2` is the second season of `keeper`. Michael Jordan and Anthony Mason are away.
"""

import gzip
import json
import shutil
from pathlib import Path

import pytest

from league.actions.games import rolling
from league.actions.support.access import local_access
from tests.frozen.test_frozen import contains_all, results, without_format_numbers

FOLDER = Path(__file__).parent / "moves-and-drafts"
ANSWERS = json.loads((FOLDER / "answers.json").read_text(encoding="utf-8"))
EXPORTS = json.loads(gzip.decompress((FOLDER / "exports.json.gz").read_bytes()))
BEGUN_GAME = 24


@pytest.fixture
def stored(hmb):
    return shutil.copy(FOLDER / "hmb.db", "hmb.db")


def restore(hmb, name):
    Path("export.json").write_text(json.dumps(EXPORTS[name]), encoding="utf-8")
    hmb("restore", "export.json")


def check_intact(hmb, name, except_for=()):
    """Check a league's export, and its answers. Each of those is keyed by the command that gives it."""
    assert contains_all(hmb.export(name), without_format_numbers(EXPORTS[name]))
    assert "No damage" in hmb("check")
    asked = [words for words in map(str.split, ANSWERS) if words[1] == name and words[0] not in except_for]
    assert asked
    assert [words for words in asked if not contains_all(hmb.json(*words), ANSWERS[" ".join(words)])] == []


def finish_the_begun_game(database):
    rolling.finish(local_access(database), rolling.LiveGameChange(competition="moves", game=BEGUN_GAME))


def check_plays_on(hmb, database, name):
    if name == "half-drafted":  # the computer's picks may change from version to version
        hmb("draft", name, "--auto")
        picks = hmb.json("draft", name)["picks"]
        assert len(picks) == 18 and contains_all(picks[:11], ANSWERS["draft half-drafted"]["picks"])
        return
    if name == "moves":
        finish_the_begun_game(database)
    hmb("sim", name, "--all")
    assert results(hmb, name) == (FOLDER / f"{name}.end.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", EXPORTS)
def test_the_stored_database_gives_the_answers_that_it_gave_and_plays_on(hmb, stored, name):
    check_intact(hmb, name)
    check_plays_on(hmb, stored, name)


@pytest.mark.parametrize("name", EXPORTS)
def test_a_stored_export_gives_the_same_answers_and_plays_on(hmb, db, name):
    restore(hmb, name)
    check_intact(hmb, name, except_for=["offers"])  # no export holds them
    check_plays_on(hmb, db, name)


@pytest.mark.parametrize("name", ["moves", "drafted", "half-drafted"])
def test_the_stored_log_undoes_to_its_start_and_redoes_to_its_end(hmb, stored, name):
    while "nothing to undo" not in hmb("undo", name):
        pass
    start = hmb.export(name)
    assert start["moves"] == [] and not (start["draft"] and start["draft"]["picks"])
    assert hmb.json("status", name)["played"] == 0
    while "nothing to redo" not in hmb("redo", name):
        pass
    assert contains_all(hmb.export(name), without_format_numbers(EXPORTS[name]))


def test_the_begun_game_keeps_its_injury_and_the_player_who_was_traded_since(hmb, stored):
    finish_the_begun_game(stored)
    box = hmb.json("box", "moves", BEGUN_GAME)
    pistons = [line["name"] for line in box["players"]["home"]]
    assert "George Yardley" in pistons and "Dolph Schayes" not in pistons
    assert "Bill Russell" in box["out"]["visitor"]


def test_the_waiting_offer_can_be_accepted(hmb, stored):
    hmb("answer", "moves", 1, "accept")
    moved = {move["player"]: move["to"] for move in hmb.json("moves", "moves")[-2:]}
    assert moved == {"Cliff Hagan": "NYK", "Kenny Sears": "STL"}


def test_the_stored_queue_makes_its_pick(hmb, stored):
    hmb("draft", "half-drafted", "1962 Tom Gola")
    picks = hmb.json("draft", "half-drafted")["picks"]
    assert [pick["player"] for pick in picks[11:13]] == ["Tom Gola", "Tom Sanders"]
