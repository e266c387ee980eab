"""Test printed standings, and other documents of tables."""

import re

import pytest

from league.competition.resolver import resolve
from league.reports.paper.pages import print_document, print_standings
from league.reports.paper.tables import fit_table
from league.reports.paper.templates import Templates
from league.reports.views.document import Cell, Document, Header, Notes, Table, plain_row
from league.reports.views.standings.cross_table import cross_tables
from tests.builders import played, tournament, win_for
from tests.reports.paper.pdf_checks import A4, LETTER, assert_footers, assert_tidy
from tests.reports.paper.printing import long_names, pages_of, whole_season, with_records


@pytest.mark.long
def test_a_season_fits_one_page_with_every_record_and_its_tiebreaks(tmp_path):
    situation = whole_season()
    (page,) = pages_of(tmp_path, print_standings, situation)
    for team in situation.competition.entrants:
        wins = sum(game.winner == team.id for game in situation.games[:1230])
        assert re.search(rf"{team.name} \w+ {wins} {82 - wins} .* {team.wins}-{team.losses} {team.division}", page.text)
    assert "Tiebreaks" in page.text and " over " in page.text
    assert_footers([page], "2024", "Final, ")
    assert_tidy([page])


@pytest.mark.parametrize("paper, size, format_", [("letter", LETTER, "single"), ("a4", A4, "swiss")])
@pytest.mark.long
def test_long_names_wrap_whole_under_a_header_on_every_page(tmp_path, paper, size, format_):
    names = long_names(64)
    pages = pages_of(tmp_path, print_standings, played(tournament(with_records(names), format=format_), 0), paper=paper)
    assert len(pages) > 1 and {page.size for page in pages} == {size}
    for name in names:
        assert any(page.has(name) for page in pages), "a row was split or cut"
    for page in pages:
        assert not re.search(r"\d+-\d+$", page.text, re.MULTILINE) or re.search(r"Team .*W L", page.text)
    assert_footers(pages, "Cup", "Before the first game")
    assert_tidy(pages)


def test_a_cross_table_reads_across_from_the_rows_team(tmp_path):
    competition = tournament(["Ants:60", "Bees:50", "Cats:40"], format="round-robin")
    situation = resolve(
        competition, lambda game: win_for(game, min(game.visitor, game.home), by=game.visitor + game.home)
    )
    (page,) = pages_of(tmp_path, print_standings, situation)
    for row in ("1 Ants × 101-100 102-100", "2 Bees 100-101 × 103-100", "3 Cats 100-102 100-103 ×"):
        assert row in page.text


def test_each_group_has_a_cross_table_and_the_end_has_placings(tmp_path):
    pages = pages_of(tmp_path, print_standings, played(tournament(8, format="groups", groups=2, legs=2)))
    text = "\n".join(page.text for page in pages)
    assert text.count("# Team 1 2 3 4") == 2
    assert "Group A" in text and "Group B" in text and "Final placings" in text and "Champion" in text
    assert_tidy(pages)


def test_the_cross_tables_of_all_groups_line_up():
    names = ["Ants:60", "Minnesota Timberwolves:50", "Bees:40", "Cats:30", "Dogs:20", "Elks:10"]
    tables = list(cross_tables(played(tournament(names, format="groups", groups=2))).values())
    first, second = ([part.widths for part in fit_table(table, 500, tables)] for table in tables)
    assert first == second


def heat_map(teams, places):
    columns = [Header("name", "Team", numeric=False), *(Header(f"place_{at}", f"p{at}") for at in range(places))]
    cells = [Cell("100%", heat=place / places) for place in range(places)]
    rows = [plain_row(f"Minnesota Timberwolves {team}", *cells) for team in range(teams)]
    return Document("Cup: forecast", "500 runs", [Table("Places", columns, rows), Notes("", ["A note."])])


@pytest.mark.parametrize("teams, places", [(30, 20), (2, 64)])
@pytest.mark.long
def test_a_wide_table_keeps_every_cell_inside_the_margins(tmp_path, teams, places):
    pages = pages_of(tmp_path, print_document, played(tournament(4), 0), heat_map(teams, places), paper="a4")
    words = [word["text"] for page in pages for word in page.words]
    assert words.count("100%") == teams * places
    assert {f"p{place}" for place in range(places)} <= set(words)
    assert pages[0].has("Forecast") and pages[0].has("500 runs") and pages[-1].has("A note.")
    assert_tidy(pages)


def test_heat_darkens_steadily_in_gray_and_leaves_black_figures_legible():
    heat_style = Templates(None, for_browser=True).environment.globals["heat_style"]

    def gray(heat):
        red, green, blue = bytes.fromhex(heat_style(heat).partition("#")[2])
        return 0.299 * red + 0.587 * green + 0.114 * blue

    grays = [gray(step / 10) for step in range(11)]
    assert grays == sorted(set(grays), reverse=True)
    assert grays[0] > 254 and 128 < grays[-1] < 175


def test_the_third_place_game_decides_third_and_fourth_place(tmp_path):
    (page,) = pages_of(tmp_path, print_standings, played(tournament(4, third_place=True)))
    finishes = [line.split()[-2] for line in page.text.splitlines() if line.endswith(" place")]
    assert finishes == ["Third", "Fourth"]


def test_real_figures_are_set_apart_from_those_of_the_replay():
    table = Table("", [Header("rebounds", "Reb"), Header("real_rebounds", "Real")], [plain_row("9.1", "9.8")])
    assert fit_table(table, 200)[0].classes == ["figure", "figure real"]
