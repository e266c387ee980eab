"""Calling it damage when what was read makes no sense."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from engine.errors import InputError
from league.errors import DamageError, UnsoundError
from league.store.connections import file_of
from league.store.failures import is_damage

NONSENSE = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError, InputError)


@contextmanager
def as_damage(what: Callable[[], str]) -> Iterator[None]:
    """`what` names the thing that is being read, and is asked only if it is damaged."""
    try:
        yield
    except (*NONSENSE, DBAPIError) as error:
        if isinstance(error, DBAPIError) and not is_damage(error):
            raise
        cause = str(error) if isinstance(error, UnsoundError) else "part of it cannot be read"
        raise DamageError.of(what(), cause) from error


@contextmanager
def any_text(connection: Connection) -> Iterator[None]:
    """For a query over all competitions, which one's garbled text must not stop."""
    file = file_of(connection)
    if file:
        file.text_factory = lambda text: text.decode(errors="replace")
    try:
        yield
    finally:
        if file:
            file.text_factory = str


def standing_in(copy: Connection, damage: DamageError) -> Connection:
    """Mark a repaired copy that is read in place of a damaged file."""
    return copy.execution_options(damage_behind=damage)


def damage_behind(connection: Connection) -> DamageError | None:
    damage: DamageError | None = connection.get_execution_options().get("damage_behind")
    return damage


def structural_faults(connection: Connection, table: str | None = None) -> list[str]:
    """What SQLite finds wrong with its file, or with one table. A server looks after its own."""
    if not file_of(connection):
        return []
    if damage_behind(connection):
        return ["its description of its tables is garbled"]
    try:
        with any_text(connection):
            lines = connection.exec_driver_sql(f"PRAGMA integrity_check({table or 10})").scalars().all()
    except DBAPIError as error:
        if not is_damage(error):
            raise
        return ["its structure cannot be read"]
    return [line.splitlines()[-1] for line in lines if line != "ok"]


def check_structure(connection: Connection, what: str, table: str | None = None) -> None:
    """For when something is not as expected, and damage is one of the possible reasons."""
    if faults := structural_faults(connection, table):
        raise DamageError.of(what, faults[0])


def orphans(connection: Connection) -> list[str]:
    """The table of each row that refers to something that is gone."""
    if not file_of(connection):
        return []
    with any_text(connection):
        return list(connection.exec_driver_sql("PRAGMA foreign_key_check").scalars())
