"""A competition's game, as the table needs it."""

from collections.abc import Sequence

from league.competition.facts import Game
from league.competition.playing import rosters_of, setup_of
from league.competition.situation import Situation
from league.reports.views.calls import game_occasion
from league.web.table.scene import Scene, scene_of


def scene_after(situation: Situation, game: Game, rolls: Sequence[int]) -> Scene:
    competition = situation.competition
    codes = [competition.entrants[team].code for team in (game.visitor, game.home)]
    return scene_of(
        setup_of(competition, game), rosters_of(competition, game), rolls, codes, game_occasion(situation, game)
    )
