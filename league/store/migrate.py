"""Bringing a schema up to date: after a backup, and whole or not at all."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, MetaData, insert, select
from sqlalchemy.exc import DBAPIError

from league import resources
from league.competition.resolver import resolve
from league.competition.validation import check_facts
from league.errors import DamageError, MachineError, NotOurDatabaseError, ReadOnlyError
from league.files import unused_name, whole_file
from league.store import failures, heads, loading, versions
from league.store.connections import file_of, open_file, sqlite_engine, transaction
from league.store.damage import any_text, as_damage, check_structure, orphans, structural_faults
from league.store.location import Location
from league.store.models import HEADS

_ALEMBIC = threading.Lock()  # it keeps the migration in progress in globals
_ROWS_AT_ONCE = 5_000


def alembic_config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection, "seeds": resources.SEEDS})
    config.set_main_option("script_location", str(resources.MIGRATIONS).replace("%", "%%"))
    return config


def known_versions() -> list[str]:
    """Newest first."""
    return [script.revision for script in ScriptDirectory.from_config(alembic_config()).walk_revisions()]


@contextmanager
def empty_database(version: str) -> Iterator[Connection]:
    """In memory."""
    with sqlite_engine(lambda: sqlite3.connect(":memory:", isolation_level=None)).connect() as connection:
        with _ALEMBIC:
            command.upgrade(alembic_config(connection), version)
        yield connection


def migrate(connection: Connection, location: Location, *, back_up: bool = True) -> None:
    config = alembic_config(connection)
    known = known_versions()
    # This has its own transaction, since SQLite writes nothing more in one that has met a corrupt page.
    with transaction(connection, writing=False):
        was_sound = not structural_faults(connection)
    with _without_cascades(connection), transaction(connection, writing=True):
        version = versions.version_of(connection, location.label)  # again: another process may have got here first
        if version is None:
            with _ALEMBIC:
                command.upgrade(config, "head")
        elif version not in known:
            check_structure(connection, location.label, "alembic_version")
            raise NotOurDatabaseError(f"A newer version of hmb wrote {location.label}; upgrade hmb to open it.")
        elif version != known[0]:
            copy = _back_up(connection, location, version) if back_up else None
            try:
                _upgrade(config, connection, location, version, was_sound)
            except BaseException:
                if copy:
                    copy.unlink()  # the database is as it was, and each try would leave one more
                raise


@contextmanager
def migrated_copy(connection: Connection, location: Location) -> Iterator[Connection]:
    """For reading an old file that may not be changed: a copy of it in memory."""
    memory = sqlite3.connect(":memory:", isolation_level=None)
    with transaction(connection, writing=False):
        if file := file_of(connection):
            file.backup(memory)
    with sqlite_engine(lambda: memory).connect() as copy:
        migrate(copy, location, back_up=False)
        yield copy


@contextmanager
def _without_cascades(connection: Connection) -> Iterator[None]:
    """SQLite changes a table by copying it and dropping the old one, which would cascade to every game in it."""
    file = file_of(connection)
    if file:
        file.execute("PRAGMA foreign_keys = OFF")
    yield
    if file:
        file.execute("PRAGMA foreign_keys = ON")


def _upgrade(config: Config, connection: Connection, location: Location, version: str, was_sound: bool) -> None:
    """Run the migrations. A damaged file is upgraded too if it can be, so that its other competitions still open."""
    try:
        orphans_before = len(orphans(connection)) if was_sound else None
        with _ALEMBIC, any_text(connection):
            command.upgrade(config, "head")
        if version == versions.FIRST:
            _add_first_checksums(connection)
        if orphans_before is not None and len(orphans(connection)) > orphans_before:
            raise ValueError("rows would lose their links")
    except Exception as error:
        if isinstance(error, DBAPIError):
            told = failures.explained(error, location)
            if isinstance(told, ReadOnlyError | DamageError) or failures.is_full(error) or failures.is_busy(error):
                raise told from None
        check_structure(connection, location.label)
        cause = location.without_secrets(str(error).partition("\n")[0])
        raise MachineError(
            f"Upgrading {location.label} failed ({cause}) and it is as it was; "
            "open it with the version of hmb that wrote it."
        ) from error


def _add_first_checksums(connection: Connection) -> None:
    """Give a checksum to each competition from hmb 1.0 that makes sense. Any other has none, and counts as damaged."""
    for key in connection.scalars(select(HEADS.c.competition_id).filter_by(checksum=None)).all():
        with suppress(DamageError), as_damage():
            head, found = heads.read(connection, key), loading.read_all(connection, key)
            check_facts(found.competition)
            resolve(found.competition)
            checksum = found.checksum ^ heads.position_checksum(head.revision, head.steps)
            head = head._replace(checksum=checksum, results_checksum=found.results_checksum)
            heads.write(connection, key, head, None, ())


def _back_up(connection: Connection, location: Location, version: str) -> Path:
    """Copy the database to a file that the older version of hmb can still open."""
    path = location.path
    if path and not (os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK)):
        raise failures.read_only(str(path))
    beside = path or location.backup_folder / "server.db"
    target = unused_name(beside.with_name(f"{beside.name}.{version}.bak"))
    with whole_file(target, mode=location.copy_mode) as scratch:
        if path:
            # Through SQLite, not as a file: closing any other handle on the file would release our lock on it.
            with closing(open_file(path)) as old, closing(open_file(scratch)) as new:
                old.backup(new)
        else:
            _copy_from_server(connection, version, scratch)
    return target


def _copy_from_server(server: Connection, version: str, path: Path) -> None:
    """Copy a server's rows into an empty file, using the tables of that older version."""
    engine = sqlite_engine(lambda: open_file(path))
    with engine.connect() as copy, _without_cascades(copy), transaction(copy, writing=True):
        with _ALEMBIC:
            command.upgrade(alembic_config(copy), version)
        schema = MetaData()
        schema.reflect(copy)
        for table in schema.sorted_tables:
            copy.execute(table.delete())  # a migration may have put a row there
            for batch in server.execute(select(table)).mappings().partitions(_ROWS_AT_ONCE):
                copy.execute(insert(table), [dict(row) for row in batch])
