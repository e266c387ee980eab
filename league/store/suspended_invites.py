"""Private links that stopped working without being revoked. Only these, and working links, come back with a backup."""

from collections.abc import Collection

from sqlalchemy import Connection, delete, insert, select

from league.store.damage import any_text, as_damage
from league.store.models import INVITES, SUSPENDED_INVITES


def not_revoked(connection: Connection) -> set[str]:
    """Return the hashes of all links that are working, suspended, or in a row that is damaged."""
    with as_damage(lambda: "The list of private links"), any_text(connection):
        tables = (INVITES, SUSPENDED_INVITES)
        return {str(found) for table in tables for found in connection.scalars(select(table.c.key_hash))}


def remember(connection: Connection, hashes: Collection[str]) -> None:
    """Store as suspended those of these links that are not working now, and no others."""
    connection.execute(delete(SUSPENDED_INVITES))
    if suspended := set(hashes) - not_revoked(connection):
        connection.execute(insert(SUSPENDED_INVITES), [{"key_hash": one} for one in sorted(suspended)])
