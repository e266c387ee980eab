import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import CheckConstraint, inspect, text
from sqlalchemy.exc import IntegrityError

from league.store.database import Database
from league.store.migrate import alembic_config
from league.store.models import SCHEMA
from league.store.versions import CURRENT
from tests.conftest import SERVER
from tests.stress.future import REVISION, later_version


@pytest.fixture
def league(hmb, db):
    hmb("new", "season", "s", "--year", 1960, "--games", 4, "--seed", 1)
    hmb("sim", "s", "--games", 10)
    return hmb.export("s")


def execute(db, statement):
    with Database(db).writing() as connection:
        connection.execute(text(statement))


def test_models_and_migrations_agree(db):
    assert ScriptDirectory.from_config(alembic_config()).get_heads() == [CURRENT]
    with Database(db).writing(create=True) as connection:
        assert compare_metadata(MigrationContext.configure(connection), SCHEMA) == []
        for table in SCHEMA.sorted_tables:
            modelled = {one.name: str(one.sqltext) for one in table.constraints if isinstance(one, CheckConstraint)}
            migrated = {one["name"]: one["sqltext"] for one in inspect(connection).get_check_constraints(table.name)}
            # A server rewrites a check's text.
            assert migrated.keys() == modelled.keys() and ("://" in db or migrated == modelled)


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE box_scores SET home_points = -1",
        "UPDATE box_scores SET home_points = visitor_points",
        "UPDATE box_scores SET home = 99",
        "UPDATE fixtures SET home = visitor",
        "UPDATE entrants SET code = 'BOS'",
        "UPDATE entrants SET wins = 0, losses = 0",
        "UPDATE entrants SET competition_id = 99",
    ],
)
def test_the_database_itself_refuses_impossible_facts(db, league, statement):
    with pytest.raises(IntegrityError):
        execute(db, statement)


def test_a_migration_that_rebuilds_tables_keeps_every_game_and_constraint(hmb, db, league):
    with later_version():
        assert hmb.export("s") == league
        with pytest.raises(IntegrityError):
            execute(db, "UPDATE box_scores SET home_points = -1")
        with pytest.raises(IntegrityError):
            execute(db, "UPDATE box_scores SET home = 99")
        hmb("undo", "s")
    (backup,) = Path().rglob("*.bak")
    assert hmb.json("--db", backup, "games", "s") == league["games"] and "No damage" in hmb("--db", backup, "check")


def test_an_upgrade_on_a_full_disk_says_so(hmb):
    hmb("new", "tournament", "cup", "--best", 2)
    fill = "op.execute('PRAGMA max_page_count = 1'); op.execute('UPDATE entrants SET note = hex(zeroblob(999999))')"
    with later_version(fill):
        ran = hmb.run("list")
    assert ran.status == 1 and "no room on the disk" in ran.err and "version" not in ran.err
    assert "No damage" in hmb("check")


@pytest.mark.parametrize("ending", ["1 / 0", "op.execute('UPDATE entrants SET position = position + 50')"])
def test_a_failed_migration_leaves_the_database_as_it_was(hmb, db, league, ending):
    with later_version(ending):
        ran = hmb.run("sim", "s")
    assert ran.status == 1 and "as it was" in ran.err and not list(Path().rglob("*.bak"))
    assert hmb.export("s") == league
    with Database(db).reading() as connection:
        assert "note" not in [column["name"] for column in inspect(connection).get_columns("entrants")]


def test_a_newer_database_is_refused_untouched(hmb, db, league):
    execute(db, f"UPDATE alembic_version SET version_num = '{REVISION}'")
    files = {path: path.read_bytes() for path in Path().iterdir()}
    for arguments in (["list"], ["sim", "s"], ["new", "season", "t", "--year", 1960]):
        assert "newer version" in hmb.refuses(*arguments)
    assert files == {path: path.read_bytes() for path in Path().iterdir()}


def test_other_files_are_refused_untouched(hmb):
    Path("notes.txt").write_text("Not a database, but long enough to be looked at. " * 9)
    for name, schema in (
        ("a.db", "CREATE TABLE recipes (name)"),
        ("b.db", "CREATE TABLE alembic_version (version_num)"),
    ):
        with closing(sqlite3.connect(name)) as connection:
            connection.execute(schema)
    files = {path: path.read_bytes() for path in Path().iterdir()}
    for path in files:
        assert str(path) in hmb.refuses("--db", path, "new", "season", "s", "--year", 1960)
        assert str(path) in hmb.refuses("--db", path, "list")
    assert files == {path: path.read_bytes() for path in Path().iterdir()}
    assert "not a file" in hmb.refuses("--db", ".", "list")


def test_commands_that_only_read_create_no_database(hmb):
    assert hmb.json("list") == []
    for arguments in (["standings", "s"], ["sim", "s"], ["check"], ["backup", "b.db"]):
        assert "no leagues" in hmb.refuses(*arguments)
    assert not list(Path().iterdir())


@pytest.mark.parametrize("name", ["what?.db", "50%.db", "a b/#1.db", ":memory:"])
def test_any_file_name_will_do(hmb, name):
    hmb("--db", name, "new", "tournament", "cup", "--best", 2)
    assert Path(name).is_file() and len(hmb.json("--db", name, "list")) == 1


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://me:hunter2@/league?host=NOWHERE",
        "postgresql://me@/league?host=NOWHERE&password=hunter2",
        "postgresql://me:pa@hunter2@/league?host=NOWHERE",
        "postgresql://me:hunter2/league",
        "postgresql:/me:hunter2@/league",
        "postgresql:///me:hunter2@/league?host=NOWHERE",
        "postgresql://me@/league&password=hunter2?host=NOWHERE",
        "postgresql://me:hunter2,x/league",
        "mysql://me:hunter2@/league",
    ],
)
def test_a_password_is_never_shown(hmb, tmp_path, url):
    ran = hmb.run("--db", url.replace("NOWHERE", str(tmp_path)), "new", "tournament", "cup", "--best", 2)
    assert ran.status and "hunter2" not in ran.out + ran.err and ran.err.count("\n") == 1
    assert not list(Path().iterdir())


@pytest.mark.skipif(not SERVER, reason="HMB_TEST_POSTGRES names no server")
def test_a_real_servers_password_is_never_shown(hmb):
    from sqlalchemy import make_url

    from tests.conftest import fresh_server_database

    url = fresh_server_database()
    password = make_url(url).password
    assert password not in hmb("--db", url, "new", "tournament", "cup", "--best", 2)
    ran = hmb.run("--db", url.replace(password, "hunter2"), "list")
    assert ran.status == 1 and "hunter2" not in ran.err


def test_a_backup_is_a_whole_database_with_its_undo_log(hmb, db, league):
    hmb("backup", "copy.db")
    assert "already exists" in hmb.refuses("backup", "copy.db")
    assert "will not be written over" in hmb.refuses("export", "s", "--format", "json", "--out", "copy.db")
    assert hmb.json("--db", "copy.db", "games", "s") == league["games"]
    assert "auto-playing 10 games" in hmb("--db", "copy.db", "undo", "s")
    hmb("--db", "copy.db", "new", "season", "t", "--year", 1961)
    assert "itself" in hmb.refuses("--db", "copy.db", "backup", "copy.db", "--force")


def test_a_truncated_file_is_reported_as_damaged(hmb):
    hmb("new", "season", "s", "--year", 2024)
    Path("hmb.db").write_bytes(Path("hmb.db").read_bytes()[:50_000])
    for arguments in (["check"], ["standings", "s"]):
        ran = hmb.run(*arguments)
        assert ran.status == 1 and "damaged" in ran.err
