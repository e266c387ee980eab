"""Test printed brackets."""

import pytest

from league.competition.resolver import resolve
from league.errors import OptionError
from league.reports.paper.output import PrintOptions
from league.reports.paper.pages import bracket_pages, print_bracket
from league.reports.paper.sizes import paper_size
from tests.builders import better_seed_wins, played, tournament
from tests.reports.paper.pdf_checks import A4, LETTER, assert_footers, assert_tidy
from tests.reports.paper.printing import long_names, pages_of, whole_season, with_records


def test_a_seasons_play_in_and_playoffs_share_a_landscape_page(tmp_path):
    situation = whole_season()
    (page,) = pages_of(tmp_path, print_bracket, situation)
    assert page.size == LETTER[::-1]
    for game in situation.games[1230:]:
        assert page.has(situation.competition.entrants[game.home].name)
    assert page.has("Play-in") and page.has("Finals · Best of 7")
    assert page.has(f"CHAMPION {situation.competition.entrants[situation.games[-1].winner].name}")
    assert_footers([page], "2024", "Final, ")
    assert_tidy([page])


def test_a_series_shows_seeds_and_wins_with_only_the_winner_in_bold(tmp_path):
    situation = resolve(tournament(["Ants:60", "Bees:50", "Cats:40", "Dogs:30"], best_of="5"), better_seed_wins)
    (page,) = pages_of(tmp_path, print_bracket, situation)
    for series in ("1 Ants 3 4 Dogs 0", "2 Bees 3 3 Cats 0", "1 Ants 3 2 Bees 0"):
        assert page.has(series)
    assert [page.bold_text().count(name) for name in ("Ants", "Bees", "Cats", "Dogs")] == [3, 1, 0, 0]


def test_an_unplayed_bracket_gives_game_numbers_and_where_teams_come_from(tmp_path):
    (page,) = pages_of(tmp_path, print_bracket, played(tournament(16, format="double"), 0))
    assert page.has("W1 · Game 1") and page.has("Loser of W1") and page.has("Second final")
    assert_tidy([page])


@pytest.mark.parametrize("paper, size", [("letter", LETTER), ("a4", A4)])
@pytest.mark.long
def test_64_long_names_stay_apart_on_one_sheet(tmp_path, paper, size):
    situation = played(tournament(with_records(long_names(64, "W")), third_place=True))
    (page,) = pages_of(tmp_path, print_bracket, situation, paper=paper)
    assert page.size == size[::-1]
    for number in range(64):
        assert page.has(f"W{number:02d}"), "a shortened name keeps its end"
    assert min(char["size"] for char in page.chars) > 5.4
    assert_tidy([page])


@pytest.mark.long
def test_a_larger_field_has_regions_and_a_page_for_the_final_rounds(tmp_path):
    pages = pages_of(tmp_path, print_bracket, played(tournament(72), 0))
    assert len(pages) == 5
    assert all(
        page.has(f"{name} region") for name, page in zip(("East", "West", "South", "Midwest"), pages, strict=False)
    )
    assert pages[-1].has("final rounds") and pages[-1].has("Midwest winner") and pages[-1].has("CHAMPION")
    for number in range(1, 73):
        assert sum(page.has(f"{number} Team {number}") for page in pages) >= 1
    assert_footers(pages, "Cup", "Before the first game")


@pytest.mark.parametrize("paper", ["letter", "a4"])
@pytest.mark.parametrize(
    "size, options, count",
    [(16, {"format": "double"}, 1), (42, {}, 1), (64, {"third_place": True}, 1), (128, {}, 5), (512, {}, 9)],
)
def test_a_field_takes_the_expected_number_of_pages(paper, size, options, count):
    assert len(bracket_pages(played(tournament(size, **options), 0), paper_size(paper))) == count


def test_a_round_robin_has_no_bracket():
    with pytest.raises(OptionError, match=r"no bracket.*standings"):
        print_bracket(played(tournament(4, format="round-robin")), PrintOptions())
