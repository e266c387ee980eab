"""Test what the search box can find, on the server and in a static site."""

import json
from pathlib import Path

import pytest

from league.web.pages import search
from tests.dynasty import clubs


def findable(user, path):
    """Return the entries of every index that a page names."""
    script = user.get(path).html.select_one("script[data-indexes]")
    return [entry for address in script["data-indexes"].split() for entry in user.client.get(address).json]


def names(entries):
    return {name for name, *_ in entries}


def entries_of(script):
    return json.loads(script.read_text().partition("detail: ")[2].removesuffix(" }));\n"))


@pytest.mark.long
def test_the_host_finds_every_team_player_and_tool_and_each_leads_to_its_page(web, hmb):
    hmb("new", "tournament", "cup", "1986 Celtics", "1987 Lakers", "--best-of", 3, "--seed", 1)
    hmb("sim", "cup", "--games", 1)
    hmb("trade", "cup", "Larry Bird@Lakers", "Magic Johnson@Celtics")
    found = findable(web, "/c/cup/standings")
    players = {row["name"] for row in hmb.json("stats", "cup")}
    assert names(found) >= {"1986 Boston Celtics", "Bracket", "Manage", "Import results", "Backups", *players}
    assert [detail for name, detail, *_ in found if name == "Larry Bird"] == ["Forward, 1987 Los Angeles Lakers"]
    for name, _, address, _ in [*found, *findable(web, "/")]:
        page = web.get(address)
        assert name not in players or page.texts("h1")[0].startswith(name)


@pytest.mark.parametrize(("kind", "has_ties"), [("round-robin", True), ("single", False)])
def test_the_search_offers_the_tiles_of_manage_and_no_tool_that_the_league_cannot_use(web, hmb, kind, has_ties):
    hmb("new", "tournament", "cup", "Ants:60", "Bees:40", "Cats:30", "--format", kind)
    entries = findable(web, "/c/cup/")
    tiles = set(web.get(next(address for name, _, address, _ in entries if name == "Manage")).texts(".tiles strong"))
    assert tiles - names(entries) == {"Download a copy"}
    assert ("Settle a tie" in tiles) == ("Settle a tie" in names(entries)) == has_ties


def test_a_guest_finds_only_what_their_link_opens(hmb, club, guest):
    hmb("new", "tournament", "cup", "Ants:60", "Bees:40")
    hmb("new", "tournament", "secret", "Cats:60", "Dogs:40")
    watcher = guest("cup", "Wes")
    inside, outside = findable(watcher, "/c/cup/"), findable(watcher, "/players")
    assert names(inside) >= {"Ants", "Watch", "Who did what"} and "cup" in names(outside)
    assert not names(inside + outside) & {"secret", "Cats", "Manage", "Backups", "Offers", "My leagues"}
    assert not any(address.endswith("/export") for _, _, address, _ in inside)
    assert names(findable(club.host(), "/")) >= {"cup", "secret", "Backups"}
    assert not club.stranger().get("/", 403).html.select("script[data-indexes]")


@pytest.mark.long
def test_a_dynastys_history_is_found_from_any_season_on_the_server_and_in_the_site(web, hmb, monkeypatch):
    monkeypatch.setattr(search, "_WAIT_SECONDS", 120)
    clubs.club(hmb, seasons=2)
    history = [entry for entry in findable(web, "/c/club/") if entry[1] in ("Franchise history", "Owner", "Season")]
    assert names(history) >= {"Otters", "Ann", "Season 2"}
    assert all(web.get(address) for _, _, address, _ in history)
    for _ in range(2):  # the second run must know the scripts as its own
        hmb("site", "club-2", "--out", "site")
    scripts = list(Path("site").rglob("names.js"))
    assert len(scripts) == 3 and names(entries_of(Path("site/names.js"))) >= names(history)
    assert all((script.parent / address).is_file() for script in scripts for _, _, address, _ in entries_of(script))
