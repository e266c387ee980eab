"""Copy a database, or one of its competitions, exactly as it is stored."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, Table, delete, func, insert, select

from league.competition.naming import name_key
from league.store import checksums, failures, heads
from league.store.cache import Stored
from league.store.connections import file_of, open_file
from league.store.database import Database
from league.store.friends import draft_queues
from league.store.location import parse_location
from league.store.models import COMPETITIONS, DIGESTS, DRAFT_QUEUES, DYNASTY_SEASONS, INVITES, OFFERS, SCHEMA, SEATS
from league.store.names import check_name_is_free, find
from league.store.rows import Values

_ROWS_AT_ONCE = 5_000
# These are left out of a competition's copy, since its checksums do not cover them.
_OUTSIDE_THE_CHECKSUMS = (DIGESTS, DRAFT_QUEUES, DYNASTY_SEASONS, INVITES, OFFERS, SEATS)
_TABLES_OF_A_COMPETITION = [
    table for table in SCHEMA.sorted_tables if "competition_id" in table.columns and table not in _OUTSIDE_THE_CHECKSUMS
]


def copy_to_file(source: Connection, path: Path, label: str) -> None:
    """Copy a database into an empty file: page by page from another file, or row by row from a server."""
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
        raise failures.to_hmb_error(error, parse_location(path)._replace(label=label)) from None


def replace_rows(source: Connection, target: Connection) -> None:
    """Replace every row of `target` with the rows of `source`."""
    for table in reversed(SCHEMA.sorted_tables):
        target.execute(delete(table))
    for table in SCHEMA.sorted_tables:
        _copy(source, target, table)
        if not file_of(target) and (key := table.autoincrement_column) is not None:
            # SQLite derives the next id from the rows, but PostgreSQL's sequence must be set.
            sequence = func.pg_get_serial_sequence(table.name, key.name)
            target.execute(select(func.setval(sequence, func.max(key))))


def copy_competition(source: Connection, target: Connection, key: int) -> None:
    """Copy a competition with its log, under the same key and name."""
    _copy(source, target, COMPETITIONS, only={"id": key})
    for table in _TABLES_OF_A_COMPETITION:
        _copy(source, target, table, only={"competition_id": key})


def add_competition(source: Connection, target: Connection, stored: Stored, name: str) -> int:
    """Copy a competition with its log into a database that has others, under this name. Return its key there."""
    check_name_is_free(target, name)
    row = dict(source.execute(select(COMPETITIONS).filter_by(id=stored.key)).mappings().one())
    del row["id"]
    target.execute(insert(COMPETITIONS), row | {"name": name, "name_key": name_key(name)})
    key = find(target, name)
    for table in _TABLES_OF_A_COMPETITION:
        _copy(source, target, table, only={"competition_id": stored.key}, changed={"competition_id": key})
    draft_queues.copy(source, target, stored.key, key)
    # The new name is not logged as a change, since an undo would lead back to a name that is taken.
    renaming = checksums.of_columns({"name": row["name"]}) ^ checksums.of_columns({"name": name})
    heads.write(target, key, stored.head._replace(checksum=stored.head.checksum ^ renaming), None, ())
    return key


def _copy(
    source: Connection, target: Connection, table: Table, only: Values | None = None, changed: Values | None = None
) -> None:
    found = source.execute(select(table).filter_by(**only or {})).mappings()
    while batch := found.fetchmany(_ROWS_AT_ONCE):
        target.execute(insert(table), [dict(row) | (changed or {}) for row in batch])
