"""Test printed schedules."""

import re

import pytest

from league.reports.paper.pages import print_schedule
from league.reports.paper.schedule import rows_per_column, schedule_cards
from league.reports.views.games.schedule import league_schedule
from tests.builders import played, season, tournament
from tests.reports.paper.pdf_checks import assert_footers, assert_tidy
from tests.reports.paper.printing import long_names, pages_of, whole_season, with_records


@pytest.mark.long
def test_a_teams_season_is_one_page_with_its_record_so_far(tmp_path):
    situation = played(season(), 60)
    entrants = situation.competition.entrants
    (page,) = pages_of(tmp_path, print_schedule, situation, 0)
    wins = losses = 0
    for game in (game for game in situation.games if game.involves(0)):
        line = f"{game.number} {game.date:%b} {game.date.day}, {game.date.year} "
        line += f"{'vs' if game.home == 0 else 'at'} {entrants[game.opponent(0)].name}"
        if game.result:
            points = (game.result.visitor_points, game.result.home_points)[:: -1 if game.home == 0 else 1]
            wins, losses = wins + (points[0] > points[1]), losses + (points[0] < points[1])
            line += f" {points[0]} {points[1]} {wins}-{losses}"
        assert line in page.text
    assert wins + losses
    assert_footers([page], entrants[0].name, "Through ")
    assert_tidy([page])


@pytest.mark.long
def test_the_leagues_schedule_lists_each_game_once_under_a_header(tmp_path):
    situation = played(tournament(16, format="round-robin"), 10)
    pages = pages_of(tmp_path, print_schedule, situation, None, paper="a4")
    assert len(pages) == 2
    for game in situation.games:
        points = (f" {game.result.visitor_points}", f" {game.result.home_points}") if game.result else ("", "")
        line = rf"\b{game.number} Team {game.visitor + 1}{points[0]} Team {game.home + 1}{points[1]}\b"
        assert sum(len(re.findall(line, page.text)) for page in pages) == 1
    assert all("Game Visitor Home" in page.text for page in pages)
    assert_footers(pages, "Cup", "Through day 2")
    assert_tidy(pages)


def test_a_whole_season_takes_fewer_than_twenty_pages():
    blocks = league_schedule(whole_season())
    cards = list(schedule_cards(blocks, rows := rows_per_column(blocks, False, 650)))
    assert len(cards) / (2 * rows) < 20
    assert all("title" in card.shape for card in cards[::rows])
    assert not any(card and "title" in card.shape for card in cards[rows - 1 :: rows])


@pytest.mark.long
def test_long_names_stay_in_their_columns(tmp_path):
    situation = played(tournament(with_records(long_names(4, "W")), format="round-robin"))
    for team in (None, 0):
        assert_tidy(pages_of(tmp_path, print_schedule, situation, team))


def test_a_team_with_a_bye_has_no_games_yet(tmp_path):
    (page,) = pages_of(tmp_path, print_schedule, played(tournament(3), 0), 0)
    assert page.has("No games are scheduled yet.")
