"""Pick a tournament's teams from history, so that nobody has to type 64 names."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from engine.errors import Field
from league import limits
from league.bounds import check_range
from league.errors import OptionError, UnknownTeamError, errors_for_field
from league.real_leagues.leagues import leagues_named
from league.real_leagues.seasons import no_such_season, real_seasons
from league.real_leagues.teams import RealTeam, league_teams, search, team_by_origin
from league.text import join_choices


class FieldChoice(NamedTuple):
    """Describes which real teams to pick. `champions` and `franchise` filter them, then `best` and `worst` choose."""

    champions: range | None = None
    best: int | None = None
    worst: int | None = None
    franchise: str | None = None
    one_per_franchise: bool = False


NO_CHOICE = FieldChoice()


def pick_teams(choice: FieldChoice, entered: Collection[str | None], league: str | None = None) -> list[RealTeam]:
    """Return the picked teams, without those whose origins are already `entered`."""
    if choice == NO_CHOICE:
        return []
    keys = [one.key for one in leagues_named(league)]
    franchise = None
    if choice.franchise is not None:
        with errors_for_field("franchise"):
            franchise = _find_franchise(choice.franchise, league)
        keys = keys if league else [franchise.league]
    pool = [team for key in keys for team in league_teams(key)]
    if choice.champions is not None:
        with errors_for_field("champions"):
            pool = _champions(pool, choice.champions, keys)
    if franchise:
        pool = [team for team in pool if team.franchise == franchise.franchise]
    used = {team.franchise for origin in entered if (team := team_by_origin(origin))}

    def take(teams: Iterable[RealTeam], most: int | None) -> list[RealTeam]:
        taken: list[RealTeam] = []
        for team in teams:
            if len(taken) != most and not (choice.one_per_franchise and team.franchise in used):
                taken.append(team)
                used.add(team.franchise)
        return taken

    best_first = sorted(pool, key=lambda team: (-team.percentage, -team.wins))
    worst_first = sorted(pool, key=lambda team: (team.percentage, -team.losses))
    picked = []
    for field, wanted, order in (("best", choice.best, best_first), ("worst", choice.worst, worst_first)):
        if wanted is not None:
            check_range(field, wanted, 1, limits.TOURNAMENT_TEAMS)
            picked += (taken := take(order, wanted))
            if len(taken) < wanted:
                raise OptionError(
                    Field(field), f" {wanted} is more than the {len(taken)} teams that fit; ask for fewer."
                )
    if choice.best is None and choice.worst is None:
        picked = sorted(take(best_first, None))
    return [team for team in dict.fromkeys(picked) if team.origin not in entered]


def _champions(teams: Iterable[RealTeam], seasons: range, leagues: Sequence[str]) -> list[RealTeam]:
    for year in seasons:
        if not any(year in real_seasons(league) for league in leagues):
            raise no_such_season(leagues[0], year)
    return [team for team in teams if team.season in seasons and team.is_champion]


def _find_franchise(text: str, league: str | None) -> RealTeam:
    """Return the latest team that had a name. This settles which franchise is meant if several have used the name.

    A franchise that changed leagues is found in each league under the names that it had in the others too.
    """
    try:
        found = search(text, league=league) if text.strip() else []
    except UnknownTeamError:
        found = search(text)
        in_league = {team.franchise for one in leagues_named(league) for team in league_teams(one.key)}
        if not (found := [team for team in found if team.franchise in in_league]):
            raise
    last = max((team.season for team in found), default=0)
    latest = [team for team in found if team.season == last]
    if len(latest) != 1:
        could_be = f"could be {join_choices([team.name for team in latest])}" if latest else "names no team"
        raise UnknownTeamError(Field("franchise"), f" '{text}' {could_be}; give one team's name, like Celtics.")
    return latest[0]
