"""Cache each season's digest in the database, as text. A stale or corrupt digest counts as missing.

A finished season takes 0.9 s to digest, and 6 ms to read from here.
"""

from collections.abc import Mapping

from sqlalchemy import Connection, delete, insert, select

from league.store import checksums, fingerprints
from league.store.damage import allow_invalid_text
from league.store.heads import Head, heads_of
from league.store.models import DIGESTS


def load(connection: Connection, heads: Mapping[int, Head]) -> dict[int, str]:
    """Return the digests that this version of hmb made at exactly these heads."""
    query = select(DIGESTS.c.competition_id, DIGESTS.c.checksum, DIGESTS.c.digest)
    with allow_invalid_text(connection):
        found = connection.execute(query.where(DIGESTS.c.competition_id.in_(heads))).all()
    return {key: text for key, checksum, text in found if key in heads and checksum == _checksum(heads[key], text)}


def save(connection: Connection, key: int, head: Head, text: str) -> None:
    """Save a digest, unless the competition has changed or been deleted since `head`."""
    if heads_of(connection, [key]).get(key) == head:
        connection.execute(delete(DIGESTS).filter_by(competition_id=key))
        connection.execute(insert(DIGESTS), {"competition_id": key, "checksum": _checksum(head, text), "digest": text})


def _checksum(head: Head, text: str) -> int:
    return checksums.of_row((fingerprints.of_code(), fingerprints.of_seeds(), *head, text))
