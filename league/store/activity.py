"""What a competition's log says of people: who made a game's last roll, and when each of them last played."""

import datetime
from collections.abc import Mapping

from sqlalchemy import Connection, func, or_, select

from league.competition.facts import Game
from league.competition.turns import LastRoll
from league.store import log
from league.store.competitions import Stored
from league.store.models import CHANGES

# How the log's descriptions begin where someone played a game.
ROLLING, ROLLS_OF, SCORING, ENTERING = "rolling game ", "the rolls of game ", "scoring game ", "entering "

_IS_DEED = CHANGES.c.kind.in_(("change", "continuation"))
_IS_PLAY = or_(*(CHANGES.c.description.startswith(one) for one in (ROLLING, ROLLS_OF, SCORING, ENTERING)))


def last_roll(connection: Connection, stored: Stored, game: Game) -> LastRoll | None:
    """Of a game under way. None if its rolls came with a restored file."""
    latest, earlier_rolls = None, " ".join(map(str, game.begun[:-1]))
    conditions = _IS_DEED, CHANGES.c.description == f"{ROLLING}{game.number}"
    for row in log.rows_where(connection, stored, *conditions) if game.begun else ():
        latest = latest or log.time_of(row)
        was = row["before"].get("results", {}).get(str(game.number))
        if ((was and was["rolls"]) or "") == earlier_rolls:
            return LastRoll(who=row["actor"], time=latest)
    return None


def actors(connection: Connection, stored: Stored) -> list[str]:
    query = select(CHANGES.c.actor).filter_by(competition_id=stored.key).distinct()
    return sorted((str(actor) for actor in connection.scalars(query) if actor), key=str.casefold)


def last_played_by(connection: Connection, stored: Stored) -> dict[str, datetime.datetime]:
    """When each person last rolled or entered a game."""
    steps = select(func.max(CHANGES.c.step)).filter_by(competition_id=stored.key).where(_IS_DEED, _IS_PLAY)
    with log.reading(stored):
        latest = connection.scalars(steps.group_by(CHANGES.c.actor)).all()
    rows = log.rows_where(connection, stored, CHANGES.c.step.in_(latest))
    return {row["actor"]: time for row in rows if row["actor"] and (time := log.time_of(row))}


def last_changed(connection: Connection, stored: Stored, games: Mapping[int, set[int]]) -> dict[int, datetime.datetime]:
    """For each key, when one of its games was last played, by whomever."""
    found: dict[int, datetime.datetime] = {}
    wanted = {key: set(map(str, numbers)) for key, numbers in games.items() if numbers}
    for row in log.rows_where(connection, stored, _IS_DEED, CHANGES.c.time.is_not(None)) if wanted else ():
        touched, time = row["before"].get("results", {}), log.time_of(row)
        for key in [key for key, numbers in wanted.items() if not numbers.isdisjoint(touched)]:
            del wanted[key]
            found |= {key: time} if time else {}
        if not wanted:
            break
    return found
