"""An entrant's franchise: the names that it has had, and the stored competitions that it has entered."""

from league.actions.frame import Access
from league.actions.summaries import listing
from league.competition.facts import Entrant
from league.competition.naming import find_entrant
from league.errors import ReadOnlyError, UnsoundError, about
from league.reports.views.franchise import FranchiseHistory
from league.store import competitions, franchises
from league.store.damage import as_damage
from league.store.franchises import Franchise


def franchise_history(access: Access, name: str, team: str) -> FranchiseHistory | None:
    """None for a made-up team, and where the tables lag behind the real seasons and cannot be changed."""
    with access.database.reading() as connection:
        with about("competition"):
            stored = competitions.read_named(connection, name)
        with about("team"):
            entrant = find_entrant(stored.competition.entrants, team)
        if entrant.origin is None:
            return None
        franchise = franchises.franchise_of(connection, entrant)
    try:
        franchise = franchise or _after_an_update(access, entrant)
    except ReadOnlyError:
        return None
    listed = listing(access).competitions
    with access.database.reading() as connection:
        return FranchiseHistory(franchise=franchise, appearances=franchises.appearances(connection, franchise, listed))


def _after_an_update(access: Access, entrant: Entrant) -> Franchise:
    with access.database.writing() as connection, as_damage(lambda: "The list of real teams"):
        franchises.bring_up_to_date(connection)
        franchise = franchises.franchise_of(connection, entrant)
        if franchise is None:
            raise UnsoundError("it cannot be brought up to date")
        return franchise
