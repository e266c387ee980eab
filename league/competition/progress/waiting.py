"""The open games that a competition is waiting for."""

import datetime
from typing import NamedTuple

from league.competition.facts import Game
from league.competition.progress.placings import still_in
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


def is_followed(situation: Situation, game: Game) -> bool:
    return any(map(game.involves, situation.competition.followed))


def games_to_come(situation: Situation) -> list[Game]:
    """Those whose teams are known, in playing order."""
    return [game for game in situation.unplayed if is_followed(situation, game)]


def next_game(situation: Situation) -> Game | None:
    if not situation.competition.followed:  # a watcher's pages would search the whole season
        return None
    return next((game for game in situation.unplayed if is_followed(situation, game)), None)


def playing_on(situation: Situation) -> list[int]:
    """The followed teams that have a game to come, or may yet earn one."""
    competition = situation.competition
    alive = still_in(situation) if competition.followed else set()
    return [team for team in competition.followed if team in alive]
