"""Connections and transactions, and what each database needs to make writers take turns."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, Engine, NullPool, create_engine
from sqlalchemy.exc import DBAPIError, IntegrityError, OperationalError

from league import limits
from league.errors import DamageError, FileError, MachineError, NotOurDatabaseError
from league.store.location import Location

_WRITERS_LOCK = 0x686D62  # "hmb"
_NAP_MS = 100
_CONNECT_SECONDS = 10
_BUSY = ("SQLITE_BUSY", "SQLITE_LOCKED", "55P03")
_FULL = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "53100")
_READ_ONLY = ("SQLITE_READONLY", "SQLITE_PERM", "25006", "42501")


@contextmanager
def connect(location: Location) -> Iterator[Connection]:
    """A connection whose transactions are begun by `transaction`, and whose failures are told in one sentence."""
    try:
        with _engine(location).connect() as connection:
            if location.path:
                connection.exec_driver_sql("PRAGMA foreign_keys = ON")
                # Beyond FULL, this syncs the folder too, so that a power cut cannot take back a commit.
                connection.exec_driver_sql("PRAGMA synchronous = EXTRA")
            yield connection
    except IntegrityError:
        raise
    except DBAPIError as error:
        raise _explained(error, location) from None


@contextmanager
def transaction(connection: Connection, *, writing: bool) -> Iterator[None]:
    """A writer has the database to itself; a reader sees one moment of it."""
    connection.rollback()
    if connection.dialect.name == "sqlite":
        _begin_sqlite(connection, writing)
    elif writing:
        connection.exec_driver_sql(f"SET LOCAL lock_timeout = {int(limits.WAIT_SECONDS * 1000)}")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_WRITERS_LOCK})")
    else:
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
    try:
        yield
        connection.commit()
    finally:
        connection.rollback()


def _engine(location: Location) -> Engine:
    if location.path:
        # With no isolation level the driver leaves BEGIN to us, and schema changes join the transaction.
        settings = {"isolation_level": None, "timeout": limits.WAIT_SECONDS}
        return create_engine(location.url, poolclass=NullPool, connect_args=settings)
    try:
        return create_engine(location.url, poolclass=NullPool, connect_args={"connect_timeout": _CONNECT_SECONDS})
    except ImportError:
        raise MachineError(
            "PostgreSQL needs the psycopg package; install hmb with its [postgres] extra, as docs/safety.md shows."
        ) from None


def _begin_sqlite(connection: Connection, writing: bool) -> None:
    if not writing:
        connection.exec_driver_sql("BEGIN")
        return
    # SQLite's own waiting is deaf to Ctrl-C, so wait in short naps.
    deadline = time.monotonic() + limits.WAIT_SECONDS
    connection.exec_driver_sql(f"PRAGMA busy_timeout = {_NAP_MS}")
    while True:
        try:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            break
        except OperationalError as error:
            if not _code(error).startswith(_BUSY) or time.monotonic() > deadline:
                raise
    connection.exec_driver_sql(f"PRAGMA busy_timeout = {int(limits.WAIT_SECONDS * 1000)}")


def _code(error: DBAPIError) -> str:
    attribute = "sqlite_errorname" if isinstance(error.orig, sqlite3.Error) else "sqlstate"
    return getattr(error.orig, attribute, None) or ""


def is_damage(error: DBAPIError) -> bool:
    """Python's SQLite driver gives no code with text that is not UTF-8."""
    code = _code(error)
    return isinstance(error.orig, sqlite3.Error) and (not code or code.startswith(("SQLITE_CORRUPT", "SQLITE_ERROR")))


def _explained(error: DBAPIError, location: Location) -> Exception:
    code, label = _code(error), location.label
    if code.startswith(_BUSY):
        waited = f"{limits.WAIT_SECONDS} seconds"
        return MachineError(f"The league is busy: another program has held {label} for {waited}; try again later.")
    if code.startswith(_FULL):
        return MachineError(f"There is no room on the disk for {label}, so nothing changed; free some and try again.")
    if code.startswith(_READ_ONLY):
        return MachineError(f"Cannot change {label}, which is read-only; allow writing to it, or work on a copy.")
    if code.startswith("SQLITE_CANTOPEN"):
        return FileError(f"Cannot open {label}; check that you may use it and its folder, or choose another --db.")
    if code.startswith("SQLITE_NOTADB"):
        return NotOurDatabaseError(f"{label} is not an hmb database; choose another file with --db.")
    cause = location.without_secrets(str(error.orig).strip().partition("\n")[0])
    if is_damage(error):
        return DamageError(f"{label} is damaged ({cause}); go back to a backup.")
    advice = "check the disk" if location.path else "check the URL and that the server is running"
    return MachineError(f"Cannot use {label} ({cause}); {advice}.")
