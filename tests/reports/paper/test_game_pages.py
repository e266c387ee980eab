"""Test the printed game report."""

from pathlib import Path

import pytest

from engine.players.scorers import Rosters
from engine.rules.game import replay
from engine.rules.matchup import Setup, Team
from league.actions.games.rolling import RollRequest, roll
from league.actions.support.access import local_access
from league.competition.facts import Result
from league.competition.resolver import resolve
from league.reports.paper.game_report import print_exhibition, print_game
from league.stats.box_scores import game_lines
from tests.builders import played, tournament
from tests.reports.paper.pdf_checks import assert_tidy
from tests.reports.paper.printing import long_names, pages_of

# A roll of 54 scores 10-10. The favorite's Big Play of 2 (45) and then the underdog's (63, 45) keep the game tied.
TIED_REGULATION = [54, 54, 45, *[63, 45, 54, 45] * 2, 63, 45, 36, 11, 54, 45, 63, 45, 54, 45, 63, 45]
FOUR_MISSES = [54, 54, 54, 54]
TIED_OVERTIME = [54, 45, 23, 54, 54, 54]  # the home team's Big Play, then a jumper to tie


def overtime_game(visitor, home, overtimes):
    setup = Setup(Team(visitor, 41, 41), Team(home, 41, 41))
    box = replay(setup, [*TIED_REGULATION, *FOUR_MISSES, *TIED_OVERTIME * (overtimes - 1), 54, 45, *FOUR_MISSES])
    assert box.overtimes == overtimes
    return setup, "Seed 7", Result(0, 1, "final", *box), Rosters()


@pytest.mark.long
def test_a_report_has_the_line_score_and_the_commentary_of_every_period(tmp_path):
    (page,) = pages_of(tmp_path, print_exhibition, *overtime_game("Ants", "Bees", 1))
    assert "Q1 Q2 Q3 Q4 OT1 Final" in page.text
    assert page.has("Ants 41-41 32 32 32 32 10 138") and page.has("Bees 41-41 32 34 32 30 12 140")
    for text in (
        "1st quarter",
        "4th quarter",
        "Final Ticks",
        "Overtime",
        "138-140",
        "Seed 7",
        "The lead",
        "Chance of winning",
    ):
        assert page.has(text)
    assert_tidy([page])


@pytest.mark.parametrize("names", [("Portland Trail Blazers", "Minnesota Timberwolves"), long_names(21, "W")[-2:]])
@pytest.mark.long
def test_four_overtimes_still_take_one_page(tmp_path, names):
    (page,) = pages_of(tmp_path, print_exhibition, *overtime_game(*names, 4))
    assert page.has("Overtime 4") and page.has("OT4")
    assert_tidy([page])


def test_a_game_that_is_begun_but_has_no_score_yet_has_a_report(hmb):
    hmb("new", "tournament", "cup", "Ants:60", "Bees:40")
    roll(local_access("hmb.db"), RollRequest(competition="cup", game=1, roll=36))
    hmb("print", "game", "cup", 1, "--out", "game.html")
    assert "Rolls: 36" in Path("game.html").read_text(encoding="utf-8")


def test_a_typed_score_has_a_report_too(tmp_path):
    setup = Setup(Team("Ants", 50, 32), Team("Bees", 41, 41))
    (page,) = pages_of(tmp_path, print_exhibition, setup, "", Result(0, 1, "final", 88, 99), Rosters())
    assert page.has("Ants 50-32 88") and page.has("Bees 41-41 99")


@pytest.mark.long
def test_a_competitions_game_has_its_note_and_every_players_line(tmp_path):
    situation = played(tournament(["1986 Celtics", "1986 Rockets"])._replace(notes={1: "<b>Dad</b> rolled."}))
    (page,) = pages_of(tmp_path, print_game, situation, situation.games[0], paper="a4")
    for line in (line for lines in game_lines(situation.competition, situation.games[0]) for line in lines):
        shots = "{field_goals}-{field_goal_attempts} {threes}-{three_attempts} {free_throws}-{free_throw_attempts}"
        rest = "{offensive_rebounds} {rebounds} {assists} {steals} {blocks} {turnovers} {fouls} {points}"
        assert page.has(f"{line.name.split()[-1]} {line.minutes} {shots} {rest}".format_map(line._asdict()))
    assert page.has("<b>Dad</b> rolled.") and page.has("Player of the game") and page.has("4th quarter")
    assert_tidy([page])


def test_an_unplayed_game_has_a_preview(tmp_path):
    situation = resolve(tournament(["Ants:41", "Bees:41"]))
    (page,) = pages_of(tmp_path, print_game, situation, situation.games[0])
    assert page.has("Before the tip") and page.has("51.5%")


def test_a_preview_lists_both_teams_players(tmp_path):
    situation = resolve(tournament(["1986 Celtics", "1986 Rockets"]))
    (page,) = pages_of(tmp_path, print_game, situation, situation.games[0])
    assert page.has("Larry Bird") and page.has("Ralph Sampson")


@pytest.mark.long
@pytest.mark.parametrize("seed", range(3))
def test_the_two_columns_of_commentary_end_at_about_the_same_height(tmp_path, seed):
    situation = played(tournament(["Ants:72", "Bees:12"], seed=seed))
    (page,) = pages_of(tmp_path, print_game, situation, situation.games[0], paper="a4")
    body = [word for word in page.words if word["bottom"] < page.height - 45]
    left = max(word["bottom"] for word in body if word["x1"] < page.width / 2)
    right = max(word["bottom"] for word in body if word["x0"] > page.width / 2)
    assert abs(left - right) < 70
