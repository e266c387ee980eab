"""Start competitions, and use the desk, downloads and backups."""

import sqlite3
from contextlib import closing
from io import BytesIO

FIVE = ["Al", "Bo", "Cy", "Di", "Ed"]


def tour(web):
    playoffs = {"season": "wnba 1997", "calendar": "playoffs"}
    for button in ("Start playing", "Play it all for me"):
        web.press(web.press("/new/season", "Preview", **playoffs), button)
    front = web.press(
        web.press("/new/tournament", "Preview", best="4", format="round-robin"), "Start playing", name="four"
    )
    web.get(web.get("/c/cup/teams/1").link("Franchise"))
    _desk(web, web.get(front.link("Manage")))
    export = web.client.get(_download_link(web, "/c/four/share/export?format=json")).data
    web.press("/restore", "Restore", upload=(BytesIO(export), "four.json"), name="copy")
    _backups(web)


def _desk(web, desk):
    web.press("/c/four/desk/teams/4", "Replace", newcomer="Otters:45")
    web.press("/c/four/desk/teams/4", "Rename", new_name="Voles")
    web.press("/c/four/desk/teams/4/colors", "Save the colors", colors="navy / gold")
    web.press("/c/four/desk/teams/4", "Make up the players")
    web.press("/c/four/desk/", "Undo")
    web.press("/c/four/desk/teams/4/roster", "Save the roster", **{"rows-name": FIVE})
    web.press("/c/four/desk/teams/4/roster", "Read the roster", **{"players-pasted": "\n".join(["name", *FIVE, "Fi"])})
    web.press("/c/four/teams/1", "Follow this team")
    web.press("/c/four/desk/games/1", "Save the score", visitor_points="90", home_points="100")
    web.press("/c/four/desk/games/1", "Save the note", text="Loud")
    web.press("/c/four/desk/ties", "Settle in this order", place=["2", "1"])
    web.press("/c/four/desk/ties", "Clear this order")
    web.press("/c/four/desk/games/1", "Clear the result")
    table = {"files-pasted": "visitor,pts,home,pts\nVoles,90,1996 Chicago Bulls,100"}
    web.press(web.press("/c/four/desk/import", "Preview", **table), "Import these")
    web.press("/c/four/desk/teams/4", "Withdraw the team")
    web.press(web.press(desk.link("Every change"), "Undo"), "Redo")
    web.press(desk.path, "Save the title", title="Four")
    web.press(web.press(desk.path, "Rename", new_name="4"), "Undo")


def _backups(web):
    backup = web.client.get(web.press(web.get("/").link("Backups"), "Back up now").link("Download")).data
    web.press("/delete/copy", "Delete it")
    web.press("/backups", "Bring it back")
    web.press(web.press("/restore", "Restore", upload=(BytesIO(backup), "old.db")), "Go back to it")
    with closing(sqlite3.connect("hmb.db")) as file, file:
        file.execute("UPDATE entrants SET wins = 7 WHERE name = 'Voles'")
    web.press(web.get_when_ready(web.get("/backups").link("Check for damage")), "Repair it")


def _download_link(web, path):
    return web.get_when_ready(path).html.select_one(".made a")["href"]
