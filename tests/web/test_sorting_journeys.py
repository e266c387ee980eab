"""Test sorting, the headings' explanations and the search box in a real browser."""

import datetime

import pytest

from tests.browsers import PHONE, new_tab, serious_violations, sticking_out
from tests.builders import played, season
from tests.reports.small_leagues import renamed
from tests.reports.test_site import write_site

pytestmark = pytest.mark.long

MARKUP = '<img src=x onerror="alert(1)">'


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    write_site(played(renamed(season(1957, games=14), ["Peñarol Øst", MARKUP]), 50), folder, None)
    return folder


@pytest.fixture
def open_file(browser, site):
    errors, tabs = [], []

    def open_one(name, **options):
        tabs.append(new_tab(browser, errors, offline=True, **options))
        tabs[-1].goto((site / name).as_uri())
        return tabs[-1]

    yield open_one
    for tab in tabs:
        tab.context.close()
    assert not errors


def button(table, heading):
    return table.get_by_role("button", name=heading, exact=True).first


def column(table, heading):
    place = button(table, heading).evaluate("one => one.parentElement.cellIndex + 1")
    return table.locator(f"tbody tr:visible > :nth-child({place})").all_inner_texts()


def share(record):
    wins, losses = map(int, record.split("-"))
    return wins / (wins + losses)


def day(text):
    return datetime.datetime.strptime(text, "%b %d, %Y")


def signed(text):
    """Return the length of a streak or the margin of a game, which is negative for losses."""
    own, _, other = text[1:].split()[0].partition("-")
    return int(own) - int(other) if other else int(own) * (1 if text[0] == "W" else -1)


def test_the_first_press_puts_the_best_first_and_the_third_brings_the_table_back(open_file, site):
    tab = open_file("index.html")
    for name, place, costs in (
        ("standings/league.html", 0, {"L": int, "Home": lambda text: -share(text), "Strk": lambda text: -signed(text)}),
        ("standings/league.html", 0, {"GB": lambda text: float(text.replace("–", "0")), "Opp": float}),
        ("teams/3.html", -1, {"Date": day, "Opponent": lambda text: text[3:].casefold()}),
        ("players/3-1.html", -1, {"Result": lambda text: -signed(text), "Pts": lambda text: -int(text)}),
        ("stats/players-totals.html", 0, {"Min": lambda text: -int(text.replace(",", ""))}),
    ):
        tab.goto((site / name).as_uri())
        table = tab.locator("table").nth(place)
        for heading, cost in costs.items():
            drawn = column(table, heading)
            for expected in (sorted(map(cost, drawn)), sorted(map(cost, drawn), reverse=True)):
                button(table, heading).press("Enter")
                assert list(map(cost, column(table, heading))) == expected, (name, heading)
                assert table.locator("[aria-sort]").all_text_contents() == [heading]
            button(table, heading).press("Space")
            assert column(table, heading) == drawn


def test_totals_and_blanks_stay_last_and_a_lucky_shot_is_not_first(open_file):
    table = open_file("games/1.html").locator(".agate table").first
    button(table, "FG").click()
    *made, total, _ = [text.partition("-")[0] for text in column(table, "FG")]
    assert column(table, "Player")[-2:] == ["Totals", "Shooting"] and sum(map(int, made)) == int(total)
    assert made == sorted(made, key=int, reverse=True)
    table = open_file("teams/3.html").locator("table.log")
    for _ in range(2):
        button(table, "Result").click()
        results = column(table, "Result")
        assert results[0] and not results[-1]
    table = open_file("stats.html").locator("table")
    button(table, "FT%").click()
    leader = open_file("leaders/free_throw_percent.html").locator("td.name").first.inner_text()
    assert table.locator("tbody tr").first.locator("td").all_inner_texts()[:2] == ["1", leader]


def test_on_a_phone_headings_are_explained_and_the_name_stays_in_view(open_file):
    tab = open_file("standings/league.html", viewport=PHONE, has_touch=True, is_mobile=True)
    table, tip = tab.locator("table"), tab.locator(".heading-tip")
    tab.get_by_text("What the headings mean").tap()
    assert "Games behind" in tab.locator(".heading-key").inner_text() and not table.locator("[aria-sort]").count()
    button(table, "Strk").tap()
    assert tip.is_visible() and tip.inner_text() == "Wins or losses in a row"
    assert (sticking_out(tab), serious_violations(tab)) == ([], [])
    tab.get_by_text("All columns").tap()
    assert tab.locator(".scroll").evaluate("one => { one.scrollLeft = 9999; return one.scrollLeft }") > 200
    assert 0 <= table.locator("td.name").first.bounding_box()["x"] < 20


def test_a_site_in_a_folder_is_searched_by_keyboard_and_names_stay_text(open_file):
    tab = open_file("games/1.html")
    box, options = tab.get_by_role("combobox"), tab.locator("[role=option] b")
    assert not tab.locator("script[src$='names.js']").count()
    box.fill("PENAROL ost")
    options.first.wait_for()
    assert options.first.inner_text() == "Peñarol Øst" and serious_violations(tab) == []
    box.fill(MARKUP)
    assert options.first.inner_text() == MARKUP
    box.fill("<img src=nobody>")
    assert "<img src=nobody>" in tab.locator(".site-search").inner_text() and not tab.locator("img").count()
    box.fill("bob")
    second = options.nth(1).inner_text()
    box.press("ArrowDown")
    with tab.expect_navigation():
        box.press("Enter")
    assert second.startswith("Bob") and tab.locator("h1").inner_text() == second


def test_the_server_sorts_every_player_and_a_refresh_keeps_the_order_and_the_search(hmb, open_tab):
    def assists():
        return sorted((row["assists"] for row in hmb.json("stats", "cup")), reverse=True)

    hmb("new", "tournament", "cup", "--best", 16, "--seed", 1)
    hmb("sim", "cup", "--games", 7)
    tab = open_tab("/c/cup/stats/players-totals")
    table = tab.locator("table")
    assert len(column(table, "Ast")) == 100 < len(assists())
    button(table, "Ast").click()
    tab.locator("table.reordered").wait_for()
    assert list(map(int, column(table, "Ast"))) == assists()
    tab.get_by_role("combobox").fill("import res")
    hmb("sim", "cup", "--games", 1)
    tab.evaluate("hmb.refresh()")
    assert list(map(int, column(table, "Ast"))) == assists()
    tab.get_by_role("option", name="Import results").click()
    tab.wait_for_url("**/desk/import")
    tab.go_back()
    assert list(map(int, column(table, "Ast"))) == assists()
