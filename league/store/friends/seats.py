"""Store who has each live game open, so that every program on the database knows. This creates no revision."""

import time

from sqlalchemy import Connection, bindparam, delete, insert, or_, select, update

from league.competition.games.turns import Seat
from league.store.models import SEATS

# A seat that seems to last longer than this many seconds was taken while the clock was wrong.
_LONGEST_STAY = 3600

_IS_EXPIRED = or_(SEATS.c.expires <= bindparam("now"), SEATS.c.expires - _LONGEST_STAY > bindparam("now"))
_TAKEN = select(SEATS.c.competition_id, *(SEATS.columns[name] for name in Seat._fields)).where(~_IS_EXPIRED)


def taken(connection: Connection) -> dict[int, list[Seat]]:
    """Return the seats that are taken now, by the key of their competition."""
    found: dict[int, list[Seat]] = {}
    for key, *values in connection.execute(_TAKEN, {"now": time.time()}):
        found.setdefault(key, []).append(Seat._make(values))
    return found


def take(connection: Connection, key: int, game: int, who: str, team: int, seconds: float) -> None:
    """Seat someone for `seconds` from now. If they were seated already, their time of arrival stays the same."""
    now = time.time()
    connection.execute(delete(SEATS).where(_IS_EXPIRED), {"now": now})
    place = {"competition_id": key, "game": game, "who": who}
    stay = {"team": team, "expires": now + seconds}
    if not connection.execute(update(SEATS).filter_by(**place).values(stay)).rowcount:
        connection.execute(insert(SEATS).values(**place, **stay, arrived=now))


def give_up(connection: Connection, key: int, game: int, who: str) -> None:
    connection.execute(delete(SEATS).filter_by(competition_id=key, game=game, who=who))
