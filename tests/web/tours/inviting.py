"""Make private links, and use them on a shared server."""

from tests.web.club import Club


def tour(web):
    page = web.press("/c/cup/desk/links", "Make the link", who="Ann", team="CHI-1996")
    web.press(web.press(page, "New link"), "Revoke")
    web.press("/c/cup/desk/links", "Save your name", host_name="Mike")
    club = Club("hmb.db")
    commissioner = club.guest("cup", "Cy", role="commissioner")
    desk = commissioner.get("/c/cup/desk/")
    di = club.guest("cup", "Di", team="GSW-2016")
    club.restart(commissioner, di)
    commissioner.press(desk, "Save the title", title="The Cup")
    di.press(di.press(di.press("/c/cup/games/1/table", "Roll space"), "Roll space"), "‹ Step back")
    commissioner.press("/c/cup/games/1/table", "Just watch this game")
    club.stop()
