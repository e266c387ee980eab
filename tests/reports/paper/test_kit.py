"""Test which games the week's kit has, and read its pages back from the PDF."""

import datetime
import io
import re

import pypdfium2
import pytest

from league.competition.resolver import resolve
from league.errors import MoveError
from league.market.drafting import with_new_draft
from league.reports.views.games.kit import kit_games
from tests.browsers import chromium
from tests.builders import played, season, tournament
from tests.reports.paper.pdf_checks import assert_footers, assert_tidy, read_pdf
from tests.reports.paper.printing import AWKWARD, long_names, with_records
from tests.reports.paper.test_charts import assert_both_checks, assert_every_row, smallest_type
from tests.reports.small_leagues import file_of, league_of

EVERY_RULE = "real-experience,referees,coach,true-to-history"


def kit_pages(situation, **options):
    made = file_of(situation, "kit", "pdf", **options)
    pages = read_pdf(io.BytesIO(made.content))
    assert (made.pages, made.warnings) == (len(pages), ())
    return pages


def titles(situation, **options):
    """Return the titles of a kit's pages, from its HTML, which is far quicker to make than its PDF."""
    html = file_of(situation, "kit", "html", **options).text
    mastheads = re.findall(r'<p class="title"><b.*?>(.*?)</b><span.*?>(.*?)</span>', html)
    return [what or name for name, what in mastheads]


def test_a_team_gets_its_unplayed_games_of_seven_days():
    situation = played(season(1986), 100)
    team = next(one.id for one in situation.competition.entrants if one.code == "BOS")
    coming = [game for game in situation.games_of[team] if not game.result]
    week = [game for game in coming if game.date < coming[0].date + datetime.timedelta(7)]
    assert kit_games(situation, (team,)) == week and 1 < len(week) < 6


def test_a_team_in_a_series_gets_every_game_that_it_may_still_need():
    situation = played(tournament(2, best_of="7"), 2)
    assert [game.index for game in kit_games(situation, (0,))] == [3, 4, 5, 6, 7]
    assert "if necessary" in (html := file_of(situation, "kit", "html", team="T1").text) and "Series under way" in html


@pytest.mark.parametrize(("teams", "games"), [(4, 6), (10, 15), (40, 20)])
def test_no_followed_team_means_whole_days_of_everyones_games(teams, games):
    assert len(kit_games(resolve(tournament(teams, format="round-robin")), ())) == games


def test_the_followed_teams_are_the_default():
    situation = league_of(6, [(0, 1), (2, 3), (4, 5), (1, 2)], followed=(0, 3))
    counts = [titles(situation, **options).count("Scoresheet") for options in ({}, {"team": "T5"}, {"everyone": True})]
    assert counts == [2, 1, 4]


@pytest.mark.parametrize("games", [1, 2, 3, 4])
def test_the_charts_share_one_sheet_with_no_blank_page(games):
    pages = titles(league_of(2, [(0, 1)] * games))
    front = pages.index("Highlights")
    assert front % 2 == 0 and pages[front + 1] == "Rare Plays and the finish"
    assert len(pages) == games + 4 and pages[-1] == "Standings"


@pytest.mark.parametrize(
    ("rules", "explained"),
    [
        ("", {"The matchup"}),
        ("referees,coach", {"The matchup", "R: Referees", "Coach"}),
        ("real-experience,true-to-history", {"E: Experience", "True to record", "Era pace"}),
    ],
)
def test_the_charts_explain_only_the_leagues_own_rules(rules, explained):
    html = file_of(resolve(tournament(2, rules=rules)), "kit", "html").text
    always = {"Play twelve highlights", "Final Ticks", "Overtime"}
    assert set(re.findall(r"<strong>(.*?)[.,]?</strong>", html)) == always | explained
    assert html.count('<td class="mark">R<') == 4 * ("R: Referees" in explained)


def test_a_kit_with_no_games_says_why():
    (warning,) = file_of(played(tournament(4)), "kit", "html").warnings
    assert "Every game of Cup has been played" in warning and "Scoresheet" not in titles(played(tournament(4)))
    (warning,) = file_of(league_of(3, [(0, 1)]), "kit", "html", team="T3").warnings
    assert "No game is scheduled for Team 3" in warning


def test_the_draft_comes_first():
    with pytest.raises(MoveError, match="The draft comes first"):
        file_of(resolve(with_new_draft(tournament(4), "1986", None, 5)), "kit", "html")


@pytest.mark.parametrize("large", [False, True])
def test_names_stay_text(large):
    html = file_of(league_of(with_records(AWKWARD), [(0, 1)]), "kit", "html", large=large).text
    assert "<b>Bold</b>" not in html and "&lt;b&gt;Bold" in html


@pytest.fixture(scope="module")
def celtics():
    return played(season(1986, rules=EVERY_RULE, follow=["Celtics"]), 100)


@pytest.mark.long
def test_the_kit_has_the_sheets_the_cards_the_charts_and_the_standings(celtics):
    games, pages = kit_games(celtics, celtics.competition.followed), kit_pages(celtics)
    names = [celtics.competition.entrants[team].name for game in games for team in (game.visitor, game.home)]
    assert len(pages) == len(games) + 4
    for game, page in zip(games, pages, strict=False):
        assert f"GAME {game.number} " in page.text and page.has("Rolls")
    (cards,) = (page for page in pages if page.has("Team cards"))
    assert all(map(cards.has, names)) and cards.flow.count("Coach") == len(set(names))
    assert_every_row(pages)
    assert pages[-1].has("Pacific Division")
    assert_footers(pages, "1985–86 NBA", "Through")


@pytest.mark.long
@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_large_print_never_shrinks_and_keeps_a_sheet_on_its_page(paper):
    competition = tournament(with_records(long_names(2)), rules=EVERY_RULE, best_of="3")
    pages = kit_pages(resolve(competition._replace(title="W" * 80, notes={1: "note " * 200})), large=True, paper=paper)
    assert smallest_type(pages) == 12
    assert all(page.has("Rolls") and page.has("Referees") for page in pages[:3]) and pages[4].has("Advantage")
    assert_every_row(pages)
    assert_tidy(pages)


@pytest.mark.long
@pytest.mark.parametrize("large", [False, True])
def test_a_browser_prints_the_same_pages(celtics, large):
    with chromium() as browser:
        tab = browser.new_page()
        tab.set_content(file_of(celtics, "kit", "html", large=large).text)
        tab.evaluate("document.fonts.ready")
        pages = read_pdf(io.BytesIO(tab.pdf(prefer_css_page_size=True)))
    sheets = len(kit_games(celtics, celtics.competition.followed))
    front = next(index for index, page in enumerate(pages) if page.has("Advantage"))
    assert front % 2 == 0 and all(page.has("Rolls") and page.has("Referees") for page in pages[:sheets])
    assert_every_row(pages[front : front + (5 if large else 2)])
    assert_both_checks(pages[front + (5 if large else 1)])
    assert "…" not in "".join(page.flow for page in pages)
    assert (smallest_type(pages) >= 12) == large


@pytest.mark.long
@pytest.mark.parametrize(("what", "options"), [("cards", {}), ("scoresheets", {"roomy": True})])
def test_cards_and_roomy_sheets_are_in_their_teams_colors(what, options):
    competition = tournament(2)
    fills = [(0, 100, 0), (255, 200, 0)]
    entrants = [
        team._replace(colors="#{:02x}{:02x}{:02x} / #ffffff".format(*fill))
        for team, fill in zip(competition.entrants, fills, strict=True)
    ]
    pdf = file_of(resolve(competition._replace(entrants=tuple(entrants))), what, "pdf", **options).content
    picture = pypdfium2.PdfDocument(pdf)[0].render().to_pil().convert("RGB")
    assert set(fills) <= {color for count, color in picture.getcolors(10**6) if count > 300}
