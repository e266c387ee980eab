import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import text

from league import api
from league.actions.backups.checking import check
from league.actions.queries import summaries
from league.actions.support.access import local_access
from league.errors import DamageError
from league.store.database import Database
from tests.builders import made_up_teams

FIRST_RELEASE = Path(__file__).parents[1] / "frozen" / "format-1" / "hmb.db"

_CRASH = """
import os, sqlite3, sys
file = sqlite3.connect(sys.argv[1])
file.execute("PRAGMA cache_size = 1")
file.execute("UPDATE competitions SET format = zeroblob(200000)")
os._exit(0)
"""


def crash(path):
    """Leave the file half written, with the journal that would repair it."""
    whole = Path(path).read_bytes()
    subprocess.run([sys.executable, "-c", _CRASH, path], check=True)
    assert Path(path).read_bytes() != whole and Path(f"{path}-journal").exists()


def tamper(db, statement):
    with Database(db).writing() as connection:
        connection.execute(text(statement))


def start(db):
    """Create two cups, and return the first one's export. Its game 1 is typed and its game 2 is auto-played."""
    for name in ("cup", "other"):
        api.new_tournament(db, name, made_up_teams(4), seed=1)
    api.score(db, "cup", 1, 101, 99)
    api.sim(db, "cup", games=1)
    return api.export(db, "cup")


def replaced_copy():
    (kept,) = Path().glob("*.replaced-*.db")
    return kept


def test_recover_goes_back_and_keeps_what_it_replaces(hmb, db):
    original = start(db)
    hmb("backup", "b.db")
    backup = Path("b.db").read_bytes()
    hmb("sim", "cup")
    hmb("delete", "other", "--yes")
    now = hmb.export("cup")
    assert "kept as" in hmb("recover", "b.db", "--yes")
    assert hmb.export("cup") == original and api.export(replaced_copy(), "cup") == now
    assert Path("b.db").read_bytes() == backup and not list(Path().glob("*journal")) + list(Path().glob(".hmb*"))
    assert "auto-playing 1 game" in hmb("undo", "cup")
    hmb("new", "tournament", "third", "--best", 2)
    assert [one["name"] for one in hmb.json("list")] == ["cup", "other", "third"] and "No damage" in hmb("check")


@pytest.mark.parametrize(("answer", "went_back"), [("y", True), ("", False)])
def test_recover_asks_first(hmb, monkeypatch, answer, went_back):
    start("b.db")
    monkeypatch.setattr("builtins.input", lambda _: answer)
    assert "b.db holds cup and other" in hmb("recover", "b.db")
    assert Path("hmb.db").exists() == went_back


@pytest.mark.parametrize(
    "ruin", [b"", b"Not a database at all. " * 99, "cut short", "crashed"], ids=lambda one: one[:9]
)
def test_recover_works_whatever_state_the_database_is_in(hmb, ruin):
    original = start("hmb.db")
    hmb("backup", "b.db")
    hmb("sim", "cup")
    now = hmb.export("cup")
    if ruin == "crashed":
        crash("hmb.db")
    else:
        Path("hmb.db").write_bytes(Path("hmb.db").read_bytes()[:30_000] if ruin == "cut short" else ruin)
    ruined = Path("hmb.db").read_bytes()
    hmb("recover", "b.db", "--yes")
    assert hmb.export("cup") == original and "No damage" in hmb("check")
    assert not ruined or replaced_copy().read_bytes() == ruined
    assert ruin != "crashed" or api.export(replaced_copy(), "cup") == now


def test_a_first_release_backup_is_recovered_and_left_as_it_is(hmb, db):
    shutil.copy(FIRST_RELEASE, "old.db")
    hmb("recover", "old.db", "--yes")
    assert len(hmb.json("list")) == 4 and Path("old.db").read_bytes() == FIRST_RELEASE.read_bytes()
    assert not list(Path().glob("*.bak")) + list(Path().glob(".hmb*"))


def test_a_bad_backup_or_another_programs_database_replaces_nothing(hmb):
    original = start("hmb.db")
    hmb("backup", "b.db")
    with closing(sqlite3.connect("recipes.db")) as recipes:
        recipes.execute("CREATE TABLE recipes (name)")
    assert "Another program" in hmb.refuses("--db", "recipes.db", "recover", "b.db", "--yes")
    tamper("b.db", "UPDATE box_scores SET home_points = 98 WHERE number = 1")
    hmb("export", "cup", "--format", "json", "--out", "cup.json")
    files = sorted(os.listdir())
    reasons = {
        "b.db": "damaged",
        "cup.json": "'restore'",
        "hmb.db": "itself",
        "gone": "no file",
        "recipes.db": "another",
    }
    for name, reason in reasons.items():
        assert reason in hmb.refuses("recover", name, "--yes")
    assert hmb.export("cup") == original and sorted(os.listdir()) == files


def test_a_backup_over_a_crashed_file_is_not_ruined_by_its_journal(hmb):
    original = start("hmb.db")
    api.new_season("crashed.db", "s", year=1956)
    crash("crashed.db")
    hmb("backup", "crashed.db", "--force")
    assert api.export("crashed.db", "cup") == original and "No damage" in hmb("--db", "crashed.db", "check")


def test_a_damaged_league_never_replaces_a_good_backup(hmb, db):
    original = start(db)
    hmb("backup", "b.db")
    tamper(db, "UPDATE entrants SET wins = wins + 1")
    ran = hmb.run("backup", "b.db", "--force")
    assert ran.status == 1 and "damaged" in ran.err and api.export("b.db", "cup") == original


@pytest.mark.parametrize("name", ["hmb.db-journal", "hmb.db-wal", "league-journal"])
def test_no_output_takes_a_journals_name(hmb, name):
    start("hmb.db")
    hmb("backup", "league")
    assert "journal" in hmb.refuses("backup", name)
    assert "journal" in hmb.refuses("export", "cup", "--format", "json", "--out", name)
    assert "journal" in hmb.refuses("--db", name, "new", "tournament", "t", "--best", 2)
    hmb("export", "cup", "--format", "text", "--out", "my-journal")


def test_scratch_files_of_a_killed_run_are_deleted_and_those_of_a_live_run_are_not(hmb):
    start("hmb.db")
    gone = subprocess.Popen([sys.executable, "-c", ""])
    gone.wait()
    kept = [f".hmb-{os.getpid()}-k3_x9a0q.part", f".hmb-{os.getppid()}-k3_x9a0q.part", ".hmb-notes.part"]
    for name in (*kept, f".hmb-{gone.pid}-k3_x9a0q.part", f".hmb-{gone.pid}-k3_x9a0q.part-journal"):
        Path(name).touch()
    hmb("backup", "b.db")
    assert sorted(map(str, Path().glob(".hmb*"))) == sorted(kept)


@pytest.mark.long
@pytest.mark.parametrize(
    ("statement", "message", "loses"),
    [
        ("UPDATE box_scores SET home_points = 7 WHERE number = 2", "Enter game 2 again", [2]),
        ("UPDATE box_scores SET checksum = 7 WHERE number = 1", "cup is complete again", []),
        ("UPDATE box_scores SET checksum = NULL, home_points = 7 WHERE number = 1", "Enter game 1 again", [1]),
        (
            "UPDATE entrants SET wins = 80 * (position % 2), losses = 9 WHERE competition_id = 1",
            "rolls of game 2",
            [],
        ),
        ("UPDATE box_scores SET home_points = 98 WHERE number = 1", "Enter game 1 again", [1]),
        ("UPDATE entrants SET packed_cards = '[[' WHERE competition_id = 1", "Team 4 could not be read", []),
        ("DELETE FROM box_scores WHERE number = 2", "some may be missing", [2]),
        ("UPDATE entrants SET name = 'Teal 1' WHERE name = 'Team 1' AND competition_id = 1", "Check its name", []),
    ],
)
def test_damage_spares_the_others_and_mend_saves_what_it_can(hmb, db, statement, message, loses):
    original = start(db)
    tamper(db, statement)
    shown = hmb.run("export", "cup", "--format", "json")
    assert json.loads(shown.out) == original if "complete" in message else "'cup' is damaged" in shown.err
    assert "'cup' is damaged" in hmb.run("check").out
    hmb("sim", "other")
    ran = hmb.run("mend")
    assert ran.status == 0 and message in ran.out + ran.err and "No damage" in hmb("check")
    scores = {game["id"]: game["home_points"] for game in hmb.json("games", "cup") if game["home_points"]}
    assert scores == {game["id"]: game["home_points"] for game in original["games"][:2] if game["id"] not in loses}
    assert "auto-playing 3 games" in hmb("undo", "other") and replaced_copy()


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("UPDATE competitions SET absences = 'seasoo'", "Who missed which games could not be read"),
        ("UPDATE competitions SET first_dates = '[[99, \"1955-11-05\"]]'", "Who missed which games could not be read"),
        ("UPDATE competitions SET first_dates = '[[1, \"1955-1q-05\"]]'", "Who missed which games could not be read"),
        ("UPDATE entrants SET game_minutes = 4 WHERE code = 'BOS'", "Boston Celtics could not be read"),
        ("UPDATE entrants SET not_kept = 'steams' WHERE code = 'BOS'", "Boston Celtics could not be read"),
        ("UPDATE entrants SET home_edge = 70 WHERE code = 'BOS'", "Boston Celtics could not be read"),
    ],
)
def test_corrupt_absences_or_a_corrupt_era_cost_no_score_and_no_card(hmb, db, statement, message):
    hmb("new", "season", "real", "--year", 1956, "--games", 2)
    hmb("sim", "real", "--games", 3)
    before = hmb.export("real")
    tamper(db, statement)
    assert "'real' is damaged" in hmb.run("check").out
    assert message in hmb.run("mend").err and "No damage" in hmb("check")
    after = hmb.export("real")
    assert after["games"] == before["games"]
    assert [team["cards"] for team in after["teams"]] == [team["cards"] for team in before["teams"]]


def test_check_reads_the_log_and_a_damaged_log_stops_nothing_but_undo(hmb, db):
    start(db)
    tamper(db, "UPDATE changes SET before = '{}' WHERE step = 1")
    assert "The log of 'cup' is damaged" in hmb.run("check").out
    hmb("undo", "cup")
    assert "damaged" in hmb.run("undo", "cup").err
    hmb("sim", "cup")


@pytest.mark.parametrize(
    ("intact", "corrupt", "message"),
    [
        (b"Team 1", b"Teal 1", "is damaged (in what is saved of 'cup'"),
        (b"tablebox_scoresbox_scores", b"tablebox_scoresbox_sc\xefres", "bad.db is damaged ("),
    ],
)
def test_a_refusal_to_go_back_to_a_damaged_file_says_so_once(hmb, intact, corrupt, message):
    start("bad.db")
    Path("bad.db").write_bytes(Path("bad.db").read_bytes().replace(intact, corrupt))
    refusal = hmb.refuses("recover", "bad.db", "--yes")
    assert message in refusal and refusal.count("damaged") == 1


def test_a_refusal_to_back_up_a_damaged_database_says_so_once(hmb, db):
    start(db)
    tamper(db, "UPDATE changes SET before = '{}' WHERE step = 1")
    ran = hmb.run("backup", "copy.db")
    assert ran.status == 1 and "is damaged (in the log of 'cup')" in ran.err and ran.err.count("damaged") == 1


def test_list_reads_cached_summaries_and_recalculates_a_corrupt_one(hmb, db, monkeypatch):
    start(db)
    fresh = [hmb.json("status", name) for name in ("cup", "other")]
    tamper(db, "UPDATE heads SET summary = replace(summary, '4', '5')")
    assert hmb.json("list") == fresh
    monkeypatch.setattr(summaries, "_with_summary", None)
    assert [one.summary for one in summaries.listing(local_access(db)).competitions] == fresh


@pytest.mark.parametrize("is_old", [False, True])
@pytest.mark.long
def test_a_corrupt_schema_is_reported_and_the_games_can_still_be_read(hmb, is_old):
    db = "hmb.db"
    shutil.copy(FIRST_RELEASE, db) if is_old else start(db)
    shutil.copy(db, "sound.db")
    names = [one.name for one in summaries.listing(local_access("sound.db")).competitions]
    damaged = Path(db).read_bytes().replace(b"tablebox_scoresbox_scores", b"tablebox_scoresbox_sc\xefres")
    Path(db).write_bytes(damaged)

    listing = summaries.listing(local_access(db))
    assert [one.name for one in listing.competitions] == names and len(listing.notices) == 1
    assert api.export(db, names[0]) == api.export("sound.db", names[0])
    assert len(check(local_access(db)).damage) == 1
    with pytest.raises(DamageError):
        api.sim(db, names[0])
    assert Path(db).read_bytes() == damaged
    hmb("mend")
    assert not check(local_access(db)).damage and api.export(db, names[0]) == api.export("sound.db", names[0])
