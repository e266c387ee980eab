"""Store the settings that a shared server needs from one run to the next."""

import secrets

from sqlalchemy import Connection, delete, insert, select

from league.store.damage import allow_invalid_text, as_damage
from league.store.models import SHARED_SERVER


def address(connection: Connection) -> str | None:
    """Return the address at which guests reached the server when it last ran."""
    with allow_invalid_text(connection):
        return connection.execute(select(SHARED_SERVER.c.address)).scalar()


def start(connection: Connection, new_address: str) -> str:
    """Save the server's address, and return the secret that signs its forms.

    The secret does not let anyone in, so it is safe for a backup to hold it.
    """
    with allow_invalid_text(connection):
        secret = str(connection.execute(select(SHARED_SERVER.c.secret)).scalar() or secrets.token_hex(32))
    connection.execute(delete(SHARED_SERVER))
    connection.execute(insert(SHARED_SERVER).values(secret=secret, address=new_address))
    return secret


def copy(source: Connection, target: Connection) -> None:
    with as_damage("the shared server's address"), allow_invalid_text(source):
        row = source.execute(select(SHARED_SERVER)).first()
    if row:
        target.execute(insert(SHARED_SERVER).values(secret=str(row.secret), address=str(row.address)))
