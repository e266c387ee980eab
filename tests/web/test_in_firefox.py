"""Play at the installed edition's live table, and sort a table, in Firefox."""

import pytest

from tests.firefox import BACKSPACE, firefox

pytestmark = pytest.mark.long


def test_a_game_is_rolled_typed_and_finished_and_its_box_score_sorts(hmb, server, tmp_path):
    hmb("new", "tournament", "cup", "1957 Celtics", "1957 Hawks", "--seed", 1)
    with firefox(tmp_path) as browser:
        browser.driver.navigate(f"{server}/c/cup/games/1/table")
        browser.find("#roll").click()
        first = browser.wait_for_rolls(1)
        browser.type(" ")
        browser.wait_for_rolls(2)
        browser.press("Step back")
        assert browser.wait_for_rolls(1) == first
        browser.type(BACKSPACE)
        browser.wait_for_rolls(0)
        browser.type("1115")
        assert browser.wait_for_rolls(2) == ["11", "15"]
        final = browser.finish_game()
        (game,) = hmb.export("cup")["games"]
        assert [game["visitor_points"], game["home_points"]] == final

        browser.press("Story and box score")
        heading = browser.find("main:not(:has(#table)) .agate th button", "FG")
        heading.click()
        browser.find("th[aria-sort=descending]", "FG")
        place = browser.driver.execute_script("return arguments[0].parentElement.cellIndex + 1", [heading])
        *shots, total, _ = browser.texts(f"table:has([aria-sort]) tbody tr > td:nth-child({place})")
        made = [int(text.partition("-")[0]) for text in shots]
        assert made == sorted(made, reverse=True) and sum(made) == int(total.partition("-")[0])
