"""Use the Play control for a followed team."""


def tour(web):
    web.press("/c/cup/desk/follow", "Follow these", follow=["CHI-1996"])
    web.press(web.press("/c/cup/", "Play your next game"), "Finish it for me ›")
    web.press("/c/cup/", "To the end", mine="too")
