"""Go from an empty shelf through starting, the desk, downloads and backups, in Chromium."""

import pytest

from tests.browsers import DESKTOP, PHONE, serious_violations, sticking_out

pytestmark = pytest.mark.long

HOSTILE_NAME = '<img src=x> "O\'Tters" & Co'


def press(tab, words):
    tab.get_by_role("button", name=words, exact=True).or_(tab.get_by_role("link", name=words)).first.click()
    tab.wait_for_load_state()


def check_page(tab):
    assert (sticking_out(tab), serious_violations(tab), tab.locator("main img").count()) == ([], [], 0), tab.url


@pytest.mark.parametrize(("size", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")], ids=["phone", "desktop"])
def test_a_league_from_an_empty_shelf_to_a_champion_and_back_from_a_delete(open_tab, size, scheme):
    tab = open_tab("/", size, color_scheme=scheme, permissions=["clipboard-read", "clipboard-write"])
    check_page(tab)
    press(tab, "Start a league")
    tab.get_by_label("Team, row 1").fill("96 bul")
    tab.get_by_role("option", name="1996 Chicago Bulls").wait_for()
    check_page(tab)
    tab.keyboard.press("Enter")
    tab.keyboard.type(HOSTILE_NAME)
    tab.get_by_label("Wins, row 2").fill("50")
    tab.get_by_label("Team, row 6").fill("Voles")
    tab.get_by_label("Team, row 7").wait_for()
    tab.get_by_label("Games for each team").fill("2")
    tab.keyboard.press("Enter")
    tab.locator("[aria-label='Wins, row 6'][aria-invalid]").fill("30")
    press(tab, "Preview")
    tab.get_by_label("Title", exact=True).fill(HOSTILE_NAME)
    check_page(tab)
    tab.get_by_role("button", name="Play it all for me").dblclick()
    tab.locator(".nameplate").wait_for()
    assert tab.inner_text(".nameplate a") == HOSTILE_NAME

    press(tab, "Manage")
    check_page(tab)
    press(tab, "Teams and players")
    press(tab, "1996 Chicago Bulls")
    press(tab, "Edit the roster")
    tab.get_by_label("Shooting", exact=True).check()
    check_page(tab)

    press(tab, "Print & share")
    tab.get_by_text("Standings and statistics").click()
    press(tab, "Standings Post")
    check_page(tab)
    press(tab, "Copy")
    tab.get_by_role("button", name="Copied").wait_for()
    assert "1996 Chicago Bulls" in tab.evaluate("navigator.clipboard.readText()")
    with tab.expect_download() as download:
        press(tab, "CSV")
    assert "O'Tters" in download.value.path().read_text()

    press(tab, "Manage")
    press(tab, "Delete this league")
    press(tab, "Delete it")
    press(tab, "Bring it back from Backups")
    check_page(tab)
    press(tab, "Bring it back")
    tab.goto("/")
    assert tab.locator(".shelved h3").all_inner_texts() == [HOSTILE_NAME] and "Who won" in tab.inner_text(".shelved")
    check_page(tab)


def test_a_page_to_print_keeps_its_styles_and_the_server_has_made_its_backup(hmb, request):
    hmb("new", "tournament", "cup", "--best", 4)
    tab = request.getfixturevalue("open_tab")("/c/cup/share/bracket")
    press(tab, "Page to print")
    tab.goto(tab.get_by_role("link", name="Open it to print").get_attribute("href"))
    assert "Times" not in tab.evaluate("getComputedStyle(document.body).fontFamily")
    tab.goto("/backups")
    assert "daily" in tab.inner_text(".stack").lower()
