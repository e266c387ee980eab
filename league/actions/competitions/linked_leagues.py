"""The leagues that exchanged teams with one another before their present seasons."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import NamedTuple

from sqlalchemy import Connection

from league.actions.support.access import Access
from league.competition.facts import Competition
from league.competition.off_season import Link, OffSeason
from league.errors import about
from league.store import competitions

_Way = Callable[[OffSeason], Link | None]
_UP: _Way = attrgetter("above")
_DOWN: _Way = attrgetter("below")


class Linked(NamedTuple):
    """By their present names, from the top down, as far as they are still stored."""

    above: Sequence[str]
    below: Sequence[str]
    exchanged: int  # teams, last time


def linked_leagues(access: Access, name: str) -> Linked:
    with access.database.reading() as connection, about("competition"):
        own = competitions.read_named(connection, name).competition
        return Linked(
            above=_chain(connection, own, _UP, _DOWN)[::-1],
            below=_chain(connection, own, _DOWN, _UP),
            exchanged=own.off_season.exchanged if own.off_season else 0,
        )


def _chain(connection: Connection, start: Competition, way: _Way, back: _Way) -> list[str]:
    """The nearest first."""
    found, last = [start.name], start
    while (neighbour := _neighbour(connection, last, way, back)) and neighbour.name not in found:
        found.append(neighbour.name)
        last = neighbour
    return found[1:]


def _neighbour(connection: Connection, own: Competition, way: _Way, back: _Way) -> Competition | None:
    """Each of two linked seasons holds the other's seed. Of copies, the one that still has the name is meant."""
    link = way(own.off_season) if own.off_season else None
    if link is None:
        return None
    seeded = (competitions.read(connection, key).competition for key in competitions.with_seed(connection, link.seed))
    fitting = [one for one in seeded if one.off_season and (to := back(one.off_season)) and to.seed == own.seed]
    return max(fitting, key=lambda one: one.name == link.name, default=None)
