"""Create engines and transactions, with the locking that makes writers take turns in SQLite and in PostgreSQL."""

import logging
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath

from sqlalchemy import Connection, Engine, NullPool, create_engine

from league import limits
from league.errors import MachineError
from league.store.failures import is_busy
from league.store.location import Location

_WRITERS_LOCK = 0x686D62  # "hmb"
_RETRY_SECONDS = 0.1
_CONNECT_SECONDS = 10
_SQLITE_SETTINGS = (
    "PRAGMA foreign_keys = ON",
    # Unlike FULL, this also syncs the folder, so that a power failure cannot undo a commit.
    "PRAGMA synchronous = EXTRA",
    # A large change then needs an exclusive lock only to commit, where `execute_with_retry` can wait for readers.
    "PRAGMA cache_spill = OFF",
)

# Without a handler, the pool prints a traceback when Ctrl-C or a lost server interrupts the closing of a connection.
logging.getLogger("sqlalchemy.pool").addHandler(logging.NullHandler())


def new_engine(location: Location) -> Engine:
    """Create an engine with pooled connections for a server, or one that opens a file afresh for each use.

    Opening a file is cheap, and it picks up a file that has been replaced.
    """
    if path := location.path:
        return sqlite_engine(lambda: open_file(path))
    # The server converts from its own encoding. Prepared statements are off, since a migration would invalidate them.
    settings = {"connect_timeout": _CONNECT_SECONDS, "client_encoding": "utf8", "prepare_threshold": None}
    try:
        return create_engine(location.url, connect_args=settings, pool_pre_ping=True, max_overflow=-1)
    except ImportError:
        raise MachineError(
            "PostgreSQL needs the psycopg package; install hmb with its [postgres] extra, as docs/safety.md shows."
        ) from None


def sqlite_engine(opener: Callable[[], sqlite3.Connection]) -> Engine:
    return create_engine("sqlite://", creator=opener, poolclass=NullPool)


def sqlite_uri(path: PurePath) -> str:
    """Write an absolute path as a URI. SQLite refuses a host in a URI, so a Windows share goes in the path part."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def open_file(path: Path, *, read_only: bool = False) -> sqlite3.Connection:
    """Open an SQLite file with the driver directly, and apply our settings."""
    address = sqlite_uri(path.absolute()) + ("?mode=ro" if read_only else "")
    # With no isolation level the driver leaves BEGIN to us, and schema changes join the transaction.
    file = sqlite3.connect(address, uri=True, isolation_level=None, timeout=_RETRY_SECONDS)
    try:
        for setting in _SQLITE_SETTINGS:
            execute_with_retry(file, setting)
    except BaseException:
        file.close()
        raise
    return file


def execute_with_retry(file: sqlite3.Connection, statement: str) -> None:
    """Run a statement, retrying until it gets its lock. Each wait is short, since SQLite ignores Ctrl-C."""
    deadline = time.monotonic() + limits.WAIT_SECONDS
    while True:
        try:
            file.execute(statement).fetchall()
            return
        except sqlite3.OperationalError as error:
            if not is_busy(error) or time.monotonic() > deadline:
                raise
        except UnicodeDecodeError:
            # SQLite's error message quotes a damaged schema, and the driver cannot decode the message.
            raise sqlite3.OperationalError("malformed database schema") from None


def file_of(connection: Connection) -> sqlite3.Connection | None:
    """Return the driver's own connection if the database is an SQLite file, or None for a server."""
    driver = connection.connection.driver_connection
    return driver if isinstance(driver, sqlite3.Connection) else None


@contextmanager
def transaction(connection: Connection, *, writing: bool) -> Iterator[None]:
    """Run the block in a transaction. A writer excludes other writers, and a reader sees a consistent snapshot."""
    connection.rollback()
    file = file_of(connection)
    with connection.begin():
        if file:
            execute_with_retry(file, "BEGIN IMMEDIATE" if writing else "BEGIN")
            execute_with_retry(file, "PRAGMA schema_version")  # a reader takes its lock at its first read
        elif writing:
            # Under any stricter isolation, a writer would see the database as it was before its wait for the lock.
            connection.exec_driver_sql(
                "SET TRANSACTION ISOLATION LEVEL READ COMMITTED; "
                f"SET LOCAL lock_timeout = {int(limits.WAIT_SECONDS * 1000)}; "
                f"SELECT pg_advisory_xact_lock({_WRITERS_LOCK})"
            )
        else:
            connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        yield
        if file:
            execute_with_retry(file, "COMMIT")
