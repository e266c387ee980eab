from functools import cache
from statistics import fmean

import pytest
from hypothesis import given, settings

from engine.odds import stretches
from engine.odds.chance import win_chance
from engine.odds.drama import best_games, chances, excitement, lowest_chance, moments, turning_point
from engine.odds.pregame import home_win_chance
from engine.rules.dice import Dice
from engine.rules.game import play, start, step, turns
from engine.rules.house_rules import deal_referees
from engine.rules.matchup import Setup, Team
from tests.engine.builders import game, level_highlights, quick, whole_games

CHECKS = Setup(
    Team("Otters", 60, 22, ("icon", "prospect", "", "icon", "prospect")),
    Team("Heat", 25, 57, ("", "icon", "prospect", "icon", "")),
    frozenset({"experience", "referees", "coach"}),
    ("solid", "questionable", "lenient"),
)


def by_plain_recursion(setup):
    """The mean over every roll, down to a fifteenth overtime, with nothing shared between charts and nothing solved."""
    first = start(setup)

    @cache
    def chance(chart, side, highlight, margin, calls, *rest):
        state = first._make((*first[:2], chart, side, highlight, 0, margin, (), calls, *rest))
        if state.finished or highlight > 27:
            return float(margin > 0)
        return fmean(of(step(state, roll)[0]) for roll in state.outcomes)

    def of(state):
        return chance(state.chart, state.side, state.highlight, state.margin, state.calls % 3, *state[9:])

    return of


@pytest.mark.long
@pytest.mark.parametrize("setup", [CHECKS, game(30, 50, "coach true-to-record")], ids=["checks", "swing"])
def test_every_chance_equals_a_plain_recursion(setup):
    expected = by_plain_recursion(setup)
    states = [turn.after for n in range(150) for turn in turns(setup, play(setup, Dice("chance", n)).rolls)]
    assert max(state.highlight for state in states) > 12
    assert max(abs(win_chance(state) - expected(state)) for state in reversed(states)) < 1e-10


@settings(quick, max_examples=15)
@given(whole_games())
def test_it_runs_from_the_odds_to_the_result_and_is_the_mean_of_what_may_follow(whole):
    setup, rolls = whole
    course = chances(setup, rolls)
    assert course[0] == pytest.approx(home_win_chance(setup), abs=1e-13)
    for turn, chance in zip(turns(setup, rolls), course, strict=False):
        following = [win_chance(step(turn.before, roll)[0]) for roll in turn.before.outcomes]
        assert 0 <= chance <= 1 and chance == pytest.approx(fmean(following), abs=1e-12)
    assert course[-1] == (turn.after.margin > 0)


def test_no_highlight_moves_the_lead_further_than_the_table_allows():
    for setup in (game(20, 60), game(60, 20), CHECKS, game(72, 10, "true-to-record")):
        for highlight in range(1, 13):
            terms = start(setup).matchup
            for table in (stretches.launches(terms, highlight), stretches.rare_plays(terms, highlight, 0)):
                assert max(abs(way[0]) for ways in table.values() for way in ways) <= stretches.launch_reach()


def test_a_last_shot_from_two_down_is_counted_from_the_chart():
    # Level after eleven highlights; the home team's Big Play makes it 2 up, and four misses leave a last shot.
    rolls = [*level_highlights(11), 54, 11, 54, 54, 54, 55]
    course = moments(game(), [*rolls, 12])
    # Of 36 rolls the visitor wins with 3 threes, and ties with 12 baskets, 2 pairs of free throws and 2 tap-ins.
    assert course[-1].turn.before.chart == "Last Shot"
    tied = chances(game(), [*rolls, 16])[-1]
    assert course[-1].before == pytest.approx((17 + 16 * tied) / 36, abs=1e-12)
    assert turning_point(course) is course[-1]
    assert lowest_chance(course) == pytest.approx(1 - course[-2].before)  # with the home team up 2 and in possession


def test_best_games_are_those_that_working_out_all_would_find():
    games = {}
    for number in range(60):
        setup = CHECKS._replace(referees=deal_referees(Dice("crew", number % 9)))
        games[number] = setup, play(setup, Dice("best", number)).rolls
    everyone = sorted(((number, excitement(*one)) for number, one in games.items()), key=lambda one: -one[1])
    assert best_games(games, 5) == everyone[:5]
    assert best_games(games, 100) == everyone
    assert best_games(games, 0) == best_games({}, 5) == []
