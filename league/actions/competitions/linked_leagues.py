"""Find the leagues that exchanged teams with one another before their current seasons."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import NamedTuple

from sqlalchemy import Connection

from league.actions.support.access import Access
from league.competition.facts import Competition
from league.competition.off_season import Link, OffSeason
from league.errors import errors_for_field
from league.store import competitions

_Direction = Callable[[OffSeason], Link | None]
_UP: _Direction = attrgetter("above")
_DOWN: _Direction = attrgetter("below")


class LinkedLeagues(NamedTuple):
    """Holds the current names of the linked leagues that are still stored, from the top league down."""

    above: Sequence[str]
    below: Sequence[str]
    exchanged: int  # the number of teams exchanged in the last off-season


def linked_leagues(access: Access, name: str) -> LinkedLeagues:
    with access.database.reading() as connection, errors_for_field("competition"):
        own = competitions.read_named(connection, name).competition
        return LinkedLeagues(
            above=_chain(connection, own, _UP, _DOWN)[::-1],
            below=_chain(connection, own, _DOWN, _UP),
            exchanged=own.off_season.exchanged if own.off_season else 0,
        )


def _chain(connection: Connection, start: Competition, direction: _Direction, opposite: _Direction) -> list[str]:
    """Return the names of the linked leagues in one direction, nearest first."""
    found, last = [start.name], start
    while (neighbor := _neighbor(connection, last, direction, opposite)) and neighbor.name not in found:
        found.append(neighbor.name)
        last = neighbor
    return found[1:]


def _neighbor(
    connection: Connection, own: Competition, direction: _Direction, opposite: _Direction
) -> Competition | None:
    """Return the league directly above or below, or None.

    Two linked seasons each store the other's seed. If copies share that seed, prefer the one with the recorded name.
    """
    link = direction(own.off_season) if own.off_season else None
    if link is None:
        return None
    same_seed = (
        competitions.read(connection, key).competition for key in competitions.with_seed(connection, link.seed)
    )
    linked_back = [
        one for one in same_seed if one.off_season and (to := opposite(one.off_season)) and to.seed == own.seed
    ]
    return max(linked_back, key=lambda one: one.name == link.name, default=None)
