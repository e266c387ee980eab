"""Drive an ordinary Firefox with Mozilla's Marionette, since Playwright needs a build of its own."""

import re
import shutil
import time
from contextlib import contextmanager

import pytest

from tests.browsers import DESKTOP

FIREFOX = next(filter(None, map(shutil.which, ("firefox-esr", "firefox"))), None)
PATIENCE_SECONDS = 120
BACKSPACE, ENTER = "\ue003", "\ue007"  # WebDriver's codes for those keys
# Marionette turns off updates, telemetry and the like. With no name lookups either, Firefox reaches only loopback.
_NO_BACKGROUND_REQUESTS = {"network.dns.disabled": True, "network.proxy.type": 0}
_FIND = """const [selector, text] = arguments;
    return document.readyState === "complete" && [...document.querySelectorAll(selector)].find(
        one => one.textContent.includes(text) && (one.closest("select") ?? one).checkVisibility())"""
_TEXTS = """return [...document.querySelectorAll(arguments[0])].filter(
    one => one.checkVisibility()).map(one => one.textContent)"""


class Firefox:
    """Acts on the page, or on the frame that `driver` was switched to."""

    def __init__(self, driver, passing_errors):
        self.driver, self._passing_errors = driver, passing_errors

    def wait_for(self, attempt, what):
        """Return the first true result of `attempt`, which may fail while a page is being replaced."""
        deadline, last = time.monotonic() + PATIENCE_SECONDS, None
        while time.monotonic() < deadline:
            try:
                if result := attempt():
                    return result
            except self._passing_errors as error:
                last = error
            time.sleep(0.2)
        raise TimeoutError(f"Firefox never showed {what}. It shows: {self.texts('body')}") from last

    def find(self, selector, text=""):
        """Wait for a visible element that has this text, and return it."""
        return self.wait_for(lambda: self.driver.execute_script(_FIND, [selector, text]), f"{selector} {text}")

    def press(self, label):
        self.find("a, button", label).click()

    def type(self, keys):
        self.driver.actions.sequence("key", "keyboard").send_keys(keys).perform()

    def texts(self, selector):
        return self.driver.execute_script(_TEXTS, [selector])

    def wait_for_rolls(self, count):
        """Wait until the live table has this many rolls, and return them."""
        return self.find(f'#table[data-position="{count}"]').get_attribute("data-rolls").split()

    def finish_game(self):
        """Have the computer finish the game, and return the visitor's and the home team's points."""
        self.press("Finish it for me")
        self.find("#finish-yes").send_keys(ENTER)  # a click this soon could count as half of a double click
        self.find(".tray.over")
        return [int(points) for points in self.texts(".tally span")]

    def restart(self):
        """Close the browser, and open it again with the same profile."""
        self.driver.quit()
        self.driver.start_session()


@contextmanager
def firefox(folder):
    """Run Firefox with its profile and downloads in `folder`. An error in a page's script fails the test."""
    if FIREFOX is None:
        pytest.skip("Firefox is not on PATH")
    marionette = pytest.importorskip("marionette_driver")
    log = folder / "firefox.log"
    downloads = {"browser.download.folderList": 2, "browser.download.dir": str(folder / "downloads")}
    driver = marionette.marionette.Marionette(
        app="fxdesktop",
        bin=FIREFOX,
        port=0,
        headless=True,
        workspace=str(folder),
        gecko_log=str(log),
        prefs=_NO_BACKGROUND_REQUESTS | downloads,
        socket_timeout=PATIENCE_SECONDS,
    )
    try:
        driver.start_session()
        driver.set_window_rect(**DESKTOP)
        yield Firefox(driver, marionette.errors.MarionetteException)
    finally:
        driver.cleanup()
        driver.instance = None  # or it tidies up noisily as Python ends
    assert re.findall(r"JavaScript error: http.*", log.read_text(errors="replace")) == []
