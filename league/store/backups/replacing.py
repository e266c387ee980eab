"""Replace one database with another, keeping a copy of the old one. The swap is the last step, and it is atomic."""

import datetime
import os
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from league.errors import DamageError
from league.files import atomic_file, check_folder, copy_database, journals_of, unused_name
from league.store import failures, versions
from league.store.backups.copying import copy_to_file, replace_rows
from league.store.connections import execute_with_retry, open_file, sqlite_engine
from league.store.database import Database
from league.store.location import Location

# A callback that finishes the new database while the old one is locked. It gets the copy of the old one, if any.
Prepare = Callable[[Path | None], None]


def replace(database: Database, new: Path, prepare: Prepare, folder: Path) -> Path | None:
    """Replace the database with the file `new`. Return the path of the old database's copy, if there is one."""
    location = database.location
    old_copy = old_copy_path(location, folder)
    if location.path is None:
        _replace_on_server(database, new, prepare, old_copy)
        return old_copy
    path = _real_file(location.path)
    check_folder(path.parent, [path.name], for_databases=True)
    try:
        if path.exists() and _can_be_opened_as_it_is(path):
            _replace_in_place(location, path, new, prepare, old_copy)
            return old_copy
    except (DBAPIError, sqlite3.Error) as error:
        if not _is_unusable(error, path):
            raise failures.to_hmb_error(error, location) from None
    except DamageError:
        pass
    return _replace_unusable_file(location, path, new, prepare, old_copy)


def old_copy_path(location: Location, folder: Path) -> Path:
    """Choose a path for the copy of a database that will be replaced: beside its file, or in `folder` for a server."""
    path = _real_file(location.path) if location.path else folder / "server.db"
    return unused_name(path.with_name(f"{path.stem}.replaced-{datetime.date.today()}.db"))


def save_old_copy(connection: Connection, location: Location, old_copy: Path) -> None:
    """Copy the database as it is, without checking it."""
    with atomic_file(old_copy, mode=location.copy_mode) as scratch:
        copy_to_file(connection, scratch, str(old_copy))


def _real_file(path: Path) -> Path:
    return path.resolve() if path.is_symlink() else path


def _can_be_opened_as_it_is(path: Path) -> bool:
    """Check that no crash has left a journal to apply. Applying the journal of another file would ruin this one."""
    try:
        if journals_of(path):
            open_file(path, read_only=True).close()
    except sqlite3.Error as error:
        if failures.is_busy(error):
            raise
        return False
    return True


def _is_unusable(error: failures.Failure, path: Path) -> bool:
    code = failures.code_of(error)
    has_bad_header = code == "SQLITE_NOTADB" or (code == "SQLITE_READONLY" and os.access(path, os.W_OK))
    return has_bad_header or failures.is_damage(error)


def _replace_in_place(location: Location, path: Path, new: Path, prepare: Prepare, old_copy: Path) -> None:
    """Replace the file's pages in one SQLite transaction, so that other programs wait and then see the new ones."""
    file = open_file(path)
    with sqlite_engine(lambda: file).connect() as connection:
        execute_with_retry(file, "BEGIN EXCLUSIVE")
        versions.version_of(connection, str(path))  # refuses another program's database
        file.execute("PRAGMA locking_mode = EXCLUSIVE")  # the lock now outlasts the transaction
        file.execute("COMMIT")
        save_old_copy(connection, location, old_copy)
        _prepare_or_clean_up(prepare, old_copy)
        with closing(open_file(new)) as source:
            source.backup(file)


def _replace_unusable_file(location: Location, path: Path, new: Path, prepare: Prepare, old_copy: Path) -> Path | None:
    """Replace a file that is missing, or so damaged that no other program can be writing to it."""
    kept = old_copy if path.exists() else None
    if kept:
        copy_database(path, kept, location.copy_mode)
        _prepare_or_clean_up(prepare, kept)
        with suppress(sqlite3.Error):  # this applies any journal, so that a crash below leaves no half-written file
            open_file(path).close()
    else:
        prepare(None)
    for journal in journals_of(path):  # SQLite would apply it to the new file
        journal.unlink()
    new.replace(path)
    return kept


def _replace_on_server(database: Database, new: Path, prepare: Prepare, old_copy: Path) -> None:
    with database.writing(create=True) as connection:
        save_old_copy(connection, database.location, old_copy)
        _prepare_or_clean_up(prepare, old_copy)
        with Database(new.absolute()).reading() as source:
            replace_rows(source, connection)


def _prepare_or_clean_up(prepare: Prepare, old_copy: Path) -> None:
    """Call `prepare`, and delete the copy of the old database if it fails."""
    try:
        prepare(old_copy)
    except BaseException:
        for file in (old_copy, *journals_of(old_copy)):  # nothing was replaced, and each try would leave one more copy
            file.unlink()
        raise
