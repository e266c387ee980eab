"""Trade, sign, injure and release players."""


def tour(web):
    web.press(web.press("/new/season", "Preview", season="wnba 1997"), "Start playing", name="deals")
    desk = "/c/deals/desk"
    web.press(f"{desk}/sign?team=HOU&player=2023+Wilson+(LVA)&preview=y", "Confirm the signing")
    web.press(f"{desk}/own-player?team=HOU&player=My+Rookie&position=G&preview=y", "Confirm the signing")
    web.press(f"{desk}/injure?player=My+Rookie&games=2&preview=y", "Confirm the injury")
    web.press(f"{desk}/release?player=My+Rookie&preview=y", "Confirm the release")
