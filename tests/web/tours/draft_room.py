"""Queue a player, make a pick and take it back."""

from league.actions.competitions.starting import start_season
from league.actions.support.access import local_access
from league.setup.season import SeasonRequest


def tour(web):
    request = SeasonRequest(name="night", year=1962, draft="1962", picks=5, seed=1)
    start_season(local_access("hmb.db"), request)
    web.press("/c/night/desk/follow", "Follow these", follow="BOS")
    board = web.get("/c/night/draft-room")
    board = web.press(board, board.texts(".available button")[0])
    board = web.press(board, "Let the computer finish")
    web.press(board, board.texts("#clock button")[0])
