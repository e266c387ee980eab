"""Upgrade the databases that earlier releases wrote, in a file and on a server."""

import json
import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command
from sqlalchemy import JSON, MetaData, Text, cast, insert, literal, select, text
from sqlalchemy.exc import IntegrityError

from league.store.connections import new_engine
from league.store.database import Database
from league.store.location import parse_location
from league.store.migrate import alembic_config
from tests import processes
from tests.frozen.test_frozen import contains_all, without_format_numbers
from tests.marks import long_except

FROZEN = Path(__file__).parents[1] / "frozen" / "format-1" / "hmb.db"
SECOND = FROZEN.parents[1] / "format-2" / "hmb.db"
COUNTED = ("competitions", "entrants", "fixtures", "box_scores", "changes")


def counts(path):
    with closing(sqlite3.connect(path)) as file:
        return [file.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in COUNTED]


def install_frozen(db, frozen, version):
    """Put a frozen database at `db` without upgrading it."""
    if "://" not in db:
        return shutil.copy(frozen, db)
    shutil.copy(frozen, "frozen.db")
    server, tables = new_engine(parse_location(db)), MetaData()
    with new_engine(parse_location("frozen.db")).connect() as source, server.begin() as target:
        command.upgrade(alembic_config(target), version)
        tables.reflect(target)
        for table in tables.sorted_tables:
            target.execute(table.delete())
            columns = (column for column in table.columns if not isinstance(column.type, JSON))
            as_text = [
                cast(column, Text).label(column.name) for column in table.columns if isinstance(column.type, JSON)
            ]
            for row in source.execute(select(*columns, *as_text)).mappings():
                exact = {one.name: cast(literal(row[one.name], Text), JSON) for one in as_text}
                target.execute(insert(table).values(dict(row) | exact))
        target.execute(text("SELECT setval(pg_get_serial_sequence('competitions', 'id'), max(id)) FROM competitions"))
    server.dispose()
    return db


def tamper(db, statement):
    engine = new_engine(parse_location(db))
    with engine.begin() as connection:
        connection.execute(text(statement))
    engine.dispose()


def actions(hmb, name):
    return [(one["action"], one["game"]) for one in reversed(hmb.json("log", name))]


@pytest.fixture
def old(db):
    return install_frozen(db, FROZEN, "hmb_0001")


@pytest.fixture
def second(db):
    return install_frozen(db, SECOND, "hmb_0007")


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
    tamper(old, "UPDATE competitions SET format = '{\"title\": 7}' WHERE name = 'mid-swiss'")
    ran = hmb.run("list")
    assert ran.status == 0 and "Damaged" in ran.out and "'mid-swiss' is damaged" in ran.err
    assert len(hmb.json("list")) == 3 and "damaged" in hmb.run("standings", "mid-swiss").err
    hmb("sim", "mid-groups")


def test_the_first_releases_log_gains_its_actions_and_its_teams_their_players(hmb, old):
    games = [("score", 15), ("score", 16), ("withdraw", None), ("rename-team", None), ("roll", 17)]
    assert actions(hmb, "mid-season") == [("settle", None), ("sim", None), *games]
    hmb("restore", FROZEN.with_name("mid-season.json"), "--name", "exported")
    teams = hmb.export("mid-season")["teams"]
    assert teams == hmb.export("exported")["teams"] and all(team["cards"] and team["coach"] for team in teams)
    for _ in range(3):
        hmb("undo", "mid-season")
    same = ("code", "cards", "coach", "pace", "three_point_line", "left_in")
    assert contains_all(hmb.export("mid-season")["teams"], [{key: team[key] for key in same} for team in teams])


def test_a_copy_from_the_first_release_keeps_its_new_name_through_an_undo(hmb):
    for name in ("hmb.db", "backup.db"):
        shutil.copy(FROZEN, name)
    hmb("restore", "backup.db", "--only", "mid-swiss", "--name", "copy")
    hmb("undo", "copy")
    assert hmb.json("status", "copy")["played"] == 0 and hmb.json("status", "mid-swiss")["played"] == 22


def test_the_second_releases_log_gains_its_actions_and_nothing_else_changes(hmb, second):
    scores = [("score", 16), ("score", 17), ("score", 17), ("score", 17)]
    assert actions(hmb, "mid-aba") == [("sim", None), ("note", 2), *scores, ("postpone", 18), ("roll", 19)]
    assert actions(hmb, "mid-dynasty") == [("rename-team", None), ("sim", None)]
    assert actions(hmb, "club") == [("dice", None), ("sim", None)] and "No damage" in hmb("check")
    for export in SECOND.parent.glob("mid-*.json"):
        assert contains_all(
            hmb.export(export.stem), without_format_numbers(json.loads(export.read_text(encoding="utf-8")))
        )


@pytest.mark.parametrize(
    "statement",
    long_except(
        ["UPDATE changes SET description = 'scoring game 61' WHERE competition_id = 1 AND step = 3"],
        [
            "UPDATE changes SET description = 'scoring game 61' WHERE competition_id = 1 AND step = 3",
            "UPDATE changes SET checksum = NULL WHERE competition_id = 1 AND step = 3",
            "UPDATE changes SET checksum = checksum - 1 WHERE competition_id = 1 AND step = 3",
            "UPDATE changes SET before = '[]' WHERE competition_id = 1 AND step = 3",
            "UPDATE entrants SET wins = wins + 1 WHERE competition_id = 1",
            "UPDATE entrants SET packed_cards = '' WHERE competition_id = 1",
            "UPDATE entrants SET packed_cards = '[[' WHERE competition_id = 1",
            "UPDATE entrants SET packed_cards = replace(packed_cards, ',[', ', [') WHERE competition_id = 1",
            "UPDATE heads SET checksum = NULL, results_checksum = NULL WHERE competition_id = 1",
        ],
    ),
)
def test_what_was_damaged_before_the_upgrade_is_damaged_after_it(hmb, second, statement):
    tamper(second, statement)
    (problem,) = hmb.run("check").out.splitlines()
    assert "'mid-aba' is damaged" in problem


@pytest.mark.parametrize(
    "corruption",
    [
        "UPDATE entrants SET wins = -1 WHERE competition_id = 3",
        "UPDATE changes SET before = CAST(x'7bff' AS TEXT) WHERE competition_id = 3",
    ],
)
@pytest.mark.parametrize("frozen", long_except([SECOND], [FROZEN, SECOND]), ids=lambda path: path.parent.name)
def test_a_row_that_no_database_would_accept_stops_no_other_competition(hmb, frozen, corruption):
    with closing(sqlite3.connect(shutil.copy(frozen, "hmb.db"))) as file, file:
        file.execute("PRAGMA ignore_check_constraints = ON")
        file.execute(corruption)
    problems = [line for line in hmb.run("check").out.splitlines() if "'" in line]
    assert len(problems) == 1 and "'mid-swiss' is damaged" in problems[0]
    assert counts("hmb.db")[2:] == counts(shutil.copy(frozen, "copy.db"))[2:]


@pytest.mark.long
@pytest.mark.parametrize(
    ("statement", "report"),
    [
        ("UPDATE box_scores SET home_points = 500, lines = NULL WHERE number = 3", "Game 3 is saved as"),
        ("UPDATE box_scores SET home_points = 500 WHERE number = 3", "Game 3 is impossible"),
        ("UPDATE box_scores SET rolls = '11 12' WHERE number = 4", "Game 4 is impossible"),
        ("UPDATE box_scores SET rolls = 'x' WHERE number = 4", "'mid-season' is damaged"),
        ("UPDATE box_scores SET number = 900 WHERE number = 5", "Game 900"),
        ("DELETE FROM fixtures WHERE number = 2", "missing from its schedule"),
    ],
)
def test_check_finds_damage_from_before_there_were_checksums(hmb, old, statement, report):
    tamper(old, f"{statement} AND competition_id = 1")
    ran = hmb.run("check")
    assert ran.status == 1 and report in ran.out


def test_mend_saves_the_other_results_when_one_from_the_first_release_cannot_be_read(hmb):
    tamper(shutil.copy(FROZEN, "hmb.db"), "UPDATE box_scores SET date = 'x' WHERE competition_id = 1 AND number = 4")
    assert "Enter game 4 again" in hmb.run("mend").err
    stored = json.loads(FROZEN.with_name("mid-season.json").read_text(encoding="utf-8"))["games"]
    now = hmb.json("games", "mid-season")
    assert [one["id"] for one, was in zip(now, stored, strict=True) if one["home_points"] != was["home_points"]] == [4]


@pytest.mark.long
def test_a_read_only_file_is_read_without_being_changed(hmb):
    Path(shutil.copy(FROZEN, "hmb.db")).chmod(0o444)
    # Root can write anywhere, unless it drops that capability.
    prefix = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.geteuid() == 0 else []
    ran = subprocess.run(
        prefix + processes.command("list"), capture_output=True, text=True, env=processes.environment()
    )
    assert (ran.returncode, ran.stderr) == (0, "") and "mid-swiss" in ran.stdout
    assert os.listdir() == ["hmb.db"] and Path("hmb.db").read_bytes() == FROZEN.read_bytes()
