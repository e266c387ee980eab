"""Store private links. They are outside every competition's log and export, so no undo or restore brings one back."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from sqlalchemy import Connection, Select, bindparam, delete, insert, select

from league.store import checksums
from league.store.damage import allow_invalid_text, as_damage
from league.store.models import INVITES

Role = Literal["watcher", "owner", "commissioner"]


class Invite(NamedTuple):
    key_hash: str
    competition_id: int  # the first season for which the link is valid
    who: str
    role: Role
    team: int | None  # the entrant that they play in that season; a commissioner may have one
    made: str  # when, in ISO 8601 and UTC


_ALL = select(*(INVITES.columns[name] for name in Invite._fields), INVITES.c.checksum)
_BY_HASH = _ALL.where(INVITES.c.key_hash.in_(bindparam("hashes", expanding=True)))


def load_all(connection: Connection) -> list[Invite]:
    return _read_intact(connection, _ALL, {})


def with_hashes(connection: Connection, hashes: Collection[str]) -> list[Invite]:
    return _read_intact(connection, _BY_HASH, {"hashes": list(hashes)})


def checksum(connection: Connection) -> int:
    """Return a number that changes whenever a link is added or removed."""
    return checksums.of_row(sorted(map(str, connection.scalars(select(INVITES.c.checksum)))))


def add(connection: Connection, invite: Invite) -> None:
    connection.execute(insert(INVITES), invite._asdict() | {"checksum": checksums.of_row(invite)})


def remove(connection: Connection, invite: Invite) -> None:
    connection.execute(delete(INVITES).filter_by(key_hash=invite.key_hash))


def remove_all(connection: Connection) -> None:
    connection.execute(delete(INVITES))


def _read_intact(
    connection: Connection, query: Select[*tuple[object, ...]], values: dict[str, list[str]]
) -> list[Invite]:
    """Return the links whose checksums match. A corrupt row could give its holder another role, team or competition."""
    with as_damage("the list of private links"), allow_invalid_text(connection):
        rows = connection.execute(query, values).all()
    return [Invite._make(own) for *own, checksum in rows if checksums.of_row(own) == checksum]
