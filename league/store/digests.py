"""The kept digest of each season, as text. It only saves time: one that is stale or garbled counts as missing."""

from collections.abc import Mapping

from sqlalchemy import Connection, delete, insert, select

from league.store import checksums
from league.store.damage import any_text
from league.store.heads import Head, heads_of
from league.store.models import DIGESTS

# Raise this when a digest's shape or reckoning changes: those kept by earlier versions are then worked out anew.
_EDITION = 6


def kept(connection: Connection, heads: Mapping[int, Head]) -> dict[int, str]:
    """Those that were made at these very heads."""
    query = select(DIGESTS.c.competition_id, DIGESTS.c.checksum, DIGESTS.c.digest)
    with any_text(connection):
        found = connection.execute(query.where(DIGESTS.c.competition_id.in_(heads))).all()
    return {key: text for key, checksum, text in found if key in heads and checksum == _checksum(heads[key], text)}


def keep(connection: Connection, key: int, head: Head, text: str) -> None:
    """Unless the competition has changed or gone since."""
    if heads_of(connection, [key]).get(key) == head:
        connection.execute(delete(DIGESTS).filter_by(competition_id=key))
        connection.execute(insert(DIGESTS), {"competition_id": key, "checksum": _checksum(head, text), "digest": text})


def _checksum(head: Head, text: str) -> int:
    return checksums.of_row((_EDITION, *head, text))
