"""Play a live game, enter results from paper, and play an exhibition game."""

from tests.web.test_live_game import EXAMPLE


def tour(web):
    web.press("/c/cup/desk/rules", "Save the rules", absences="always")
    table = web.press("/c/cup/games/1/table", "Roll space")
    web.press(web.press(table, "‹ Step back"), "Finish it for me ›")
    web.press("/c/cup/games/2/scores", "Save the score", **{"visitor_points-2": "90", "home_points-2": "99"})
    web.press("/c/cup/desk/dice", "Save", dice="server")
    web.get("/c/cup/waiting")
    teams = {"rows-name": ["Ants", "Bees"], "rows-wins": ["49", "60"], "seeding": "listed"}
    web.press(web.press("/new/tournament", "Preview", **teams), "Start playing", name="two")
    web.press("/c/two/games/1/scores", "Save the rolls", rolls=" ".join(map(str, EXAMPLE)))
    web.get("/game?do=odds&visitor=Bees:60&home=Ants:49")
    game = web.press("/game?do=play&visitor=Bees:60&home=Ants:49", "Finish it for me ›")
    assert web.get_when_ready(game.link("the report")).html.select(".made")
