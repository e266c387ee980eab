"""Find the unplayed games that a competition or its users are waiting for."""

import datetime
from typing import NamedTuple

from league.competition.facts import Game
from league.competition.progress.placings import still_in
from league.competition.situation import Situation


class Owner(NamedTuple):
    """Describes the people who play one team's games, and when they last played."""

    names: list[str]
    last_played: datetime.datetime | None
    idle: datetime.timedelta | None  # the time since `last_played`


def blocking_games(situation: Situation) -> list[Game]:
    """Return the games that must be played next.

    In the opening stage, these are the games of its first unfinished day or round. After it, they are the next game of
    each open series.
    """
    if situation.opening_over:
        return [game for game in situation.unplayed if game.ready]
    return [game for game in situation.unplayed if game.day == situation.unplayed[0].day]


def is_followed(situation: Situation, game: Game) -> bool:
    return any(map(game.involves, situation.competition.followed))


def games_to_come(situation: Situation) -> list[Game]:
    """Return the followed teams' unplayed games whose opponents are known, in playing order."""
    return [game for game in situation.unplayed if is_followed(situation, game)]


def next_game(situation: Situation) -> Game | None:
    """Return the next unplayed game of any followed team."""
    if not situation.competition.followed:  # avoids searching the whole season on every page
        return None
    return next((game for game in situation.unplayed if is_followed(situation, game)), None)


def followed_teams_still_in(situation: Situation) -> list[int]:
    """Return the followed teams that have a game to come, or may yet earn one."""
    competition = situation.competition
    alive = still_in(situation) if competition.followed else set()
    return [team for team in competition.followed if team in alive]
