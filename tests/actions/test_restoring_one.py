"""Test restoring one competition or its dynasty, from a backup or after a delete."""

import shlex
import shutil
from pathlib import Path

import pytest

from league import api
from league.actions.queries.history import seasons_of
from league.actions.support.access import local_access
from league.errors import MachineError
from tests.builders import made_up_teams
from tests.store.test_recovery import tamper

FROZEN = Path(__file__).parents[1] / "frozen"


@pytest.fixture
def cups(db):
    for name in ("cup", "vase"):
        api.new_tournament(db, name, ["1996 Bulls", "1986 Celtics", "Ants:50", "Bees:40"], seed=1)
        api.sim(db, name, games=1)


def start_dynasty(db, name, seasons=3, seed=1):
    api.new_tournament(db, f"{name}1", made_up_teams(2), seed=seed)
    for number in range(1, seasons):
        api.sim(db, f"{name}{number}")
        api.next_season(db, f"{name}{number}", new_name=f"{name}{number + 1}")


def seasons(db, name):
    return [(one.number, one.name) for one in seasons_of(local_access(db), name)]


def delete(hmb, name):
    """Delete a competition, and return the suggested command that restores it."""
    offered = hmb("delete", name, "--yes").partition("To bring it back: ")[2].splitlines()[0]
    return shlex.split(offered)[1:]


def names(hmb):
    return [one["name"] for one in hmb.json("list")]


def test_a_deleted_competition_comes_back_with_its_log_and_nothing_else_changes(hmb, cups):
    cup, restore_command = hmb.export("cup"), delete(hmb, "cup")
    hmb("sim", "vase")
    hmb("new", "tournament", "bowl", "--best", 2)
    vase = hmb.export("vase")
    hmb(*restore_command)
    assert (hmb.export("cup"), hmb.export("vase"), names(hmb)) == (cup, vase, ["vase", "bowl", "cup"])
    assert "auto-playing 1 game" in hmb("undo", "cup") and "No damage" in hmb("check")
    assert "Deleted, brought back" in hmb("backups")


def test_one_competition_is_restored_from_a_backup_beside_its_current_version(hmb, cups):
    then = hmb.export("cup")
    hmb("backup", "b.db")
    backup = Path("b.db").read_bytes()
    hmb("sim", "cup")
    assert "--name" in hmb.refuses("restore", "b.db", "--only", "CUP")
    hmb("restore", "b.db", "--only", "cup", "--name", "old")
    assert hmb.export("old") == then | {"name": "old"} and hmb.json("status", "cup")["played"] == 3
    hmb("undo", "old")
    assert hmb.json("status", "old")["played"] == 0 and "No damage" in hmb("check")
    assert Path("b.db").read_bytes() == backup


@pytest.mark.parametrize("only", [[], ["--only", "jug"]])
def test_a_refusal_lists_what_the_backup_holds(hmb, cups, only):
    hmb("backup", "b.db")
    assert "give --only cup or vase." in hmb.refuses("restore", "b.db", *only)


def test_damage_to_another_competition_stops_neither_a_delete_nor_a_restore(hmb, db, cups):
    cup = hmb.export("cup")
    hmb("backup", "b.db")
    for database in ("b.db", db):
        tamper(database, "UPDATE entrants SET wins = 7 WHERE competition_id = 2")
    assert delete(hmb, "cup")
    assert "is damaged" in hmb.refuses("restore", "b.db", "--only", "vase", "--name", "jug")
    hmb("restore", "b.db", "--only", "cup")
    assert hmb.export("cup") == cup


def test_deleting_a_damaged_competition_keeps_the_whole_database(hmb, db, cups):
    tamper(db, "UPDATE changes SET before = '{}' WHERE competition_id = 1")
    cup = hmb.export("cup")
    kept = hmb("delete", "cup", "--yes").partition("is kept as ")[2].splitlines()[0].removesuffix(".")
    assert names(hmb) == ["vase"] and api.export(kept, "cup") == cup


def test_nothing_is_deleted_without_its_copy_unless_that_is_asked_for(hmb):
    api.new_tournament("hmb.db", "cup", made_up_teams(2))
    Path("hmb.db-backups").write_text("a file in the way")
    assert "Cannot write" in hmb.refuses("delete", "cup", "--yes") and names(hmb) == ["cup"]
    hmb("delete", "cup", "--yes", "--no-copy")
    assert names(hmb) == []


@pytest.mark.long
@pytest.mark.parametrize("order", [(0, 1, 2), (2, 0, 1)])
def test_seasons_deleted_one_by_one_become_one_dynasty_again(hmb, db, order):
    start_dynasty(db, "s")
    history = hmb.json("history", "s3")
    restore_commands = [delete(hmb, name) for name in ("s1", "s2", "s3")]
    start_dynasty(db, "t", seasons=2)
    for at in order:
        hmb(*restore_commands[at])
    assert hmb.json("history", "s3") == history and seasons(db, "t1") == [(1, "t1"), (2, "t2")]


def test_missing_seasons_rejoin_their_dynasty_and_an_existing_season_is_restored_as_a_separate_dynasty(hmb, db):
    start_dynasty(db, "s")
    hmb("backup", "b.db")
    for name in ("s2", "s3"):
        delete(hmb, name)
    hmb("rename", "s1", "first")
    hmb("restore", "b.db", "--only", "s3")
    hmb("restore", "b.db", "--only", "s2", "--name", "copy")
    assert seasons(db, "s3") == [(1, "first"), (2, "s2"), (3, "s3")]
    assert seasons(db, "copy") == [(1, "s1"), (2, "copy"), (3, "copy-3")] and "No damage" in hmb("check")


def test_a_season_from_another_file_does_not_join_a_dynasty_that_has_the_same_id(hmb, monkeypatch):
    ids = iter([1, 1, 2])
    monkeypatch.setattr("league.store.dynasties.unused_id", lambda _: next(ids))
    start_dynasty("hmb.db", "s", seasons=2)
    start_dynasty("theirs.db", "t")
    hmb("restore", "theirs.db", "--only", "t3")
    assert seasons("hmb.db", "s1") == [(1, "s1"), (2, "s2")] and len(seasons("hmb.db", "t3")) == 3


@pytest.mark.parametrize("is_from_a_backup", [False, True])
def test_a_deleted_season_does_not_rejoin_a_dynasty_that_continued_differently(hmb, is_from_a_backup):
    start_dynasty("hmb.db", "s")
    hmb("backup", "b.db")
    restore_command = delete(hmb, "s3")
    delete(hmb, "s2")
    hmb("next", "s1", "--name", "t2")
    hmb(*(["restore", "b.db", "--only", "s3"] if is_from_a_backup else restore_command))
    assert seasons("hmb.db", "s1") == [(1, "s1"), (2, "t2")]


def test_a_delete_that_fails_leaves_no_deleted_copy(hmb, monkeypatch):
    def full(*_):
        raise MachineError("There is no room on the disk.")

    api.new_tournament("hmb.db", "cup", made_up_teams(2))
    monkeypatch.setattr("league.store.competitions.remove", full)
    assert hmb.run("delete", "cup", "--yes").status == 1 and "no backups yet" in hmb("backups")


def test_links_come_back_with_their_competition_when_the_database_is_lost(hmb):
    api.new_tournament("hmb.db", "cup", made_up_teams(2))
    for who in ("Ann", "Bob"):
        hmb("invite", "cup", "--watch", "--for", who)
    hmb("backup", "b.db")
    Path("link.db").symlink_to("hmb.db")
    hmb("--db", "link.db", "revoke", "cup", "Bob")
    Path("hmb.db").unlink()
    hmb("restore", "b.db", "--only", "cup")
    assert [one["who"] for one in hmb.json("invites", "cup")] == ["Ann"]


@pytest.mark.parametrize(("release", "name"), [("format-1", "mid-season"), ("format-2", "mid-dynasty")])
def test_a_competition_is_restored_from_a_released_versions_database(hmb, db, release, name):
    for copy in ("old.db", "opened.db"):
        shutil.copy(FROZEN / release / "hmb.db", copy)
    hmb("restore", "old.db", "--only", name)
    assert hmb.export(name) == api.export("opened.db", name) and "No damage" in hmb("check")
