"""Check the commissioner's pages for trades, signings, releases and injuries."""

from urllib.parse import urlencode

import pytest

from league.actions.support.access import local_access
from league.web.app import create_app
from tests.web.client import WebClient

PREVIEW = "See what it would do"


@pytest.fixture
def host(hmb):
    hmb("new", "tournament", "cup", "1996 Bulls", "1996 Grizzlies", "1986 Celtics", "1986 Lakers", "--seed", 1)
    app = create_app(local_access("hmb.db"))
    yield WebClient(app)
    app.extensions["hmb"].jobs.stop()


def ask(web, page, button, **typed):
    """Send a form that puts its values in the address."""
    return web.get(f"{page.path}?{urlencode(list(page.form(button, **typed)[1].items(multi=True)))}")


def id_of(hmb, player):
    return hmb.json("player", "cup", player)["id"]


def test_a_trade_starts_on_a_players_page_and_is_made_only_when_confirmed(host, hmb):
    player = host.get(host.get("/c/cup/teams/1").link("Michael Jordan"))
    rosters = ask(host, host.get(player.link("Trade")), "Choose the players", team=["CHI-1996", "VAN-1996"])
    preview = ask(host, rosters, PREVIEW)
    assert preview.texts("tbody td:nth-child(2), tbody td:nth-child(3)") == ["72", "60", "15", "34"]
    assert hmb.json("moves", "cup") == []
    assert host.get(preview.link("Change it")).html.select_one(":checked[name=players]")["value"] == id_of(
        hmb, "Jordan"
    )
    assert "traded Michael Jordan" in host.press(preview, "Confirm the trade").texts(".news li")[0]
    assert (
        "no longer on these teams"
        in host.get(f"/c/cup/desk/trade?team=CHI-1996&team=BOS-1986&players={id_of(hmb, 'Jordan')}&preview=y").text
    )


def test_each_player_of_a_three_team_trade_goes_where_chosen(host, hmb):
    kerr, bird = id_of(hmb, "Kerr"), id_of(hmb, "Bird")
    form = host.get("/c/cup/desk/trade?team=CHI-1996&team=BOS-1986&team=LAL-1986")
    preview = ask(host, form, PREVIEW, players=[kerr, bird], **{f"to-{kerr}": "LAL-1986", f"to-{bird}": "CHI-1996"})
    host.press(preview, "Confirm the trade")
    assert {row["id"]: row["to"] for row in hmb.json("moves", "cup")} == {kerr: "LAL-1986", bird: "CHI-1996"}


def test_a_released_player_is_offered_as_a_free_agent(host, hmb):
    host.press(ask(host, host.get("/c/cup/desk/release"), PREVIEW, player=id_of(hmb, "Bird")), "Confirm the release")
    form = host.get("/c/cup/desk/sign?team=VAN-1996")
    assert form.texts(".agents li")[0].startswith("Larry Bird")
    host.press(ask(host, form, "Choose"), "Confirm the signing")
    assert hmb.json("moves", "cup")[-1]["to"] == "VAN-1996"
    assert "Larry Bird" not in host.get("/c/cup/desk/sign").text


def test_a_refused_form_comes_back_as_typed_with_its_fault(host):
    form = ask(host, host.get("/c/cup/desk/own-player"), PREVIEW, team="CHI-1996", player="<Al>", points="300")
    assert "300 is impossible" in form.faults["points"] and form.form(PREVIEW)[1]["player"] == "<Al>"
    assert "Give a number" in ask(host, form, PREVIEW, points="many").faults["points"]
    assert "signed <Al>" in ask(host, form, PREVIEW, points="12,5").text


def test_a_move_is_refused_if_the_team_changed_after_its_preview(host, hmb):
    preview = ask(host, host.get("/c/cup/desk/injure"), PREVIEW, player=id_of(hmb, "Pippen"), games="3")
    hmb("release", "cup", "Michael Jordan")
    assert "meanwhile" in host.press(preview, "Confirm the injury").text
    assert len(hmb.json("moves", "cup")) == 1


def test_a_draft_leaves_free_agents_whom_no_team_has(host, hmb):
    hmb("new", "season", "d", "--year", 1957, "--draft", 1957, "--picks", 5)
    assert "once the draft is over" in host.get("/c/d/desk/sign").text
    hmb("draft", "d", "--auto")
    drafted = {pick["player"] for pick in hmb.json("draft", "d")["picks"]}
    assert "has drafted" in hmb.refuses("team", "d", "BOS", "--replace", "1986 Celtics")
    form = host.get("/c/d/desk/sign?team=BOS")
    assert not any(name in form.text for name in drafted)
    host.press(ask(host, form, "Choose"), "Confirm the signing")
    assert [(move["from"], move["to"]) for move in hmb.json("moves", "d")] == [(None, "BOS")]


def test_a_search_result_can_be_signed(host, hmb):
    results = host.get(host.get("/c/cup/desk/sign").link("Search by") + "?name=Chamberlain&year=1962")
    host.press(ask(host, host.get(results.link("Sign")), PREVIEW, team="VAN-1996"), "Confirm the signing")
    assert [(move["player"], move["to"]) for move in hmb.json("moves", "cup")] == [("Wilt Chamberlain", "VAN-1996")]


def test_a_trade_can_include_a_signing(host, hmb):
    form = host.get("/c/cup/desk/trade?team=CHI-1996&team=BOS-1986")
    typed = {"players": [id_of(hmb, "Kerr")], "signed-by": "CHI-1996"}
    refused = ask(host, form, PREVIEW, newcomer="1962 Nobody", **typed)
    assert "No player of 1962" in refused.text and refused.html.select_one("details[open] [value='1962 Nobody']")
    host.press(ask(host, refused, PREVIEW, newcomer="1962 Bob Cousy"), "Confirm the trade")
    rows = [(row["move"], row["player"], row["to"]) for row in hmb.json("moves", "cup")]
    assert rows == [(1, "Steve Kerr", "BOS-1986"), (1, "Bob Cousy", "CHI-1996")]
