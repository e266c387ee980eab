"""Start a next season, read the history, restore a dynasty and replay an era."""

from io import BytesIO


def tour(web):
    web.press("/c/cup/desk/ratings", "Save the ratings", **{"team-0": "50"})
    web.press("/c/cup/desk/owners", "Save the owners", **{"team-0": "Ann"})
    web.press("/c/cup/", "To the end")
    web.press("/c/cup/next", "Preview")
    web.press("/c/cup/", "Next season")
    web.get("/")
    web.get_when_ready("/c/cup/history")
    made = web.get_when_ready("/c/cup/share/export?format=json")
    copy = web.client.get(made.link("Download")).data
    web.press("/restore", "Restore", upload=(BytesIO(copy), "cup.json"), name="copy")
    web.get_when_ready(web.press("/new/run", "Play them all", first="wnba 1997", last="wnba 1997").path)
