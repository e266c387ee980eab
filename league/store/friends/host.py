"""Store the name by which guests know the host. It is the same in every competition."""

from sqlalchemy import Connection, delete, insert, select

from league.competition.display_names import HOST
from league.store import checksums
from league.store.damage import allow_invalid_text, as_damage
from league.store.models import HOST_NAME

_ROW = select(HOST_NAME)


def name(connection: Connection) -> str:
    """Return the name that the host chose, or "Host" if there is none or it is corrupt."""
    with as_damage("the host's name"), allow_invalid_text(connection):
        row = connection.execute(_ROW).first()
    return str(row.name) if row and row.checksum == checksums.of_text(str(row.name)) else HOST


def set_name(connection: Connection, new_name: str) -> None:
    connection.execute(delete(HOST_NAME))
    connection.execute(insert(HOST_NAME).values(name=new_name, checksum=checksums.of_text(new_name)))
