"""Store offers of trades. They are outside every log and export, and making or declining one creates no revision."""

import json
from collections.abc import Collection

from sqlalchemy import Connection, bindparam, delete, func, insert, select

from league.competition.offers import Offer, OfferedPlayer
from league.store import checksums
from league.store.damage import allow_invalid_text, as_damage
from league.store.models import OFFERS

_OF_COMPETITION = (
    select(*(OFFERS.columns[name] for name in Offer._fields), OFFERS.c.checksum)
    .filter_by(competition_id=bindparam("key"))
    .order_by(OFFERS.c.number.desc())
)


def load(connection: Connection, key: int) -> list[Offer]:
    """Return a competition's offers, newest first. A corrupt row is left out, since nobody agreed to what it says."""
    with as_damage("the list of offers"), allow_invalid_text(connection):
        rows = connection.execute(_OF_COMPETITION, {"key": key}).all()
    intact = (own for *own, checksum in rows if checksums.of_row([key, *own]) == checksum)
    return [
        Offer(sender, receiver, _unpack(gives), _unpack(gets), *rest) for sender, receiver, gives, gets, *rest in intact
    ]


def next_number(connection: Connection, key: int) -> int:
    return 1 + (connection.scalar(select(func.max(OFFERS.c.number)).filter_by(competition_id=key)) or 0)


def save(connection: Connection, key: int, offer: Offer) -> None:
    """Store an offer, in place of any that has its number."""
    remove(connection, key, [offer.number])
    values = offer._asdict() | {"gives": json.dumps(offer.gives), "gets": json.dumps(offer.gets)}
    checksum = checksums.of_row([key, *values.values()])
    connection.execute(insert(OFFERS), values | {"competition_id": key, "checksum": checksum})


def remove(connection: Connection, key: int, numbers: Collection[int]) -> None:
    connection.execute(delete(OFFERS).filter_by(competition_id=key).where(OFFERS.c.number.in_(numbers)))


def remove_waiting(connection: Connection) -> None:
    """Remove the unanswered offers from a copy of a backup, since they may have been withdrawn after it was made."""
    connection.execute(delete(OFFERS).filter_by(status="waiting"))


def _unpack(text: str) -> tuple[OfferedPlayer, ...]:
    return tuple(map(OfferedPlayer._make, json.loads(text)))
