"""Query a competition's log about people: who made a game's last roll, and when each person last played."""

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

# The person who ended a live game may take back the last move for this long.
TIME_TO_TAKE_BACK = datetime.timedelta(minutes=10)

_IS_CHANGE = CHANGES.c.kind.in_(("change", "continuation"))
_IS_PLAY = CHANGES.c.action.in_(("roll", "enter-rolls", "score", "enter-scores"))


class Author(NamedTuple):
    """Holds a name under which changes were logged."""

    who: str  # the name that is shown to users
    actor: str | None  # as stored
    by_host: bool


def last_roll(connection: Connection, stored: Stored, game: Game) -> LastRoll | None:
    """Return the last move of a live game, or None if it ended long ago or its rolls were not made live."""
    if game.result:
        return move_that_ended(connection, stored, game.number)
    latest = None
    conditions = _IS_CHANGE, CHANGES.c.action == "roll", CHANGES.c.game == game.number
    for row in log.rows_where(connection, stored, *conditions) if game.begun else ():
        latest = latest or log.time_of(row)
        if _rolls_before(row, game.number) == game.begun[:-1]:
            return LastRoll(who=_author_name(connection, row), time=latest, rolls_before=len(game.begun) - 1)
    return None


def move_that_ended(connection: Connection, stored: Stored, number: int) -> LastRoll | None:
    """Return the live move that ended a game, or None if there is none or it is too late to take it back."""
    since = datetime.datetime.now(datetime.UTC).replace(tzinfo=None) - TIME_TO_TAKE_BACK
    may_touch_it = or_(CHANGES.c.game == number, CHANGES.c.action.is_distinct_from("roll"))
    for row in log.rows_where(connection, stored, CHANGES.c.time > since, may_touch_it):
        if str(number) in row["before"].get("results", {}):
            if row["kind"] in ("undo", "redo") or row["action"] != "roll":
                return None
            rolls_before = len(_rolls_before(row, number))
            return LastRoll(who=_author_name(connection, row), time=log.time_of(row), rolls_before=rolls_before)
    return None


def _rolls_before(row: rows.Values, number: int) -> tuple[int, ...]:
    old_result = row["before"].get("results", {}).get(str(number))
    rolls = (old_result and old_result["rolls"]) or ""
    return tuple(map(int, rolls.split()))


def _author_name(connection: Connection, row: rows.Values) -> str | None:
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
    with log.as_log_damage(stored):
        latest = connection.scalars(steps.group_by(CHANGES.c.actor, CHANGES.c.by_host)).all()
    found: dict[str, datetime.datetime] = {}
    for row in log.rows_where(connection, stored, CHANGES.c.step.in_(latest)):
        if (who := _author_name(connection, row)) and (time := log.time_of(row)):
            found.setdefault(who, time)
    return found


def last_changed(connection: Connection, stored: Stored, games: Mapping[int, set[int]]) -> dict[int, datetime.datetime]:
    """Return, for each key of `games`, the last time that anyone changed the result of one of its games."""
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
