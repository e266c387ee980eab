"""Putting one database in the place of another, which is kept aside."""

import datetime
import os
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from league.errors import DamageError
from league.files import check_folder, journals_of, move_database, unused_name, whole_file
from league.store import failures, heads, versions
from league.store.connections import open_file, patiently, sqlite_engine
from league.store.copying import copy_to_file, replace_rows
from league.store.database import Database

# Told the last revision of what is being replaced, where that can be read, while nobody else can add to it.
LastWord = Callable[[int | None], None]


def replace(database: Database, newcomer: Path, last_word: LastWord, folder: Path) -> Path | None:
    """Gives the file that now holds what was replaced: beside the database, or for a server in `folder`."""
    if database.location.path is None:
        return _replace_on_server(database, newcomer, last_word, folder)
    path = database.location.path
    path = path.resolve() if path.is_symlink() else path
    check_folder(path.parent, [path.name], for_databases=True)
    aside = _aside(path)
    try:
        if path.exists() and _can_be_opened_as_it_is(path):
            _replace_in_place(path, newcomer, last_word, aside)
            return aside
    except (DBAPIError, sqlite3.Error) as error:
        if not _is_unusable(error, path):
            raise failures.explained(error, database.location) from None
    except DamageError:
        pass
    # No other program can be writing to a file in such a state, so it may simply be moved.
    last_word(None)
    existed = path.exists()
    aside.unlink(missing_ok=True)
    move_database(path, aside)
    move_database(newcomer, path)
    return aside if existed else None


def _aside(path: Path) -> Path:
    return unused_name(path.with_name(f"{path.stem}.replaced-{datetime.date.today()}.db"))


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


def _replace_in_place(path: Path, newcomer: Path, last_word: LastWord, aside: Path) -> None:
    """As one of SQLite's own transactions, so that other programs wait their turn and then see the newcomer."""
    file = open_file(path)
    with sqlite_engine(lambda: file).connect() as connection:
        patiently(file, "BEGIN EXCLUSIVE")
        last_revision = _last_revision(connection, str(path))
        file.execute("PRAGMA locking_mode = EXCLUSIVE")  # the lock now outlasts the transaction
        file.execute("COMMIT")
        last_word(last_revision)
        with whole_file(aside) as scratch:
            copy_to_file(connection, scratch, str(aside))
        with closing(open_file(newcomer)) as source:
            source.backup(file)


def _last_revision(connection: Connection, label: str) -> int | None:
    with suppress(DamageError):
        if versions.version_of(connection, label) == versions.CURRENT:
            return heads.last_revision(connection)
    return None


def _replace_on_server(database: Database, newcomer: Path, last_word: LastWord, folder: Path) -> Path:
    aside = _aside(folder / "server.db")
    with database.writing(create=True) as connection:
        last_word(heads.last_revision(connection))
        with whole_file(aside) as scratch:
            copy_to_file(connection, scratch, str(aside))
        with Database(newcomer.absolute()).reading() as source:
            replace_rows(source, connection)
    return aside
