"""What a team gives up by withdrawing, which depends on how far the competition has got."""

from league.competition.facts import Entrant
from league.competition.situation import Situation


def withdrawn(situation: Situation, team: int) -> Entrant:
    """The team as it is once it has withdrawn. No game that has been played is paired differently for it."""
    entrants = situation.competition.entrants
    turn = 1 + max(entrant.withdrawn for entrant in entrants)
    return entrants[team]._replace(withdrawn=turn, left_in=_first_round_without(situation))


def _first_round_without(situation: Situation) -> int:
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
