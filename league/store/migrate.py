"""Upgrade a database's schema. The upgrade makes a backup first, and either completes or changes nothing."""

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
from league.files import atomic_file, unused_name
from league.store import failures, heads, loading, versions
from league.store.connections import file_of, open_file, sqlite_engine, transaction
from league.store.damage import allow_invalid_text, as_damage, check_structure, orphans, structural_faults
from league.store.location import Location
from league.store.models import HEADS

_ALEMBIC_LOCK = threading.Lock()  # Alembic holds the running migration in global variables
_ROWS_AT_ONCE = 5_000


def alembic_config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection, "seeds": resources.SEEDS})
    config.set_main_option("script_location", str(resources.MIGRATIONS).replace("%", "%%"))
    return config


def known_versions() -> list[str]:
    """Return the id of every migration, newest first."""
    return [script.revision for script in ScriptDirectory.from_config(alembic_config()).walk_revisions()]


@contextmanager
def empty_database(version: str) -> Iterator[Connection]:
    """Yield an empty database in memory, with the schema of this version."""
    with sqlite_engine(lambda: sqlite3.connect(":memory:", isolation_level=None)).connect() as connection:
        with _ALEMBIC_LOCK:
            command.upgrade(alembic_config(connection), version)
        yield connection


def migrate(connection: Connection, location: Location, *, back_up: bool = True) -> None:
    """Create the schema or bring it up to date. Refuse a database that a newer version of hmb wrote."""
    config = alembic_config(connection)
    known = known_versions()
    # This has its own transaction, since SQLite writes nothing more in one that has met a corrupt page.
    with transaction(connection, writing=False):
        was_intact = not structural_faults(connection)
    with _without_cascades(connection), transaction(connection, writing=True):
        version = versions.version_of(connection, location.label)  # another process may have just migrated it
        if version is None:
            with _ALEMBIC_LOCK:
                command.upgrade(config, "head")
        elif version not in known:
            check_structure(connection, location.label, "alembic_version")
            raise NotOurDatabaseError(f"A newer version of hmb wrote {location.label}; upgrade hmb to open it.")
        elif version != known[0]:
            copy = _back_up(connection, location, version) if back_up else None
            try:
                _upgrade(config, connection, location, version, was_intact)
            except BaseException:
                if copy:
                    copy.unlink()  # the database is unchanged, and each try would leave one more copy
                raise


@contextmanager
def migrated_copy(connection: Connection, location: Location) -> Iterator[Connection]:
    """Yield a migrated copy of the database in memory, for reading an old file that is read-only."""
    memory = sqlite3.connect(":memory:", isolation_level=None)
    with transaction(connection, writing=False):
        if file := file_of(connection):
            file.backup(memory)
    with sqlite_engine(lambda: memory).connect() as copy:
        migrate(copy, location, back_up=False)
        yield copy


@contextmanager
def _without_cascades(connection: Connection) -> Iterator[None]:
    """Turn off SQLite's foreign keys for the block.

    SQLite changes a table by copying it and dropping the old one, and the drop would cascade to every game.
    """
    file = file_of(connection)
    if file:
        file.execute("PRAGMA foreign_keys = OFF")
    yield
    if file:
        file.execute("PRAGMA foreign_keys = ON")


def _upgrade(config: Config, connection: Connection, location: Location, version: str, was_intact: bool) -> None:
    """Run the migrations. A damaged file is upgraded too if it can be, so that its other competitions still open."""
    try:
        orphans_before = len(orphans(connection)) if was_intact else None
        with _ALEMBIC_LOCK, allow_invalid_text(connection):
            command.upgrade(config, "head")
        if version == versions.FIRST:
            _add_first_checksums(connection)
        if orphans_before is not None and len(orphans(connection)) > orphans_before:
            raise ValueError("rows would lose their links")
    except Exception as error:
        if isinstance(error, DBAPIError):
            hmb_error = failures.to_hmb_error(error, location)
            if isinstance(hmb_error, ReadOnlyError | DamageError) or failures.is_full(error) or failures.is_busy(error):
                raise hmb_error from None
        check_structure(connection, location.label)
        cause = location.without_secrets(str(error).partition("\n")[0])
        raise MachineError(
            f"Upgrading {location.label} failed ({cause}) and it was left as it was; "
            "open it with the version of hmb that wrote it."
        ) from error


def _add_first_checksums(connection: Connection) -> None:
    """Give checksums to each valid competition from hmb 1.0. An invalid one gets none, and so counts as damaged."""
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
        raise failures.read_only_error(str(path))
    beside = path or location.backup_folder / "server.db"
    target = unused_name(beside.with_name(f"{beside.name}.{version}.bak"))
    with atomic_file(target, mode=location.copy_mode) as scratch:
        if path:
            # Copy through SQLite, because closing an ordinary handle on the file would release our lock on it.
            with closing(open_file(path)) as old, closing(open_file(scratch)) as new:
                old.backup(new)
        else:
            _copy_from_server(connection, version, scratch)
    return target


def _copy_from_server(server: Connection, version: str, path: Path) -> None:
    """Copy a server's rows into an empty file, using the tables of that older version."""
    engine = sqlite_engine(lambda: open_file(path))
    with engine.connect() as copy, _without_cascades(copy), transaction(copy, writing=True):
        with _ALEMBIC_LOCK:
            command.upgrade(alembic_config(copy), version)
        schema = MetaData()
        schema.reflect(copy)
        for table in schema.sorted_tables:
            copy.execute(table.delete())  # a migration may have put a row there
            for batch in server.execute(select(table)).mappings().partitions(_ROWS_AT_ONCE):
                copy.execute(insert(table), [dict(row) for row in batch])
