"""What a shared server keeps from one run to the next."""

import secrets

from sqlalchemy import Connection, delete, insert, select

from league.store.damage import any_text, as_damage
from league.store.models import SHARED_SERVER


def address(connection: Connection) -> str | None:
    """Where guests reached it when it last ran."""
    with any_text(connection):
        return connection.execute(select(SHARED_SERVER.c.address)).scalar()


def start(connection: Connection, new_address: str) -> str:
    """Gives the secret that signs its forms. That admits nobody, so a backup may hold it."""
    with any_text(connection):
        secret = str(connection.execute(select(SHARED_SERVER.c.secret)).scalar() or secrets.token_hex(32))
    connection.execute(delete(SHARED_SERVER))
    connection.execute(insert(SHARED_SERVER).values(secret=secret, address=new_address))
    return secret


def copy(source: Connection, target: Connection) -> None:
    with as_damage("the shared server's address"), any_text(source):
        row = source.execute(select(SHARED_SERVER)).first()
    if row:
        target.execute(insert(SHARED_SERVER).values(secret=str(row.secret), address=str(row.address)))
