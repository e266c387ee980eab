"""Teams that come back to a dynasty after some seasons away."""

from collections.abc import Mapping, Sequence

from league.competition.facts import Entrant
from league.competition.naming import name_key
from league.setup.next_field import Club
from league.setup.next_teams_file import check_one_each


def welcomed_back(clubs: Sequence[Club], earlier: Mapping[str, Entrant]) -> list[Club]:
    """A newcomer with a name that an absent franchise has had carries it on. `earlier` is each as it last played."""
    present = {club.team.franchise for club in clubs}
    absent = {name_key(name): team for name, team in earlier.items() if team.franchise not in present}
    pairs = [(club, None if club.old else absent.get(name_key(club.team.name))) for club in clubs]
    check_one_each([(club.team, Club(was)) for club, was in pairs if was])
    return [club._replace(team=_heir(club.team, was), came="back") if was else club for club, was in pairs]


def _heir(team: Entrant, was: Entrant) -> Entrant:
    team = team._replace(franchise=was.franchise, owner=team.owner or was.owner)
    if team.origin:  # a real team brings its own players
        return team
    return team._replace(packed_cards=was.packed_cards, coach=was.coach, roles=team.roles or was.roles)
