"""Check in Chromium that open pages show changes that were made elsewhere."""

import pytest

from tests.browsers import PHONE

pytestmark = pytest.mark.long

ADD_A_FORM = """document.getElementById("page").insertAdjacentHTML("beforeend", "<form><input id=draft></form>")"""


@pytest.fixture(autouse=True)
def cup(hmb):
    hmb("new", "tournament", "cup", "Ants:60", "Bees:50", "Cats:40", "Dogs:30")


def test_a_change_in_a_terminal_appears_and_leaves_the_reader_where_they_were(hmb, open_tab):
    tab = open_tab("/c/cup/bracket", PHONE)
    tab.get_by_text("Final", exact=True).last.click()
    hmb("score", "cup", 1, 77, 123)
    tab.locator(".fold").get_by_text("123").wait_for()
    assert tab.locator(".fold[open]").count() == 2


def test_a_form_being_filled_in_is_left_alone(hmb, open_tab):
    tab = open_tab("/c/cup/")
    tab.evaluate(ADD_A_FORM)
    tab.fill("#draft", "half typed")
    hmb("score", "cup", 1, 77, 123)
    tab.locator(".nameplate").get_by_text("Through day 1").wait_for()
    assert tab.input_value("#draft") == "half typed"


def test_a_page_says_when_its_competition_is_gone(hmb, open_tab):
    tab = open_tab("/c/cup/")
    hmb("delete", "cup", "--yes")
    tab.get_by_text("renamed or deleted").wait_for()
    assert "Ants" in tab.inner_text("main")


def test_the_forecast_takes_the_place_of_its_progress(open_tab):
    tab = open_tab("/c/cup/forecast")
    tab.get_by_text("Chance of the title").wait_for()
    assert tab.locator("[data-job]").count() == 0
