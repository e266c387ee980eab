"""The games of the teams that a competition's users play themselves."""

from league.competition.facts import Game
from league.competition.placings import still_in
from league.competition.situation import Situation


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
