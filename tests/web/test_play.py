"""Test the Play control."""

from datetime import date

import pytest

FRONT = "/c/s/"


@pytest.fixture(autouse=True)
def season(hmb):
    hmb("new", "season", "s", "--year", 1957, "--games", 14, "--seed", 2, "--follow", "Celtics")


def games(hmb, played=True):
    return [game for game in hmb.export("s")["games"] if (game["home_points"] is not None) == played]


def mine(them):
    return [game for game in them if "BOS" in (game["visitor"], game["home"])]


def test_it_plays_up_to_the_users_game_and_offers_the_one_after(hmb, web):
    first, second = mine(games(hmb, False))[:2]
    table = web.get(f"/c/s/games/{first['id']}/table")
    web.press(table, "Finish it for me ›")
    stale = web.get(FRONT)
    table = web.press(FRONT, "Play your next game")
    assert table.path == f"/c/s/games/{second['id']}/table"
    assert [game["id"] for game in games(hmb)] == [*range(1, second["id"])]
    assert "Play your next game" in web.press(table, "Finish it for me ›").text
    assert "meanwhile" in web.press(stale, "Play your next game").notices[0]
    assert len(games(hmb)) == second["id"]


def test_it_stops_at_the_users_game_and_offers_to_play_around_it(hmb, web):
    page = web.press(FRONT, "To the playoffs")
    assert "Play stopped at your game" in page.notices[-1]
    assert not mine(games(hmb))
    page = web.press(page, "Play on around my games")
    assert "left for you" in page.notices[-1]
    assert games(hmb, False) == mine(games(hmb, False))
    assert not mine(games(hmb))


def test_a_day_and_a_week_go_by_the_calendar(hmb, web):
    dates = [date.fromisoformat(game["date"]) for game in games(hmb, False)]
    web.press(FRONT, "A day", mine="too")
    assert len(games(hmb)) == (day := dates.count(dates[0]))
    web.press(FRONT, "A week", mine="too")
    assert len(games(hmb)) == sum((one - dates[day]).days < 7 for one in dates)
    web.press(FRONT, "To that date", mine="too", until=str(dates[-3]))
    assert len(games(hmb)) == sum(one <= dates[-3] for one in dates)


def test_playing_around_the_users_games_advances_a_day_each_time(hmb, web):
    counts = [len(games(hmb)) for _ in range(4) if web.press(FRONT, "A day", mine="around")]
    assert counts == sorted(set(counts))
    assert not mine(games(hmb))


@pytest.mark.parametrize(("chosen", "offered"), [("around", "around"), ("too", "stop")])
def test_the_control_remembers_play_around_it_but_not_play_it_too(web, chosen, offered):
    assert web.press(FRONT, "A day", mine=chosen).html.select_one("[name=mine][checked]")["value"] == offered


def test_a_stale_tab_does_not_play_a_second_day(hmb, web):
    stale = web.get(FRONT)
    web.press(FRONT, "A day", mine="too")
    played = games(hmb)
    assert "meanwhile" in web.press(stale, "A day", mine="too").notices[0]
    assert games(hmb) == played


@pytest.mark.parametrize("typed", ["", "next week", "12"])
def test_a_bad_date_comes_back_beside_its_field(hmb, web, typed):
    page = web.press(FRONT, "To that date", until=typed)
    assert page.faults["until"]
    assert page.html.find(id="until")["value"] == typed
    assert not games(hmb)


def test_at_the_end_there_is_nothing_to_press(web):
    page = web.press(FRONT, "To the end", mine="too")
    assert "Champion" in page.text
    assert not page.html.select(".play")
