"""Saying what stays as it was when an earlier season of a dynasty changes."""

from contextlib import suppress

from sqlalchemy import Connection

from league.competition.situation import Situation
from league.errors import DamageError
from league.notices import Notice, notice
from league.store import dynasties
from league.text import a_few


def after_a_change(connection: Connection, key: int, before: Situation, after: Situation) -> list[Notice]:
    """Only a finished season is followed by another, so a change to one in mid-course asks nothing of the store."""
    old, new = before.competition, after.competition
    if before.champion is None and after.champion is None:
        return []
    if (old.results, old.entrants, old.settlements) == (new.results, new.entrants, new.settlements):
        return []
    return what_stays(connection, key, "The history follows this change")


def what_stays(connection: Connection, key: int, history: str) -> list[Notice]:
    with suppress(DamageError):  # which is no reason to refuse the change
        if later := dynasties.later_names(connection, key):
            stays = "stay as they were, with their" if later[1:] else "stays as it was, with its"
            return [notice("later seasons", f"{history}; {a_few(later, 4)} {stays} teams, ratings and results.")]
    return []
