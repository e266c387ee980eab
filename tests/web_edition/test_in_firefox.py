"""Make a newcomer's first journey through the web edition in Firefox."""

import re

import pytest

from tests.firefox import firefox

pytestmark = pytest.mark.long


def open_edition(browser, host):
    """Wait until hmb has started, and turn to its frame."""
    browser.driver.navigate(host.address)
    ended = "#cover[hidden], #failed:not([hidden]), #unsupported:not([hidden])"
    cover = browser.wait_for(lambda: browser.driver.find_element("css selector", ended), "the first page")
    assert not cover.is_displayed(), cover.text
    browser.driver.switch_to_frame(browser.find("#frame"))


def test_a_game_begun_online_is_finished_offline_and_its_copy_is_sound(host, hmb, tmp_path):
    with firefox(tmp_path) as browser:
        open_edition(browser, host)
        browser.press("Replay a season")
        browser.find("[name=season] [value='nba 1950']").click()
        browser.press("Preview")
        browser.find("[name=follow][value=MNL]").click()
        browser.press("Start playing")
        browser.find("#play").click()
        browser.find("#roll").click()
        rolls = browser.wait_for_rolls(1)

        host.online = False
        browser.restart()
        open_edition(browser, host)
        browser.press("Continue")
        browser.find("#play").click()
        assert browser.wait_for_rolls(1) == rolls
        number = int(re.search(r"/games/(\d+)", browser.driver.execute_script("return location.href"))[1])
        final = browser.finish_game()

        browser.driver.switch_to_frame()
        browser.find("#safety-text", "only in this browser")
        browser.press("Download a copy")
        browser.find("#safety-text", "Nothing has changed since your last download.")
        # Firefox holds the name with an empty file until the download is whole.
        (copy,) = browser.wait_for(
            lambda: [path for path in tmp_path.glob("downloads/*.db") if path.stat().st_size], "a download"
        )

    copy.rename("hmb.db")
    hmb("check")
    (season,) = hmb.json("list")
    game = hmb.export(season["name"])["games"][number - 1]
    assert [game["visitor_points"], game["home_points"]] == final
    assert str(game["rolls"][0]) == rolls[0]
