"""A competition's game, as the table needs it."""

from league.competition.facts import Game
from league.competition.playing import rosters_of, setup_of
from league.reports.views.calls import game_occasion
from league.web import current
from league.web.table.scene import Scene, scene_of


def scene_after(game: Game, rolls: tuple[int, ...]) -> Scene:
    """It is worked out once for all who are looking on."""
    kept = current.kept()
    situation, competition = kept.edition.situation, kept.edition.competition

    def scene() -> Scene:
        codes = [competition.entrants[team].code for team in (game.visitor, game.home)]
        occasion = kept.remember(("occasion", game.number), lambda: game_occasion(situation, game))
        return scene_of(setup_of(competition, game), rosters_of(competition, game), rolls, codes, occasion)

    return kept.remember(("scene", game.number, rolls), scene)
