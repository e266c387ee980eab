"""Drive a real Chromium, and collect the errors and warnings of its pages."""

import shutil
from contextlib import contextmanager

import pytest

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
PHONE, DESKTOP = {"width": 390, "height": 780}, {"width": 1280, "height": 800}

# Finds the elements that overflow the screen, except inside a scrolling table or bracket.
_STICKING_OUT = """async () => {
    await document.fonts.ready;
    const out = [...document.querySelectorAll("body *:not(.scroll *)")].filter(
        one => one.checkVisibility() && one.getBoundingClientRect().right > innerWidth + 0.5);
    const wide = document.documentElement.scrollWidth > innerWidth ? ["the page"] : [];
    return [...wide, ...out.map(one => one.outerHTML.slice(0, 80))];
}"""


@contextmanager
def chromium():
    if CHROMIUM is None:
        pytest.skip("Chromium is not on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-background-networking"])
        yield browser
        browser.close()


def new_tab(browser, trouble, viewport=DESKTOP, **options):
    """Open a tab whose errors and warnings are added to `trouble`."""
    page = browser.new_context(viewport=viewport, **options).new_page()
    page.set_default_timeout(15_000)
    page.on("console", lambda message: message.type in ("error", "warning") and trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(str(error)))
    return page


def sticking_out(page):
    return page.evaluate(_STICKING_OUT)


def serious_violations(page):
    from axe_playwright_python.sync_playwright import Axe

    # Axe's preloading fetches style sheets from a script, which the static site's files do not allow.
    found = Axe().run(page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
    serious = (one for one in found if one["impact"] in ("serious", "critical"))
    return [(one["id"], one["nodes"][0]["html"][:120], one["nodes"][0]["failureSummary"]) for one in serious]
