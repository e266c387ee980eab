"""Test one Database that stays open and is used from several threads, as in a server."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from league import api
from league.actions.backups import backing_up, checking, deleting, recovering
from league.actions.editing import editing
from league.actions.games import rolling
from league.actions.games.sim import SimRequest, sim
from league.actions.queries import loading as competitions
from league.actions.queries import summaries
from league.actions.support.access import Change, local_access
from league.archive.export import export_json
from league.cli import run
from league.competition import resolver
from league.errors import NoDatabaseError
from league.store import loading
from league.store.log import Action
from tests.builders import made_up_teams, played


def export_through(access, name="s"):
    return export_json(competitions.load(access, name).situation)


@pytest.fixture
def access(db):
    api.new_season(db, "s", year=1956, seed=1)
    held = local_access(db)
    export_through(held)
    return held


def test_threads_share_one_database_and_lose_nothing(db, access):
    def play_and_load(_):
        outcome = sim(access, SimRequest(competition="s", games=1))
        assert competitions.load(access, "s").revision >= outcome.revision
        return outcome.revision

    with ThreadPoolExecutor(6) as threads:
        revisions = set(threads.map(play_and_load, range(24)))
    api.new_season(db, "alone", year=1956, seed=1)
    api.sim(db, "alone", games=24)
    assert len(revisions) == 24 and export_through(access)["games"] == api.export(db, "alone")["games"]
    assert checking.check(access).damage == []


def test_an_open_database_sees_changes_by_another_program(db, access):
    api.sim(db, "s", games=3)
    api.score(db, "s", 2, 140, 139)
    assert export_through(access) == api.export(db, "s")
    assert run(["--db", str(db), "note", "s", "2", "A thriller"]) == 0
    assert export_through(access) == api.export(db, "s") and "A thriller" in str(export_through(access))


def test_a_run_of_rolls_loads_and_resolves_nothing(access, monkeypatch):
    monkeypatch.delattr(loading, "read_all")
    monkeypatch.delattr(resolver, "_Walk")
    for count in (1, 2, 3):
        rolling.roll(access, rolling.RollRequest(competition="s", game=1))
        assert len(competitions.load(access, "s").situation.by_number[1].begun) == count


@pytest.mark.long
def test_a_deleted_competition_or_a_rolled_back_change_is_never_served_from_the_cache(db, access):
    deleting.delete(local_access(db), "s")
    api.new_season(db, "s", year=1956, seed=2)
    assert export_through(access)["seed"] == 2
    with pytest.raises(ZeroDivisionError), editing(access, Change(competition="s")) as edit:
        edit.save(played(edit.competition, 5), Action("sim", "playing"))
        raise ZeroDivisionError
    api.score(db, "s", 1, 140, 139)
    assert export_through(access) == api.export(db, "s")


def test_an_open_database_sees_a_recovery_by_another_program(db, access):
    backing_up.backup(access, Path("b.db"))
    before = export_through(access)
    revision = sim(access, SimRequest(competition="s", games=5)).revision
    recovering.recover(local_access(db), Path("b.db"))
    assert export_through(access) == before and summaries.revision(access, "s") > revision
    assert sim(access, SimRequest(competition="s", games=1)).changed


def test_an_open_database_sees_its_file_being_removed_or_swapped_for_an_old_one(hmb):
    api.new_tournament("hmb.db", "s", made_up_teams(4))
    access = local_access("hmb.db")
    export_through(access)
    os.remove("hmb.db")
    with pytest.raises(NoDatabaseError):
        export_through(access)
    shutil.copy(Path(__file__).parents[1] / "frozen" / "format-1" / "hmb.db", "hmb.db")
    assert export_through(access, "mid-swiss")["name"] == "mid-swiss"
