"""Offer a trade, accept it, and set the deadline."""


def tour(web):
    web.press("/c/cup/desk/follow", "Follow these", follow=["CHI-1996", "GSW-2016"])
    chooser = web.get(web.get("/c/cup/offers").link("Warriors"))
    action, _ = chooser.form("See what it would do")
    preview = web.get(action, query_string={"players": chooser.html.select_one("[name=players]")["value"]})
    web.press(web.get(web.press(preview, "Send the offer").link("Look and answer")), "Accept the trade")
    web.press("/c/cup/desk/deadline", "Save", trades="off")
