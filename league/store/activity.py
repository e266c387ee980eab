"""What a competition's log says of people: who made a game's last roll, and when each of them last played."""

import datetime
from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import Connection, func, or_, select

from league.competition.facts import Game
from league.competition.games.turns import LastRoll
from league.store import log, rows
from league.store.competitions import Stored
from league.store.friends import host
from league.store.models import CHANGES

# For so long after a game has ended at the table, whoever ended it may take that back.
TIME_TO_TAKE_BACK = datetime.timedelta(minutes=10)

_IS_CHANGE = CHANGES.c.kind.in_(("change", "continuation"))
_IS_PLAY = CHANGES.c.action.in_(("roll", "enter-rolls", "score", "enter-scores"))


class Author(NamedTuple):
    """A name under which changes were logged."""

    who: str  # as the league knows them
    actor: str | None  # as stored
    by_host: bool


def last_roll(connection: Connection, stored: Stored, game: Game) -> LastRoll | None:
    """Return a game's last move at the table, or None if it ended long ago or its rolls came from elsewhere."""
    if game.result:
        return move_that_ended(connection, stored, game.number)
    latest = None
    conditions = _IS_CHANGE, CHANGES.c.action == "roll", CHANGES.c.game == game.number
    for row in log.rows_where(connection, stored, *conditions) if game.begun else ():
        latest = latest or log.time_of(row)
        if _rolls_before(row, game.number) == game.begun[:-1]:
            return LastRoll(who=_who(connection, row), time=latest, rolls_before=len(game.begun) - 1)
    return None


def move_that_ended(connection: Connection, stored: Stored, number: int) -> LastRoll | None:
    """Return the move at the table that gave a game its result, while there is time to take it back."""
    since = datetime.datetime.now(datetime.UTC).replace(tzinfo=None) - TIME_TO_TAKE_BACK
    may_touch_it = or_(CHANGES.c.game == number, CHANGES.c.action.is_distinct_from("roll"))
    for row in log.rows_where(connection, stored, CHANGES.c.time > since, may_touch_it):
        if str(number) in row["before"].get("results", {}):
            if row["kind"] in ("undo", "redo") or row["action"] != "roll":
                return None
            rolls_before = len(_rolls_before(row, number))
            return LastRoll(who=_who(connection, row), time=log.time_of(row), rolls_before=rolls_before)
    return None


def _rolls_before(row: rows.Values, number: int) -> tuple[int, ...]:
    was = row["before"].get("results", {}).get(str(number))
    return tuple(map(int, ((was and was["rolls"]) or "").split()))


def _who(connection: Connection, row: rows.Values) -> str | None:
    return log.shown_name(row["actor"], row["by_host"], host.name(connection))


def authors(connection: Connection, stored: Stored) -> list[Author]:
    """Return everyone who has changed a competition, in alphabetical order. The host may have several logins."""
    query = select(CHANGES.c.actor, CHANGES.c.by_host).filter_by(competition_id=stored.key).distinct()
    host_name, found = host.name(connection), []
    for actor, by_host in connection.execute(query):
        if who := log.shown_name(actor and str(actor), by_host, host_name):
            found.append(Author(who=who, actor=actor, by_host=bool(by_host)))
    return sorted(found, key=lambda one: one.who.casefold())


def last_played_by(connection: Connection, stored: Stored) -> dict[str, datetime.datetime]:
    """Return when each person last rolled or entered a game."""
    steps = select(func.max(CHANGES.c.step)).filter_by(competition_id=stored.key).where(_IS_CHANGE, _IS_PLAY)
    with log.reading(stored):
        latest = connection.scalars(steps.group_by(CHANGES.c.actor, CHANGES.c.by_host)).all()
    found: dict[str, datetime.datetime] = {}
    for row in log.rows_where(connection, stored, CHANGES.c.step.in_(latest)):
        if (who := _who(connection, row)) and (time := log.time_of(row)):
            found.setdefault(who, time)
    return found


def last_changed(connection: Connection, stored: Stored, games: Mapping[int, set[int]]) -> dict[int, datetime.datetime]:
    """For each key, when one of its games was last played, by whomever."""
    found: dict[int, datetime.datetime] = {}
    wanted = {key: set(map(str, numbers)) for key, numbers in games.items() if numbers}
    for row in log.rows_where(connection, stored, _IS_CHANGE, CHANGES.c.time.is_not(None)) if wanted else ():
        touched, time = row["before"].get("results", {}), log.time_of(row)
        for key in [key for key, numbers in wanted.items() if not numbers.isdisjoint(touched)]:
            del wanted[key]
            found |= {key: time} if time else {}
        if not wanted:
            break
    return found
