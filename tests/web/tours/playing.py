"""The table, the Play control, paper results and one game."""


def tour(web):
    table = web.press("/c/cup/games/1/table", "Roll space")
    web.press(web.press(table, "‹ Step back"), "Finish it for me ›")
    rolls = " ".join(web.get("/c/cup/games/1/table").texts(".sheet tbody td:nth-child(2)"))
    web.press("/c/cup/games/2/scores", "Store the score", **{"visitor_points-2": "90", "home_points-2": "99"})
    web.press("/c/cup/games/3/scores", "Store the rolls", rolls=rolls)
    web.get("/game?do=odds&visitor=Bees:60&home=Ants:49")
    game = web.press("/game?do=play&visitor=Bees:60&home=Ants:49", "Finish it for me ›")
    assert web.client.get(game.link("Download the report"), follow_redirects=True).status_code == 200
