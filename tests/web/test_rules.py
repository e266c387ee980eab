"""Test choosing rules in the browser, at the start and on the desk."""

import pytest

from league.actions.support.access import local_access
from tests import builders
from tests.web.test_starting import stored

HISTORY = {"true-to-record", "era-pace", "era-home"}


def test_true_to_history_comes_first_only_for_real_seasons(web):
    for path, first in (("season", "True to history"), ("run", "True to history"), ("league", "The game as printed")):
        page = web.get(f"/new/{path}")
        assert page.texts(".side-by-side .choice:has([name=style])")[0].startswith(first)
        assert page.texts(".choice:has([name=style][checked])")[0].startswith(first)


def test_both_styles_say_what_they_make_of_the_chosen_season(web):
    bulls = "The 1995–96 Chicago Bulls (72-10) would win about {} games."
    assert web.client.get("/new/outlooks?season=nba+1996").json == {
        "history": bulls.format(72),
        "printed": bulls.format(55),
    }
    for season in ("", "nba", "nba 1900", "nfl 1996"):
        assert web.client.get("/new/outlooks", query_string={"season": season}).json == {}
    preview = web.press("/new/season", "Preview", season="nba 1996", calendar="playoffs", absences="always")
    assert web.press(preview, "Change something").texts(".outlook") == [bulls.format(72), bulls.format(55)]
    web.press(preview, "Start playing", name="bulls")
    assert (stored("bulls").rules, stored("bulls").absences) == (HISTORY, "always")


@pytest.mark.long
def test_the_outlooks_follow_the_season_that_is_chosen(open_tab):
    page = open_tab("/new/season")
    page.select_option("[name=season]", "nba 1996")
    page.get_by_text("Chicago Bulls (72-10) would win about 55 games.").wait_for()
    assert "about 72 games" in page.inner_text("[data-outlook=history]")


def test_the_desk_changes_the_rules_until_the_first_game(hmb, web):
    hmb("new", "tournament", "cup", "--best", 4, "--rules", "coach")
    web.press("/c/cup/desk/rules", "Save the rules", style="history", absences="never")
    assert (stored("cup").rules, stored("cup").absences) == (HISTORY | {"coach"}, "never")
    web.press("/c/cup/desk/rules", "Save the rules", style="printed", rules=[])
    assert (stored("cup").rules, stored("cup").absences) == (frozenset(), "never")
    open_form = web.get("/c/cup/desk/rules")
    hmb("sim", "cup", "--games", 1)
    assert "only before the first game" in web.press(open_form, "Save the rules", style="history").text
    assert not web.get("/c/cup/desk/rules").texts("[name=style]") and not stored("cup").rules


def test_the_desk_leaves_the_nightly_draw_alone(hmb, web):
    old = builders.tournament(["1996 Bulls", "1986 Celtics"])._replace(name="cup", absences="nightly")
    builders.store(local_access("hmb.db"), old)
    web.press("/c/cup/desk/rules", "Save the rules", style="history")
    assert (stored("cup").rules, stored("cup").absences) == (HISTORY, "nightly")


def test_a_bookmarked_game_keeps_its_rules(web):
    teams = "visitor=Otters:41&home=1986+Celtics:41&style=history"
    assert "Swing 2" in web.get(f"/game?{teams}&do=play").text
    assert "Swing" not in web.get(f"/game/table?{teams}&seed=1").text
