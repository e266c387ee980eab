"""A franchise is one club through the years, whatever its names: in real life, and in a dynasty."""

from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from league.competition.facts import Competition, Entrant
from league.real_leagues.teams import RealTeam, all_teams, team_by_origin


class Franchise(NamedTuple):
    """This is a real franchise, with its team of every season in any league."""

    seasons: list[RealTeam]  # oldest first

    @property
    def eras(self) -> list[list[RealTeam]]:
        """Return its seasons, grouped into runs under one name."""
        return [list(run) for _, run in groupby(self.seasons, key=attrgetter("name"))]


class Appearance(NamedTuple):
    """This is one of a franchise's teams in a stored competition."""

    competition: str
    team: RealTeam | None  # None if the competition is damaged, so that its teams are not known
    won: bool = False


def franchise_of(entrant: Entrant) -> Franchise | None:
    """Return a real team's franchise, or None for a made-up team."""
    code = real_franchise(entrant)
    if code is None:
        return None
    return Franchise(sorted((team for team in all_teams() if team.franchise == code), key=attrgetter("season")))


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
