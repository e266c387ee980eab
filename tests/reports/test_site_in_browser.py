import shutil

import pytest

from league.forecast.run import forecast
from tests.builders import played, season, tournament
from tests.reports.small_leagues import AWKWARD, renamed
from tests.reports.test_site import write_site

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
pytestmark = [pytest.mark.long, pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not on PATH")]

PHONE = 375
LONG = ["W" * 60, "千葉ジェッツ", *AWKWARD]

# What sticks out of the screen, other than inside a scrolling table or bracket.
MEASURE = """async () => {
    await document.fonts.ready;
    const out = [...document.querySelectorAll("body *:not(.scroll *)")].filter(
        one => one.getBoundingClientRect().right > innerWidth + 0.5);
    return {
        width: document.documentElement.scrollWidth,
        out: out.map(one => one.outerHTML.slice(0, 80)),
        links: [...document.links].map(link => link.href.split("#")[0]),
        font: [...document.fonts].some(font => font.status === "loaded"),
    };
}"""


@pytest.fixture(scope="module")
def browser():
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=CHROMIUM)
        yield chromium
        chromium.close()


@pytest.mark.parametrize(
    ("competition", "games"),
    [(season(1977), 120), (renamed(tournament(12, format="groups", groups=2), LONG)._replace(name="M" * 80), None)],
    ids=["a season in progress", "awkward names"],
)
def test_on_a_phone(browser, competition, games, tmp_path):
    situation = played(competition, games)
    write_site(situation, tmp_path, forecast(situation, 50, 1, workers=1) if situation.unplayed else None)
    files = {path.as_uri() for path in tmp_path.rglob("*")}
    page, trouble = browser.new_page(viewport={"width": PHONE, "height": 700}, offline=True), []
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("requestfailed", lambda request: trouble.append(request.url))
    page.on("request", lambda request: None if request.url in files else trouble.append(request.url))
    game = next(game for game in situation.played if game.involves(0))
    for path in [*tmp_path.glob("*.html"), tmp_path / "teams/1.html", tmp_path / f"games/{game.number}.html"]:
        page.goto(path.as_uri())
        found = page.evaluate(MEASURE)
        assert (found["width"], found["out"], found["font"]) == (PHONE, [], True), path.name
        assert set(found["links"]) <= files
    page.close()
    assert not trouble
