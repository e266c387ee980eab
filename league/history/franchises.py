"""What makes an entrant the same club from one season of a dynasty to the next."""

from league.competition.facts import Competition, Entrant
from league.history.teams import team_by_origin


def franchise_key(competition: Competition, entrant: Entrant) -> str:
    """A real team in its own season is its real franchise. Any other founds one, unless it carries one on.

    The key of a founder rests on what never changes, so a competition needs no change to become a first season.
    """
    if entrant.franchise:
        return entrant.franchise
    real = team_by_origin(entrant.origin) if competition.year else None
    return (
        real.franchise
        if real and real.season == competition.year
        else f"{entrant.code}@{competition.seed}.{entrant.id}"
    )


def real_franchise(entrant: Entrant) -> str | None:
    real = team_by_origin(entrant.origin)
    return real.franchise if real else None
