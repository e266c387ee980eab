import pytest

from league.stats.expected_wins import expectations
from league.stats.game_facts import game_facts
from league.stats.games import games_by_team
from league.stats.marks import game_marks, merit, team_marks
from league.stats.pregame_chances import upsets
from league.stats.streaks import all_streaks
from league.stats.team_status import current_streak
from league.stats.totals import Totals, head_to_head, splits, totals
from tests.builders import played, season
from tests.reports.small_leagues import league_of

TEAMS = ["Ants:70", "Bees:41", "Cats:12"]
OVERTIME = ((30, 20), (25, 21), (20, 25), (20, 27), (2, 4), (8, 10))  # the hosts trail 41-55 at half time
FIRST = [(1, 0, 105, 107, OVERTIME), (0, 2, 90, 100), (2, 0, 120, 80), (0, 1)]
SECOND = [(0, 1, 130, 99), (1, 0, 70, 71)]


def own_games(games):
    return games_by_team(league_of(TEAMS, games).games)[0]


def test_a_games_facts_have_its_margin_overtimes_and_deficit():
    situation = league_of(TEAMS, FIRST)
    first, *others = game_facts(situation.competition, situation.games)
    assert (first.winner, first.margin, first.overtimes, first.deficit, first.deficit_period) == (0, 2, 1, 14, 1)
    assert [(one.winner, one.deficit) for one in others] == [(2, 0), (2, 0)]


def test_totals_and_splits_of_one_season_and_of_two():
    first, second = own_games(FIRST), own_games(SECOND)
    assert totals(0, first) == Totals(wins=1, losses=2, scored_games=3, points_for=277, points_against=325)
    assert totals(0, first + second) == Totals(3, 2, 5, 478, 494)
    both = splits(0, first + second)
    assert [(part.wins, part.losses) for part in both] == [(2, 1), (1, 1), (1, 0), (2, 0)]
    assert head_to_head(0, first) == {1: Totals(1, 0, 1, 107, 105), 2: Totals(0, 2, 2, 170, 220)}


def test_streaks_count_wins_and_losses_in_a_row():
    situation = league_of(TEAMS, FIRST)
    assert [current_streak(team, games) for team, games in sorted(games_by_team(situation.played).items())] == [
        -2,
        -1,
        2,
    ]
    assert current_streak(0, []) == 0
    assert [(run.team, run.won, len(run.games)) for run in all_streaks(situation)[:2]] == [
        (0, False, 2),
        (2, True, 2),
    ]


def test_the_best_marks_of_two_seasons_come_from_those_of_each():
    books = []
    for games in (FIRST, SECOND):
        situation = league_of(TEAMS, games)
        facts = game_facts(situation.competition, situation.games)
        books.append(game_marks(situation.competition, facts) | team_marks(all_streaks(situation), facts))

    def all_time(kind):
        return sorted((mark.figure for book in books for mark in book[kind]), key=lambda one: -merit(kind, one))[:3]

    assert all_time("most-points") == [130, 120, 107]
    assert all_time("fewest-points") == [70, 71, 80]
    assert all_time("defense") == [84.5, 85, 100.5]


def test_luck_is_wins_minus_the_exact_chances():
    both = expectations(league_of(["Ants:41", "Bees:41"], [(1, 0, 1, 2), (1, 0, 2, 1)])).teams[0]
    # A host's chance between equals is 51.54%, by the rules manual's table.
    assert (both.games, both.wins, both.real, both.luck) == pytest.approx((2, 1, 1, 1 - 2 * 0.5154), abs=1e-3)


def test_the_least_likely_wins_are_in_the_order_of_their_chances_as_shown():
    situation = played(season(2024, seed=2, league="wnba", rules="true-to-history", real_opponents=True), 120)
    found = upsets(situation.competition, game_facts(situation.competition, situation.played), 5)
    tenths = [round(1000 * upset.chance) for upset in found if upset.chance < 0.1]
    assert len(tenths) > 1 and tenths == sorted(tenths)
