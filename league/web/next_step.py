"""What the Play control offers first."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from league.competition import following
from league.competition.facts import Game
from league.competition.situation import Situation


class NextStep(NamedTuple):
    # "own" is a followed team's game, "wait" one of theirs that is not set yet, and "any" the next on the schedule.
    kind: Literal["own", "wait", "any"]
    game: Game | None
    games_before: int = 0  # which the computer plays first


def next_step(situation: Situation, owned: Collection[int]) -> NextStep | None:
    """None when all is played. It never has the computer play for the `owned` teams, which have friends to do that."""

    def awaits_a_friend(games: list[Game]) -> bool:
        return any(game.visitor in owned or game.home in owned for game in games if not game.begun)

    if own := following.next_game(situation):
        earlier = situation.unplayed[: situation.unplayed.index(own)]
        return NextStep(
            "own", own, 0 if own.begun or awaits_a_friend(earlier) else sum(not game.begun for game in earlier)
        )
    if not situation.unplayed:
        return None
    is_to_auto_play = not all(game.begun for game in situation.unplayed) and not awaits_a_friend(situation.unplayed)
    if following.playing_on(situation) and is_to_auto_play:
        return NextStep("wait", None)
    return NextStep("any", next((game for game in situation.unplayed if game.begun), situation.unplayed[0]))
