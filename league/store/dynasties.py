"""Record which competitions are the seasons of each dynasty. This is outside the log, so undo cannot affect it."""

import secrets
from typing import Any, NamedTuple

from sqlalchemy import Connection, insert, select

from league.errors import InvalidFactsError
from league.store import checksums
from league.store.damage import allow_invalid_text, as_damage
from league.store.models import DYNASTY_SEASONS
from league.store.names import names

_LARGEST_ID = 2**31 - 1
_ROWS = select(*DYNASTY_SEASONS.c["competition_id", "dynasty", "number", "checksum"])


class Member(NamedTuple):
    """Holds one season's place in a dynasty."""

    key: int  # of its competition
    dynasty: int
    number: int  # from 1; a deleted season leaves a gap


def members(connection: Connection) -> list[Member]:
    """Return the seasons of every dynasty, after verifying their checksums."""
    with as_damage("the list of dynasties"):
        return _verify(unverified_rows(connection))


def seasons_with(connection: Connection, key: int) -> list[Member]:
    """Return the seasons of a competition's dynasty, in order. One with no dynasty is the only season of dynasty 0."""
    with as_damage("the list of dynasties"):
        rows = unverified_rows(connection)
        # Also match a row whose checksum fits this key, in case the stored key is corrupt.
        own = [one for one, checksum in rows if one.key == key or checksum == checksums.of_row(one._replace(key=key))]
        if not own:
            return [Member(key=key, dynasty=0, number=1)]
        return sorted((one for one in _verify(rows) if one.dynasty == own[0].dynasty), key=lambda one: one.number)


def later_names(connection: Connection, key: int) -> list[str]:
    """Return the names of the seasons that follow this one in its dynasty."""
    keys = [member.key for member in seasons_with(connection, key)]
    later = keys[keys.index(key) + 1 :]
    return list(map(names(connection).__getitem__, later)) if later else []


def start_dynasty(connection: Connection, key: int, number: int = 1) -> Member:
    """Make a competition the first season of a new dynasty."""
    return add(connection, Member(key=key, dynasty=unused_id(connection), number=number))


def unused_id(connection: Connection) -> int:
    """Choose an id for a dynasty. It is random, so that a deleted season that comes back cannot join a newer one."""
    taken = {member.dynasty for member in members(connection)}
    while (dynasty := 1 + secrets.randbelow(_LARGEST_ID)) in taken:
        pass
    return dynasty


def add_next_season(connection: Connection, last: Member, key: int, number: int | None = None) -> Member:
    """Make a competition the season after `last`. If `last` is in no dynasty, start one."""
    dynasty = last.dynasty or start_dynasty(connection, last.key).dynasty
    return add(connection, Member(key=key, dynasty=dynasty, number=number or last.number + 1))


def add(connection: Connection, member: Member) -> Member:
    values = {"competition_id": member.key, "dynasty": member.dynasty, "number": member.number}
    connection.execute(insert(DYNASTY_SEASONS), values | {"checksum": checksums.of_row(member)})
    return member


def unverified_rows(connection: Connection) -> list[tuple[Member, Any]]:
    """Return every season's place with the checksum that is stored beside it."""
    with allow_invalid_text(connection):
        rows = connection.execute(_ROWS).all()
    return [(Member(key=key, dynasty=dynasty, number=number), checksum) for key, dynasty, number, checksum in rows]


def _verify(rows: list[tuple[Member, Any]]) -> list[Member]:
    """Verify the rows of all dynasties and return their seasons. A corrupt row could belong to any dynasty."""
    if any(checksums.of_row(member) != checksum for member, checksum in rows):
        raise InvalidFactsError("a season's place is not as it was written")
    return [member for member, _ in rows]
