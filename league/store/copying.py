"""Copying a database, or one competition of it, exactly as it is stored."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, Table, delete, func, insert, select

from league.store import failures
from league.store.connections import file_of, open_file
from league.store.database import Database
from league.store.location import parse_location
from league.store.models import COMPETITIONS, DIGESTS, DYNASTY_SEASONS, INVITES, SCHEMA

_ROWS_AT_ONCE = 5_000


def copy_to_file(source: Connection, path: Path, label: str) -> None:
    """Into an empty file: page by page from another file, and row by row from a server."""
    file = file_of(source)
    if not file:
        with Database(path.absolute(), label=label).writing(create=True) as target:
            replace_rows(source, target)
        return
    try:
        with closing(open_file(path)) as copy:
            file.backup(copy)
    except sqlite3.Error as error:
        if failures.is_damage(error):
            raise
        raise failures.explained(error, parse_location(path)._replace(label=label)) from None


def replace_rows(source: Connection, target: Connection) -> None:
    for table in reversed(SCHEMA.sorted_tables):
        target.execute(delete(table))
    for table in SCHEMA.sorted_tables:
        _copy(source, target, table)
        if not file_of(target) and (key := table.autoincrement_column) is not None:
            # A server's next id does not follow from the rows, as a file's does.
            sequence = func.pg_get_serial_sequence(table.name, key.name)
            target.execute(select(func.setval(sequence, func.max(key))))


def copy_competition(source: Connection, target: Connection, key: int) -> None:
    """Without its digest, its links and its place in a dynasty, for which its own checksums do not vouch."""
    for table in SCHEMA.sorted_tables:
        column = "id" if table is COMPETITIONS else "competition_id"
        if column in table.columns and table not in (DIGESTS, DYNASTY_SEASONS, INVITES):
            _copy(source, target, table, **{column: key})


def _copy(source: Connection, target: Connection, table: Table, **only: int) -> None:
    found = source.execute(select(table).filter_by(**only)).mappings()
    while batch := found.fetchmany(_ROWS_AT_ONCE):
        target.execute(insert(table), [dict(row) for row in batch])
