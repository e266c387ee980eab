"""Work out what a team gives up by withdrawing, which depends on how far the competition has come."""

from league.competition.facts import Entrant
from league.competition.situation import Situation


def withdrawn_entrant(situation: Situation, team: int) -> Entrant:
    """Return a team as it is after withdrawing. The pairings of games that were already played never change."""
    entrants = situation.competition.entrants
    withdrawal_number = 1 + max(entrant.withdrawn for entrant in entrants)
    return entrants[team]._replace(withdrawn=withdrawal_number, left_in=_first_round_without(situation))


def _first_round_without(situation: Situation) -> int:
    """Return the value for `Entrant.left_in`, which is 0 if the team keeps its place in the standings."""
    layout = situation.competition.format
    if (
        not layout.withdrawn_last
        or layout.opening is None
        or any(one.has_started for one in situation.games if one.series)
    ):
        return 0
    if layout.opening != "swiss":
        return 1
    latest = situation.games[-1].round
    return latest + any(game.has_started for game in situation.games if game.round == latest)
