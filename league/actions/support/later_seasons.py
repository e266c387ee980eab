"""Tell the user that a dynasty's later seasons stay as they are when an earlier season changes."""

from contextlib import suppress

from sqlalchemy import Connection

from league.competition.situation import Situation
from league.errors import DamageError
from league.notices import Notice, notice
from league.store import dynasties
from league.text import join_few


def change_notices(connection: Connection, key: int, before: Situation, after: Situation) -> list[Notice]:
    """Return a notice if a change to a finished season leaves later seasons as they were.

    Only a finished season can have later ones, so a change to an unfinished season needs no query.
    """
    old, new = before.competition, after.competition
    if before.champion is None and after.champion is None:
        return []
    if (old.results, old.entrants, old.settlements) == (new.results, new.entrants, new.settlements):
        return []
    return later_season_notices(connection, key, "The history follows this change")


def later_season_notices(connection: Connection, key: int, opening: str) -> list[Notice]:
    """Return a notice that names a season's later seasons, if it has any. `opening` begins the sentence."""
    with suppress(DamageError):  # a notice is not worth refusing the change for
        if later := dynasties.later_names(connection, key):
            stays = "stay as they were, with their" if later[1:] else "stays as it was, with its"
            return [notice("later seasons", f"{opening}; {join_few(later, 4)} {stays} teams, ratings and results.")]
    return []
