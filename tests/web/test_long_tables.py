"""Test the tables that the server sorts, because a page has only some of their rows."""

import pytest

from league.market.player_search import PlayerSearch, search_players
from tests.reports.test_site_headings import explains


def sorted_by(web, page, heading):
    link = next(one["href"] for one in page.html.select("thead a") if one.text == heading)
    return web.get(link)


def assert_explained(page):
    headings = page.html.select("thead th")
    assert headings and [one.text for one in headings if not explains(one["title"], one.text)] == []


def test_the_real_players_sort_by_name_over_all_their_pages(web):
    everyone = sorted((one.card.name for one in search_players(PlayerSearch(year=1957))), key=str.casefold)
    first = sorted_by(web, web.get("/players?year=1957"), "Player")
    second = web.get(first.link("Next ›"))
    assert first.texts("td.name") + second.texts("td.name") == everyone[:100]
    reversed_page = sorted_by(web, second, "Player")
    assert reversed_page.texts("td.name") == everyone[::-1][:50]
    assert reversed_page.texts("[aria-sort=descending]") == ["Player"]
    assert_explained(first)


@pytest.mark.long
def test_a_drafts_pool_sorts_as_a_whole(web, hmb):
    hmb("new", "season", "s", "--year", 1957, "--draft", 1957, "--picks", 5)
    best = web.get("/c/s/draft-room")
    passers = sorted_by(web, best, "AST")
    assists = [one.card.assists for one in search_players(PlayerSearch(year=1957, sort="assists"))]
    assert list(map(float, passers.texts(".available td:nth-child(4)")))[:10] == assists[:10]
    assert set(passers.texts(".player b")) - set(best.texts(".player b"))
    assert web.get(passers.link("Guards")).texts(".available [aria-sort]") == ["AST"]
    assert_explained(passers)
