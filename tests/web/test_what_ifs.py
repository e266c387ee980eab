"""Test what-if seasons and postponing a game, in the browser."""


def test_a_what_if_is_previewed_and_a_mistake_is_shown_beside_its_table(web, hmb):
    typed = {"season": "nba 1957", "rows-name": ["96 bulls", "57 knicks"], "rows-change": ["", "drop"]}
    refused = web.press("/new/season", "Preview", **typed, **{"rows-division": ["Pacific", ""]})
    assert "it has Eastern and Western" in refused.faults["rows"]
    preview = web.press("/new/season", "Preview", **typed)
    assert "1996 Chicago Bulls takes over the games of New York Knicks." in preview.text
    web.press(preview, "Start playing")
    standings = hmb("standings", "1956-57 NBA")
    assert "1996 Chicago Bulls" in standings and "Knicks" not in standings


def test_a_game_is_postponed_from_its_page(web, hmb):
    hmb("new", "tournament", "cup", "--best", 4, "--format", "round-robin")
    desk = web.get(web.get("/c/cup/games/1").link("Postpone"))
    assert "would play twice on day 2" in web.press(desk, "Move the game", day="2").faults["day"]
    assert "from day 1 to day 4" in web.press(desk, "Move the game").notices[0]
