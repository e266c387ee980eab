"""Store the private links that stopped working without being revoked.

Going back to a backup restores only these links and the ones that still work.
"""

from collections.abc import Mapping

from sqlalchemy import Connection, delete, insert, select

from league.competition.display_names import is_same_name
from league.store.damage import allow_invalid_text, as_damage
from league.store.models import INVITES, SUSPENDED_INVITES


def not_revoked(connection: Connection) -> dict[str, str]:
    """Return the name on each link that is working, suspended, or in a row that is damaged, by the link's hash."""
    with as_damage("the list of private links"), allow_invalid_text(connection):
        queries = (select(table.c.key_hash, table.c.who) for table in (INVITES, SUSPENDED_INVITES))
        return {str(key_hash): str(who) for query in queries for key_hash, who in connection.execute(query)}


def suspend_missing(connection: Connection, links: Mapping[str, str]) -> None:
    """Replace the list of suspended links with those in `links` that do not work now."""
    connection.execute(delete(SUSPENDED_INVITES))
    if suspended := sorted(links.keys() - not_revoked(connection).keys()):
        connection.execute(insert(SUSPENDED_INVITES), [{"key_hash": one, "who": links[one]} for one in suspended])


def revoke(connection: Connection, who: str) -> bool:
    """Permanently revoke this person's suspended links, and return whether there were any."""
    found = connection.execute(select(SUSPENDED_INVITES.c.key_hash, SUSPENDED_INVITES.c.who))
    hashes = [key_hash for key_hash, name in found if is_same_name(name, who)]
    connection.execute(delete(SUSPENDED_INVITES).where(SUSPENDED_INVITES.c.key_hash.in_(hashes)))
    return bool(hashes)
