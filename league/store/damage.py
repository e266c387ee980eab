"""Detect corrupt data in the database, and report it as damage."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from engine.errors import InputError
from league.errors import DamageError, InvalidFactsError
from league.store.connections import file_of
from league.store.failures import is_damage

# The errors that corrupt values can cause in the code that reads them.
CORRUPT_DATA_ERRORS = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError, InputError)


@contextmanager
def as_damage(part: str | None = None) -> Iterator[None]:
    """Turn any error that corrupt data causes into a DamageError. `part` names what is being read."""
    try:
        yield
    except (*CORRUPT_DATA_ERRORS, DBAPIError) as error:
        if isinstance(error, DBAPIError) and not is_damage(error):
            raise
        cause = str(error) if isinstance(error, InvalidFactsError) else "part of it cannot be read"
        raise DamageError.of(cause, part=part) from error


@contextmanager
def allow_invalid_text(connection: Connection) -> Iterator[None]:
    """Tolerate text that is not valid UTF-8 in the block, so that one corrupt row does not stop a query over many."""
    file = file_of(connection)
    if not file:
        yield
        return
    usual, file.text_factory = file.text_factory, lambda text: text.decode(errors="replace")
    try:
        yield
    finally:
        file.text_factory = usual


def mark_as_repaired_copy(copy: Connection, damage: DamageError) -> Connection:
    """Mark a connection as a repaired copy that is read in place of a damaged file."""
    return copy.execution_options(original_damage=damage)


def original_damage(connection: Connection) -> DamageError | None:
    """Return the original file's damage if this connection is a repaired copy, or else None."""
    damage: DamageError | None = connection.get_execution_options().get("original_damage")
    return damage


def structural_faults(connection: Connection, table: str | None = None) -> list[str]:
    """Return the faults that SQLite's integrity check finds in the file or in one table. A server is not checked."""
    if not file_of(connection):
        return []
    if original_damage(connection):
        return ["its list of tables cannot be read"]
    try:
        with allow_invalid_text(connection):
            lines = connection.exec_driver_sql(f"PRAGMA integrity_check({table or 10})").scalars().all()
    except DBAPIError as error:
        if not is_damage(error):
            raise
        return ["its structure cannot be read"]
    return [line.splitlines()[-1] for line in lines if line != "ok"]


def check_structure(connection: Connection, label: str, table: str | None = None) -> None:
    """Raise a DamageError if SQLite finds a fault in the file that is called `label`, or in one of its tables."""
    if faults := structural_faults(connection, table):
        raise DamageError.of(faults[0], file=label)


def orphans(connection: Connection) -> list[str]:
    """Return the table name of each row whose foreign key refers to a missing row. A server is not checked."""
    if not file_of(connection):
        return []
    with allow_invalid_text(connection):
        return list(connection.exec_driver_sql("PRAGMA foreign_key_check").scalars())
