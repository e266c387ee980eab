"""The open games that a competition is waiting for."""

import datetime
from typing import NamedTuple

from league.competition.facts import Game
from league.competition.situation import Situation


class Owner(NamedTuple):
    """Whoever plays one team's games."""

    names: list[str]
    last_played: datetime.datetime | None
    idle: datetime.timedelta | None  # since then


def games_in_the_way(situation: Situation) -> list[Game]:
    """Those of the opening stage's first unfinished day or round; after it, each open series' next game."""
    if situation.opening_over:
        return [game for game in situation.unplayed if game.ready]
    return [game for game in situation.unplayed if game.day == situation.unplayed[0].day]
