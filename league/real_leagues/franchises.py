"""Identify franchises. A franchise is one club through the years, whatever its names, in real life or a dynasty."""

from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from league.competition.facts import Competition, Entrant
from league.real_leagues.teams import RealTeam, all_teams, team_by_origin


class Franchise(NamedTuple):
    """Holds a real franchise's team from each of its seasons, in any league."""

    seasons: list[RealTeam]  # oldest first

    @property
    def eras(self) -> list[list[RealTeam]]:
        """Return its seasons, grouped into consecutive seasons under the same name."""
        return [list(run) for _, run in groupby(self.seasons, key=attrgetter("name"))]


class Appearance(NamedTuple):
    """Records one of a franchise's teams in a stored competition."""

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
    """Return the key that identifies an entrant's franchise in a dynasty.

    An entrant that continues a franchise has its key, and a real team in its own season has its real franchise's. Any
    other entrant starts a new franchise. That key is made of facts that never change, so a competition can become a
    dynasty's first season without being changed.
    """
    if entrant.franchise:
        return entrant.franchise
    real = team_by_origin(entrant.origin) if competition.year else None
    if real and real.season == competition.year:
        return real.franchise
    return f"{entrant.code}@{competition.seed}.{entrant.id}"


def real_franchise(entrant: Entrant) -> str | None:
    """Return the code of a real team's franchise, or None for a made-up team."""
    real = team_by_origin(entrant.origin)
    return real.franchise if real else None
