"""Copying a whole database, and asking it about its own health."""

from sqlalchemy import Connection, delete, insert, select

from league.store.models import Base, CounterRow

_ROWS_AT_ONCE = 5_000


def copy_everything(source: Connection, target: Connection) -> None:
    """Row by row, so that a server's league can be kept as a file too."""
    target.execute(delete(CounterRow))
    for table in Base.metadata.sorted_tables:
        found = source.execute(select(table)).mappings()
        while batch := found.fetchmany(_ROWS_AT_ONCE):
            target.execute(insert(table), [dict(row) for row in batch])


def structural_damage(connection: Connection) -> list[str]:
    """What SQLite finds wrong with its file. A server looks after its own."""
    if connection.dialect.name != "sqlite":
        return []
    damage = [str(line) for line in connection.exec_driver_sql("PRAGMA integrity_check").scalars() if line != "ok"]
    orphaned = {row[0] for row in connection.exec_driver_sql("PRAGMA foreign_key_check")}
    return damage + [f"Rows of {table} refer to something that is gone." for table in sorted(orphaned)]
