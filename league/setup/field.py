"""Tournament fields picked from history, so that nobody has to type 64 names."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from engine.errors import Field
from league import limits
from league.competition.naming import choices
from league.errors import OptionError, UnknownTeamError, about
from league.history.seasons import real_seasons
from league.history.teams import RealTeam, all_teams, search, teams_of
from league.setup.checks import check_range


class Picks(NamedTuple):
    """`champions` and `franchise` narrow history down; `best` and `worst` then take from what is left."""

    champions: range | None = None
    best: int | None = None
    worst: int | None = None
    franchise: str | None = None
    one_per_franchise: bool = False


NO_PICKS = Picks()


def pick_teams(picks: Picks, entered: Collection[str | None]) -> list[RealTeam]:
    """The picked teams that are not among the origins already entered."""
    if picks == NO_PICKS:
        return []
    with about("champions"):
        pool = all_teams() if picks.champions is None else _champions(picks.champions)
    if picks.franchise is not None:
        with about("franchise"):
            franchise = _franchise(picks.franchise)
        pool = [team for team in pool if team.franchise == franchise]
    used = {team.franchise for team in all_teams() if team.origin in entered}

    def take(teams: Iterable[RealTeam], most: int | None) -> list[RealTeam]:
        taken: list[RealTeam] = []
        for team in teams:
            if len(taken) != most and not (picks.one_per_franchise and team.franchise in used):
                taken.append(team)
                used.add(team.franchise)
        return taken

    best_first = sorted(pool, key=lambda team: (-team.percentage, -team.wins))
    worst_first = sorted(pool, key=lambda team: (team.percentage, -team.losses))
    picked = []
    for field, wanted, order in (("best", picks.best, best_first), ("worst", picks.worst, worst_first)):
        if wanted is not None:
            check_range(field, wanted, 1, limits.TOURNAMENT_TEAMS)
            picked += (taken := take(order, wanted))
            if len(taken) < wanted:
                raise OptionError(
                    Field(field), f" {wanted} is more than the {len(taken)} teams that fit; ask for fewer."
                )
    if picks.best is None and picks.worst is None:
        picked = sorted(take(best_first, None))
    return [team for team in dict.fromkeys(picked) if team.origin not in entered]


def _champions(seasons: range) -> list[RealTeam]:
    return [team for year in seasons for team in teams_of(year) if team.code == real_seasons()[year].champion]


def _franchise(text: str) -> str:
    """Where a name has served several franchises, it means the one that bore it last."""
    found = search(text) if text.strip() else []
    latest = [team for team in found if team.season == found[-1].season]
    if len(latest) != 1:
        could_be = f"could be {choices([team.name for team in latest])}" if latest else "names no team"
        raise UnknownTeamError(Field("franchise"), f" '{text}' {could_be}; give one team's name, like Celtics.")
    return latest[0].franchise
