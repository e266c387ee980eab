"""Look up a real franchise's history, and the stored competitions that it has entered."""

from collections.abc import Iterator

from league.actions.queries.summaries import listing
from league.actions.support.access import Access
from league.competition.naming import find_entrant
from league.errors import errors_for_field
from league.real_leagues.franchises import Appearance, Franchise, franchise_of
from league.reports.views.history.real_franchise import FranchiseHistory
from league.store import competitions
from league.store.heads import ListedCompetition


def franchise_history(access: Access, name: str, team: str) -> FranchiseHistory | None:
    """Return the history of an entrant's franchise, or None for a made-up team."""
    with access.database.reading() as connection, errors_for_field("competition"):
        stored = competitions.read_named(connection, name)
    with errors_for_field("team"):
        franchise = franchise_of(find_entrant(stored.competition.entrants, team))
    if franchise is None:
        return None
    appearances = [one for listed in listing(access).competitions for one in _appearances(franchise, listed)]
    return FranchiseHistory(franchise=franchise, appearances=appearances)


def _appearances(franchise: Franchise, listed: ListedCompetition) -> Iterator[Appearance]:
    if listed.summary is None:
        yield Appearance(competition=listed.name, team=None)
        return
    for team in franchise.seasons:
        if code := listed.real_teams.get(team.origin):
            yield Appearance(competition=listed.name, team=team, won=code == listed.summary["champion"])
