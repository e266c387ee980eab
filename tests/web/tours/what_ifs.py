"""Start a what-if season, and postpone a game."""


def tour(web):
    preview = web.press("/new/season", "Preview", season="wnba 1997", **{"rows-name": ["2023 Aces"]})
    web.press(preview, "Start playing", name="if")
    web.press(web.get("/c/if/games/1").link("Postpone"), "Move the game")
