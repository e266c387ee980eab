"""What the Play control offers first."""

from typing import Literal, NamedTuple

from league.competition import following
from league.competition.facts import Game
from league.competition.situation import Situation


class NextStep(NamedTuple):
    # "own" is a followed team's game, "wait" one of theirs that is not set yet, and "any" the next on the schedule.
    kind: Literal["own", "wait", "any"]
    game: Game | None
    games_before: int = 0  # which the computer plays first


def next_step(situation: Situation) -> NextStep | None:
    """None when all is played."""
    if own := following.next_game(situation):
        earlier = situation.unplayed[: situation.unplayed.index(own)]
        return NextStep("own", own, 0 if own.begun else sum(not game.begun for game in earlier))
    if not situation.unplayed:
        return None
    if following.playing_on(situation) and not all(game.begun for game in situation.unplayed):
        return NextStep("wait", None)
    return NextStep("any", next((game for game in situation.unplayed if game.begun), situation.unplayed[0]))
