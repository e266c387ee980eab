"""Putting one database in the place of another, which is kept aside. The swap is the last step, and it is atomic."""

import datetime
import os
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from league.errors import DamageError
from league.files import check_folder, copy_database, journals_of, unused_name, whole_file
from league.store import failures, versions
from league.store.backups.copying import copy_to_file, replace_rows
from league.store.connections import open_file, patiently, sqlite_engine
from league.store.database import Database
from league.store.location import Location

# Finishes the new database while nobody can change the old one. It is given the copy of the old one, if there is one.
Prepare = Callable[[Path | None], None]


def replace(database: Database, new: Path, prepare: Prepare, folder: Path) -> Path | None:
    """Replace the database with the file `new`, and return the copy that is kept of the old one."""
    location = database.location
    aside = aside_path(location, folder)
    if location.path is None:
        _replace_on_server(database, new, prepare, aside)
        return aside
    path = _real_file(location.path)
    check_folder(path.parent, [path.name], for_databases=True)
    try:
        if path.exists() and _can_be_opened_as_it_is(path):
            _replace_in_place(location, path, new, prepare, aside)
            return aside
    except (DBAPIError, sqlite3.Error) as error:
        if not _is_unusable(error, path):
            raise failures.explained(error, location) from None
    except DamageError:
        pass
    return _replace_unusable_file(location, path, new, prepare, aside)


def aside_path(location: Location, folder: Path) -> Path:
    """Choose the name under which to keep the database as it is now: beside a file, or in `folder` for a server."""
    path = _real_file(location.path) if location.path else folder / "server.db"
    return unused_name(path.with_name(f"{path.stem}.replaced-{datetime.date.today()}.db"))


def copy_aside(connection: Connection, location: Location, aside: Path) -> None:
    """Copy the database as it is, without checking it."""
    with whole_file(aside, mode=location.copy_mode) as scratch:
        copy_to_file(connection, scratch, str(aside))


def _real_file(path: Path) -> Path:
    return path.resolve() if path.is_symlink() else path


def _can_be_opened_as_it_is(path: Path) -> bool:
    """Opening plays back the journal of a crash, which ruins the file if the journal was another's."""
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


def _replace_in_place(location: Location, path: Path, new: Path, prepare: Prepare, aside: Path) -> None:
    """Replace the file's pages in one SQLite transaction, so that other programs wait and then see the new ones."""
    file = open_file(path)
    with sqlite_engine(lambda: file).connect() as connection:
        patiently(file, "BEGIN EXCLUSIVE")
        versions.version_of(connection, str(path))  # refuses another program's database
        file.execute("PRAGMA locking_mode = EXCLUSIVE")  # the lock now outlasts the transaction
        file.execute("COMMIT")
        copy_aside(connection, location, aside)
        _prepare_or_tidy_up(prepare, aside)
        with closing(open_file(new)) as source:
            source.backup(file)


def _replace_unusable_file(location: Location, path: Path, new: Path, prepare: Prepare, aside: Path) -> Path | None:
    """Replace a file that is missing, or so damaged that no other program can be writing to it."""
    kept = aside if path.exists() else None
    if kept:
        copy_database(path, kept, location.copy_mode)
        _prepare_or_tidy_up(prepare, kept)
        with suppress(sqlite3.Error):  # plays back any journal, so that a crash below leaves no torn file
            open_file(path).close()
    else:
        prepare(None)
    for journal in journals_of(path):  # SQLite would play it into the new file
        journal.unlink()
    new.replace(path)
    return kept


def _replace_on_server(database: Database, new: Path, prepare: Prepare, aside: Path) -> None:
    with database.writing(create=True) as connection:
        copy_aside(connection, database.location, aside)
        _prepare_or_tidy_up(prepare, aside)
        with Database(new.absolute()).reading() as source:
            replace_rows(source, connection)


def _prepare_or_tidy_up(prepare: Prepare, aside: Path) -> None:
    try:
        prepare(aside)
    except BaseException:
        for file in (aside, *journals_of(aside)):  # nothing was replaced, and each try would leave one more copy
            file.unlink()
        raise
