"""The migration from the first release's schema, on the database that it left."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command
from sqlalchemy import MetaData, insert, select, text
from sqlalchemy.exc import IntegrityError

from league.store.connections import new_engine
from league.store.database import Database
from league.store.location import parse_location
from league.store.migrate import alembic_config
from tests import processes

FROZEN = Path(__file__).parents[1] / "frozen" / "format-1" / "hmb.db"
COUNTED = ("competitions", "entrants", "fixtures", "box_scores", "changes")


def counts(path):
    with closing(sqlite3.connect(path)) as file:
        return [file.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in COUNTED]


@pytest.fixture
def old(db):
    if "://" not in db:
        return shutil.copy(FROZEN, db)
    shutil.copy(FROZEN, "frozen.db")
    server, tables = new_engine(parse_location(db)), MetaData()
    with new_engine(parse_location("frozen.db")).connect() as source, server.begin() as target:
        command.upgrade(alembic_config(target), "hmb_0001")
        tables.reflect(source, only=[*COUNTED, "teams", "team_seasons"])
        for table in tables.sorted_tables:
            target.execute(insert(table), [dict(row) for row in source.execute(select(table)).mappings()])
    server.dispose()
    return db


@pytest.mark.long
def test_every_row_and_constraint_survives_and_the_old_log_undoes_and_redoes(hmb, old):
    listed = hmb.json("list")
    assert listed == [hmb.json("status", one["name"]) for one in listed] and "No damage" in hmb("check")
    with Database(old).reading() as connection:
        found = [connection.scalar(text(f"SELECT count(*) FROM {table}")) for table in COUNTED]
    assert found == counts(shutil.copy(FROZEN, "copy.db"))
    with pytest.raises(IntegrityError), Database(old).writing() as connection:
        connection.execute(text("UPDATE box_scores SET home_points = -1"))
    entries, before = hmb.json("log", "mid-season"), hmb.export("mid-season")
    assert {(one["actor"], one["time"]) for one in entries} == {(None, None)}
    for _ in entries:
        hmb("undo", "mid-season")
    assert hmb.json("status", "mid-season")["played"] == 0
    for _ in entries:
        hmb("redo", "mid-season")
    assert hmb.export("mid-season") == before
    assert "://" in old or counts("hmb.db.hmb_0001.bak") == found


def test_a_competition_that_was_damaged_already_stops_no_other(hmb, old):
    engine = new_engine(parse_location(old))
    with engine.begin() as connection:
        connection.execute(text("UPDATE competitions SET format = '{\"title\": 7}' WHERE name = 'mid-swiss'"))
    engine.dispose()
    ran = hmb.run("list")
    assert ran.status == 0 and "Damaged" in ran.out and "'mid-swiss' is damaged" in ran.err
    assert len(hmb.json("list")) == 3 and "damaged" in hmb.run("standings", "mid-swiss").err
    hmb("sim", "mid-groups")


@pytest.mark.long
def test_a_read_only_file_is_read_without_being_changed(hmb):
    Path(shutil.copy(FROZEN, "hmb.db")).chmod(0o444)
    # Root may write anywhere, unless it gives that power up.
    prefix = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.geteuid() == 0 else []
    ran = subprocess.run(
        prefix + processes.command("list"), capture_output=True, text=True, env=processes.environment()
    )
    assert (ran.returncode, ran.stderr) == (0, "") and "mid-swiss" in ran.stdout
    assert os.listdir() == ["hmb.db"] and Path("hmb.db").read_bytes() == FROZEN.read_bytes()
