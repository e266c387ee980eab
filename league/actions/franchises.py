"""An entrant's franchise: the names that it has had, and the stored competitions that it has entered."""

from contextlib import suppress

from sqlalchemy import Connection

from league.actions.frame import Access
from league.competition.facts import Entrant
from league.competition.naming import find_entrant
from league.errors import MachineError, about
from league.reports.views.franchise import Appearance, FranchiseHistory
from league.store import competitions, franchises, heads
from league.store.damage import as_damage


def franchise_history(access: Access, name: str, team: str) -> FranchiseHistory | None:
    """None for a made-up team, and where the tables lag behind the real seasons and cannot be changed."""
    with access.database.reading() as connection:
        with about("competition"):
            stored = competitions.read(connection, competitions.find(connection, name))
        with about("team"):
            entrant = find_entrant(stored.competition.entrants, team)
        if entrant.origin is None:
            return None
        if not franchises.outdated(connection, entrant):
            return _history(connection, entrant)
    with suppress(MachineError), access.database.writing() as connection:
        franchises.bring_up_to_date(connection)
        return _history(connection, entrant)
    return None


def _history(connection: Connection, entrant: Entrant) -> FranchiseHistory | None:
    with as_damage(lambda: "The list of franchises"):
        franchise = franchises.franchise_of(connection, entrant)
        if franchise is None:
            return None
        listed = {one.key: one for one in heads.summaries(connection)}
        appearances = []
        for entry in franchises.entries(connection, franchise):
            summary = listed[entry.competition].summary or {}
            won = summary.get("champion") == entry.code
            appearances.append(Appearance(competition=listed[entry.competition].name, season=entry.season, won=won))
    return FranchiseHistory(franchise=franchise, appearances=appearances)
