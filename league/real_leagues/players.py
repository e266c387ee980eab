"""Give entrants their real players and coaches."""

from league.competition.facts import Entrant
from league.real_leagues.rosters import with_roster_of
from league.real_leagues.teams import team_by_origin


def with_real_players(entrant: Entrant) -> Entrant:
    """Give a real team its own copy of its cards, and its coach. A made-up team is returned as it is."""
    if (real := team_by_origin(entrant.origin)) is None:
        return entrant
    return with_roster_of(entrant, real.season, real.code)
