"""Test the static site in a real browser, on a phone and on a desktop."""

import pytest

from league.forecast.run import forecast
from tests.browsers import DESKTOP, PHONE, chromium, new_tab, serious_violations, sticking_out
from tests.builders import played, season, tournament
from tests.reports.small_leagues import AWKWARD, league_of, renamed
from tests.reports.test_site import write_site

pytestmark = pytest.mark.long

LONG_NAMES = ["W" * 60, "千葉ジェッツ", *AWKWARD]
NEEDS_A_SWIPE = "[...document.querySelectorAll('.scroll')].filter(one => one.scrollWidth > one.clientWidth + 1).length"


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser, tmp_path):
    """Return a function that writes a site and opens one page of each kind in turn."""
    problems = []

    def pages(situation, **options):
        write_site(situation, tmp_path, forecast(situation, 1000, 1, workers=1) if situation.unplayed else None)
        files = {path.as_uri() for path in tmp_path.rglob("*")}
        tab = new_tab(browser, problems, offline=True, **options)
        tab.on("request", lambda request: None if request.url in files else problems.append(request.url))
        for path in [*tmp_path.glob("*.html"), *(min(folder.glob("*.html")) for folder in folders_of(tmp_path))]:
            tab.goto(path.as_uri())
            yield tab
        tab.context.close()

    yield pages
    assert not problems


def folders_of(site):
    return {path.parent for path in site.glob("*/*.html")}


def following(competition):
    return competition._replace(followed=(0,))


def test_on_a_phone_nothing_is_clipped_and_no_figure_needs_a_swipe(visit):
    for tab in visit(played(following(season(2024, games=6)), 60), viewport=PHONE):
        assert (sticking_out(tab), tab.evaluate(NEEDS_A_SWIPE), serious_violations(tab)) == ([], 0, []), tab.url


def test_awkward_names_fit_a_phone(visit):
    cup = renamed(tournament(12, format="groups", groups=2, best_of="3"), LONG_NAMES)._replace(name="M" * 80)
    for tab in visit(played(following(cup)), viewport=PHONE):
        assert sticking_out(tab) == [], tab.url


def test_the_dark_scheme_fits_a_desktop_and_is_accessible(visit):
    cup = following(tournament(8, format="groups", groups=2, best_of="3"))
    for tab in visit(played(cup, 9), viewport=DESKTOP, color_scheme="dark"):
        assert (sticking_out(tab), serious_violations(tab)) == ([], []), tab.url


def test_on_a_phone_the_calendar_has_a_column_for_each_weekday(browser, tmp_path):
    write_site(played(season(1950), 1), tmp_path, None)
    tab = new_tab(browser, [], PHONE)
    tab.goto(min(tmp_path.glob("days/1950-01-*.html")).as_uri())
    days = tab.locator(".days small").evaluate_all(
        "all => all.map(one => [one.getBoundingClientRect().x, one.innerText])"
    )
    assert [name for _, name in sorted(set(map(tuple, days)))] == ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"]
    tab.context.close()


def test_a_line_score_is_whole_after_three_overtimes(browser, tmp_path):
    lines = ((25, 25),) * 4 + ((2, 2), (10, 10), (12, 12), (11, 15))
    write_site(league_of(["Ants:60", "Bees:20"], [(0, 1, 135, 139, lines)]), tmp_path, None)
    tab = new_tab(browser, [], PHONE)
    tab.goto((tmp_path / "games/1.html").as_uri())
    assert "OT3" in tab.inner_text(".lines") and tab.evaluate(NEEDS_A_SWIPE) == 0
    tab.context.close()
