"""Promote and relegate teams between linked leagues."""

from collections.abc import Sequence
from itertools import pairwise

from engine.errors import Field
from league.competition.formats.format import WHOLE_FIELD
from league.competition.naming import name_key
from league.competition.progress.placings import placings
from league.competition.situation import Situation
from league.errors import NameTakenError, OptionError
from league.setup.entrants import name_and_code_keys
from league.setup.next_season.next_field import Club, in_place_of
from league.text import count_of


def promote_and_relegate(tiers: Sequence[Situation], fields: Sequence[Sequence[Club]], count: int) -> list[list[Club]]:
    """Return each league's teams after its bottom `count` have swapped places with the top of the league below."""
    _check_count(tiers, count)
    new = [list(clubs) for clubs in fields]
    orders = [_finishing_order(tier) for tier in tiers]
    for upper, lower in pairwise(range(len(tiers))):
        for down, up in zip(orders[upper][-count:], orders[lower][:count], strict=True):
            falling, rising = fields[upper][down], fields[lower][up]
            new[upper][down] = _move_into_league(rising, fields[upper], falling)._replace(came="promoted")
            new[lower][up] = _move_into_league(falling, fields[lower], rising)._replace(came="relegated")
    for tier, clubs in zip(tiers, new, strict=True):
        names = [name_key(club.team.name) for club in clubs]
        if twice := next((club for club in clubs if names.count(name_key(club.team.name)) > 1), None):
            raise NameTakenError(
                f"{tier.competition.name} would have two teams called {twice.team.name}; rename one of them first."
            )
    return new


def _check_count(tiers: Sequence[Situation], count: int) -> None:
    for at, tier in enumerate(tiers):
        name, teams = tier.competition.name, len(tier.competition.entrants)
        most = teams // 2 if 0 < at < len(tiers) - 1 else teams
        if not 1 <= count <= most:
            raise OptionError(
                Field("relegate"),
                f" {count} is not possible, as {name} has {count_of(teams, 'team')}; give 1 to {most}.",
            )


def _finishing_order(situation: Situation) -> list[int]:
    """Return the champion, then the other teams by the standings or, in a knockout, by how far they went."""
    if situation.competition.format.opening is None:
        return [placing.team for placing in placings(situation)]
    return sorted(situation.standings.ranking(WHOLE_FIELD).order, key=lambda team: team != situation.champion)


def _move_into_league(club: Club, among: Sequence[Club], leaver: Club) -> Club:
    """Move a club into another league, in the place of `leaver`.

    Its code is replaced if that league already uses it. So is its franchise key, which can clash if the two leagues
    began with the same seed.
    """
    team = club.team
    if name_key(team.code) in name_and_code_keys([other.team for other in among]):
        team = team._replace(code="")
    if team.franchise in {other.team.franchise for other in among}:
        team = team._replace(franchise=f"{team.franchise} {team.name}")
    return in_place_of(club._replace(team=team), leaver)
