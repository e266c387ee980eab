"""Bringing a schema up to date: after a backup, and whole or not at all."""

import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from league import resources
from league.errors import MachineError, NotOurDatabaseError
from league.files import whole_file
from league.store.connections import transaction
from league.store.sealing import seal_migrated

if TYPE_CHECKING:
    from league.store.database import Database


def alembic_config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(resources.MIGRATIONS).replace("%", "%%"))
    return config


def migrate(database: "Database", connection: Connection) -> None:
    config = alembic_config(connection)
    revisions = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    path, label = database.location.path, database.location.label
    if path:
        # SQLite changes a table by copying it and dropping the old one, which would cascade to every game in it.
        connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
    with transaction(connection, writing=True):
        revision = database.revision(connection)  # again: another process may have got here first
        if revision is not None and revision not in revisions:
            raise NotOurDatabaseError(f"A newer version of hmb wrote {label}; upgrade hmb to open it.")
        if revision != revisions[0]:
            if path and revision:
                _back_up(path, revision)
            _upgrade(config, connection, label, is_new=revision is None)
    if path:
        connection.exec_driver_sql("PRAGMA foreign_keys = ON")


def _upgrade(config: Config, connection: Connection, label: str, is_new: bool) -> None:
    try:
        command.upgrade(config, "head")
        seal_migrated(connection)
        if connection.dialect.name == "sqlite" and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise ValueError("rows would lose their links")
    except Exception as error:
        if is_new:
            raise
        cause = str(error).partition("\n")[0]
        raise MachineError(
            f"Upgrading {label} failed ({cause}) and it is as it was; open it with the version of hmb that wrote it."
        ) from error


def _back_up(path: Path, revision: str) -> None:
    names = (f"{path.name}.{revision}{f'-{number}' if number > 1 else ''}.bak" for number in count(1))
    target = next(path.with_name(name) for name in names if not path.with_name(name).exists())
    # Through SQLite, not as a file: closing any other handle on the file would release our lock on it.
    with whole_file(target) as scratch, closing(sqlite3.connect(path)) as old, closing(sqlite3.connect(scratch)) as new:
        try:
            old.backup(new)
        except sqlite3.Error as error:
            raise MachineError(f"Cannot back up {path} before upgrading it ({error}); check the disk.") from None
