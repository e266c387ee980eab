"""Build the scene of a competition's game."""

from league.competition.attendance import rosters_of
from league.competition.facts import Game
from league.competition.playing import setup_of
from league.reports.views.games.box_scores import out_text
from league.reports.views.games.plays_as import plays_as_text
from league.reports.views.stories.calls import game_occasion
from league.web import current
from league.web.live_game.scene import Scene, scene_of


def scene_after(game: Game, rolls: tuple[int, ...]) -> Scene:
    """Return what the live game's page shows after these rolls."""
    situation, competition = current.cached().situation, current.cached().competition
    entrants = tuple(competition.entrants[team] for team in (game.visitor, game.home))
    occasion = game_occasion(situation, game)
    out = " ".join(filter(None, [plays_as_text(competition, game), out_text(competition, game, is_tonight=True)]))
    return scene_of(setup_of(competition, game), rosters_of(competition, game), rolls, entrants, occasion, out)
