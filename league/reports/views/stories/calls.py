"""Get the commentary of a competition's game, which knows its players and what is at stake."""

from engine.commentary.call import Call, commentary
from engine.commentary.occasion import Occasion
from league.competition.attendance import rosters_of
from league.competition.facts import Game
from league.competition.playing import setup_of
from league.competition.situation import Situation
from league.reports.views.prose import round_name
from league.stats.occasions import occasion_of


def game_calls(situation: Situation, game: Game) -> list[Call]:
    """Return a game's commentary for the rolls that are known."""
    competition, rolls = situation.competition, game.rolls
    if not rolls:
        return []
    return commentary(setup_of(competition, game), rolls, rosters_of(competition, game), game_occasion(situation, game))


def game_occasion(situation: Situation, game: Game) -> Occasion:
    return occasion_of(situation, game, round_name(situation.series[game.series].round.title) if game.series else "")
