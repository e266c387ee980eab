"""Test the newspaper page, the team cards and printing as PNG."""

import io
from functools import cache

import pytest
from PIL import Image

from engine.players.cards import ROLE_CARDS
from league.competition.resolver import resolve
from league.errors import LimitError, OptionError
from league.reports.paper.newspaper import print_newspaper
from league.reports.paper.output import PrintOptions
from league.reports.paper.pages import print_cards, print_scoresheets
from league.reports.views.players.player_wording import agate_names
from league.reports.views.selection import Selection
from league.reports.views.stories.newspaper import newspaper
from league.stats.box_scores import game_lines
from tests.builders import better_seed_wins, played, season, tournament
from tests.reports.paper.pdf_checks import assert_footers, assert_tidy
from tests.reports.paper.printing import long_names, pages_of, with_records


@cache
def early_season():
    return played(season(1986), 60)


@pytest.mark.long
@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_a_days_page_has_every_score_and_box_score_the_standings_and_the_leaders(tmp_path, paper):
    situation = early_season()
    day = situation.games[20].date
    (page,) = pages_of(tmp_path, print_newspaper, situation, Selection(until=day), paper=paper)
    for game in (game for game in situation.games if game.date == day):
        for side, lines in enumerate(game_lines(situation.competition, game)):
            first, second, third, fourth, ticks, *overtimes = (line[side] for line in game.result.lines)
            by_period = " ".join(map(str, (first, second, third, fourth + ticks, *overtimes)))
            assert page.has(f"{by_period} {sum(line[side] for line in game.result.lines)}")
            best = max(lines[:-1], key=lambda line: line.points)
            name, shots = best.name.split()[-1], f"{best.field_goals}-{best.field_goal_attempts}"
            in_agate = f"{name} {shots} {best.free_throws}-{best.free_throw_attempts} {best.points}"
            in_the_lead_games_table = f"{name} {best.minutes} {shots}"
            assert page.has(in_agate) or page.has(in_the_lead_games_table)
    for team in situation.competition.entrants:
        then = [game for game in situation.games if game.date <= day and game.involves(team.id)]
        wins = sum(game.winner == team.id for game in then)
        assert page.has(f"{team.name} {wins} {len(then) - wins}")
    assert page.has("Scoring leaders") and page.has("Atlantic Division")
    assert_footers([page], "1985–86 NBA", f"{day:%A, %b} {day.day}")
    assert_tidy([page])


@pytest.mark.long
def test_a_lone_games_page_keeps_its_commentary_on_the_shorter_paper(tmp_path):
    for seed in range(6):
        situation = played(tournament(["2024 Celtics", "2024 Nuggets"], seed=seed))
        (page,) = pages_of(tmp_path, print_newspaper, situation, Selection(), paper="letter")
        assert page.has("How it happened")
        assert_tidy([page])


def test_the_followed_teams_game_leads_the_page():
    situation = early_season()
    games = [game for game in situation.played if game.day == situation.games[0].day]
    for game in games[:3]:
        following = resolve(situation.competition.with_results(situation.new_results)._replace(followed=(game.home,)))
        page = newspaper(following, Selection(until=game.date))
        assert page.lead.number == game.number and len(page.boxes) == len(games) - 1


@pytest.mark.parametrize("teams", [2, 8, 64])
@pytest.mark.long
def test_a_cups_day_keeps_every_game_whatever_their_number_and_names(tmp_path, teams):
    situation = played(tournament(with_records(long_names(teams))), teams // 2)
    pages = pages_of(tmp_path, print_newspaper, situation, Selection())
    for number in range(teams):
        assert any(page.has(f"m{number:02d}") for page in pages)
    assert len(pages) == 1 or teams == 64
    assert_tidy(pages)


@pytest.mark.long
def test_long_names_do_not_split_the_standings(tmp_path):
    situation = played(tournament(with_records(long_names(6)), format="round-robin"), 3)
    (page,) = pages_of(tmp_path, print_newspaper, situation, Selection())
    assert page.has("Standings") and not page.has("continued")
    assert_tidy([page])


def test_a_small_leagues_final_has_the_regular_season_beside_it():
    page = newspaper(played(season(1997, league="wnba", games=7)), Selection())
    assert sum(len(block.rows) for block in page.standings if hasattr(block, "rows")) == 8


def test_a_card_has_the_record_the_coach_and_the_roles_scorers(tmp_path):
    situation = resolve(tournament(["1986 Celtics", "Otters:60"], rules="real-experience,true-to-record"))
    (page,) = pages_of(tmp_path, print_cards, situation, (), paper="a4")
    for text in (
        "Boston Celtics 67-15",
        "rating +44",
        "Larry Bird ▲ 25.8",
        "Kevin McHale 21.3",
        "K.C. Jones",
        "Otters 60-22",
    ):
        assert page.has(text)
    assert_tidy([page])


@pytest.mark.long
def test_cards_are_nine_to_a_page(tmp_path):
    pages = pages_of(tmp_path, print_cards, resolve(tournament(10)), ())
    assert [page.flow.count("Coach") for page in pages] == [9, 1]


@pytest.mark.long
def test_a_picture_holds_a_few_pages_one_under_another_or_the_one_asked_for():
    situation = played(tournament(6))

    def picture(games, page=None):
        return Image.open(io.BytesIO(print_scoresheets(situation, games, PrintOptions(kind="png", page=page)).content))

    both, second = picture(situation.games), picture(situation.games, 2)
    assert second.size == (1224, 1584) and both.height > 2 * 1584
    assert both.crop((0, both.height - 1584, 1224, both.height)).tobytes() == second.tobytes()
    with pytest.raises(LimitError, match="at most 8 pages, and this report has 9; pick one"):
        picture(situation.games * 7)
    with pytest.raises(OptionError, match="has 2 pages"):
        picture(situation.games, 3)


@pytest.mark.parametrize("kind, page", [("pdf", 1), ("png", 0)])
def test_a_page_number_is_for_a_picture_and_counts_from_one(kind, page):
    with pytest.raises(OptionError) as refusal:
        PrintOptions(kind=kind, page=page)
    assert refusal.value.field == "page"


def test_agate_uses_surnames_and_adds_just_enough_to_tell_teammates_apart():
    names = ["Joe Barry Carroll", "Nick Van Exel", "Gary Payton II", "Nenê", "Sam Jones", "K.C. Jones"]
    names += ["Jalen Williams", "Jaylin Williams"]
    expected = ["Carroll", "Van Exel", "Payton II", "Nenê", "S. Jones", "K. Jones", *names[-2:]]
    assert agate_names(tuple(ROLE_CARDS[0]._replace(name=name) for name in names)) == expected


def test_a_finals_page_tells_how_both_teams_reached_it():
    page = newspaper(resolve(tournament(4, best_of="3"), better_seed_wins), Selection())
    assert {block.title: block.lines for block in page.standings} == {
        "Final": ["Team 1 beat Team 2 2-0."],
        "The road here: Team 1": ["Team 1 beat Team 4 2-0."],
        "The road here: Team 2": ["Team 2 beat Team 3 2-0."],
    }
