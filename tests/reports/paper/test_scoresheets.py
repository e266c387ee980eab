"""Printed scoresheets, filled and empty."""

from functools import partial

import pypdfium2
import pytest
from PIL import ImageChops, ImageFilter
from weasyprint import HTML

from league.cli.reporting import write_to
from league.competition.facts import Result
from league.competition.playing import referees_of
from league.competition.resolver import resolve
from league.reports.paper.pages import PrintOptions, print_blank, print_scoresheets
from league.reports.views.scoresheet import scoresheet
from tests.builders import played, tournament
from tests.reports.paper.pdf_checks import assert_framed, assert_tidy, read_pdf
from tests.reports.paper.printing import long_names, pages_of, print_to, whole_season, with_records

ALL_RULES = "experience,referees,coach,true-to-record"
QUARTERS = ((21, 22), (23, 24), (25, 26), (31, 28), (4, 4))  # 104 each


def sheet_text(tmp_path, situation):
    (page,) = pages_of(tmp_path, print_scoresheets, situation, situation.games[:1])
    assert_tidy([page])
    return page.text


def typed(visitor_points, home_points, lines=None):
    result = Result(1, 0, "final", visitor_points, home_points, lines)
    return resolve(tournament(["Ants:60", "Bees:50"])._replace(results={1: result}))


def test_four_games_a_page_with_their_scores_page_numbers_and_progress(tmp_path):
    situation, steps = whole_season(), []
    games = situation.games[95:104]
    printed = print_to(
        tmp_path / "sheets.pdf", print_scoresheets, situation, games, progress=lambda *step: steps.append(step)
    )
    pages = read_pdf(tmp_path / "sheets.pdf")
    assert printed.pages == 3 and steps == [(0, 3), (1, 3), (2, 3), (3, 3)]
    for place, game in enumerate(games):
        page = pages[place // 4]
        assert f"GAME {game.number} " in page.text
        assert f"Final {game.result.visitor_points} {game.result.home_points}" in page.text
        assert situation.competition.entrants[game.winner].name in page.bold_text()
    assert_framed(pages, "2024", "Final, ")
    assert_tidy(pages)


@pytest.mark.long
def test_stamped_pages_look_like_plainly_rendered_ones(tmp_path):
    situation = played(tournament(10, rules=ALL_RULES), 3)
    for name in ("sheets.pdf", "sheets.html"):
        print_to(tmp_path / name, print_scoresheets, situation, situation.games[2:4], paper="a4")
    plain = HTML(filename=tmp_path / "sheets.html").write_pdf()
    stamped = (tmp_path / "sheets.pdf").read_bytes()
    for pair in zip(pypdfium2.PdfDocument(plain), pypdfium2.PdfDocument(stamped), strict=True):
        images = [page.render(scale=2).to_pil().convert("L").filter(ImageFilter.BoxBlur(2)) for page in pair]
        assert ImageChops.difference(*images).getextrema()[1] < 60


@pytest.mark.parametrize(
    "teams, marks",
    [
        (["Ants:60", "Bees:55"], "even matchup: underdog even matchup: favorite"),
        (["Ants:60", "Bees:54"], "\nunderdog favored\n"),
        (["Ants:60", "Bees:47"], "heavy underdog heavily favored"),
    ],
)
def test_an_unplayed_game_says_who_is_favored(tmp_path, teams, marks):
    text = sheet_text(tmp_path, played(tournament(teams), 0))
    assert "GAME 1" in text and "Day 1" in text and "Bees Ants" in text and "HOME 60-22" in text
    assert marks in text and "\nFinal\n" in text


def test_the_house_rules_are_spelled_out(tmp_path):
    # 41 wins at 50 is a swing of +2 in the rules' own table.
    situation = played(tournament(["Ants:50", "Bees:41"], rules=ALL_RULES), 0)
    text = sheet_text(tmp_path, situation)
    assert "Swing +2: home has the advantage on 15, 22\n" in text
    assert "Visitor no icons or prospects" in text and "Home icon: star guard\n" in text
    assert f"Referees {', '.join(referees_of(situation.competition, 1))}" in text
    assert "Coach home rolls" in text
    assert "1 SG 2 SF 3 C" in text and "4 RG 5 BC 6 SG" in text and "13 C" in text


def test_a_score_typed_without_lines_fills_only_the_final(tmp_path):
    text = sheet_text(tmp_path, typed(99, 101))
    assert "Final 99 101" in text and "\n1st\n" in text


def test_a_fourth_overtime_gets_a_row(tmp_path):
    text = sheet_text(tmp_path, typed(135, 137, (*QUARTERS, (8, 8), (8, 8), (8, 8), (7, 9))))
    for row in ("1st 21 22", "4th 31 28", "OT 3 8 8", "OT 4 7 9", "Final 135 137"):
        assert row in text


@pytest.mark.long
def test_endless_overtimes_share_the_last_row(tmp_path):
    text = sheet_text(tmp_path, typed(191, 193, (*QUARTERS, *[(10, 10)] * 8, (7, 9))))
    assert "OT 5 10 10" in text and "OT 6–9 37 39" in text


def test_a_forfeit_has_no_points(tmp_path):
    competition = tournament(["Ants:60", "Bees:50"])
    ants, bees = competition.entrants
    assert "Final Forfeit Won" in sheet_text(
        tmp_path, resolve(competition._replace(entrants=(ants, bees._replace(withdrawn=1))))
    )


def test_the_tallies_of_every_line_add_up_to_it():
    situation = played(tournament(20, format="round-robin", legs=2, rules=ALL_RULES))
    assert any(len(game.result.lines) > 5 for game in situation.games)
    for game in situation.games:
        tallies = scoresheet(situation, game).tallies
        for line, points in enumerate(game.result.lines):
            assert tuple(sum(sum(tallies.get((line, side, box), ())) for box in range(3)) for side in (0, 1)) == points


@pytest.mark.long
def test_long_names_stay_whole_and_in_their_boxes(tmp_path):
    names = long_names(21, "o")[-8:]
    situation = played(tournament(with_records(names), rules=ALL_RULES))
    (page,) = pages_of(tmp_path, print_scoresheets, situation, situation.games[:4], paper="a4")
    assert all(map(page.has, names))
    assert_tidy([page])


def test_an_interruption_leaves_no_file(tmp_path):
    def interrupt(done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        make = partial(print_scoresheets, whole_season(), whole_season().games, PrintOptions(), interrupt)
        write_to(tmp_path / "new" / "sheets.pdf", make)
    assert not list(tmp_path.iterdir())


def test_no_games_is_not_an_error(tmp_path):
    (page,) = pages_of(tmp_path, print_scoresheets, whole_season(), [])
    assert page.has("No games to print.")


def test_the_blank_sheet_has_four_games_of_nine_rows(tmp_path):
    (page,) = pages_of(tmp_path, print_blank)
    for row in ("1st", "2nd", "3rd", "4th", "Ticks", "OT1", "OT2", "OT3", "VISITOR", "HOME"):
        assert page.flow.count(row) == 4
    assert_tidy([page])
