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
from tests.engine.builders import game, quick, tied_highlights, whole_games

CHECKS = Setup(
    Team("Otters", 60, 22, ("icon", "prospect", "", "icon", "prospect")),
    Team("Heat", 25, 57, ("", "icon", "prospect", "icon", "")),
    frozenset({"experience", "referees", "coach"}),
    ("solid", "questionable", "lenient"),
)


def chance_by_plain_recursion(setup):
    """Return a function that finds a state's chance by averaging over every roll, to a fifteenth overtime.

    Unlike the engine, it shares no work between charts and solves no equations.
    """
    first = start(setup)

    @cache
    def chance(chart, side, highlight, margin, calls, *rest):
        state = first._make((*first[:2], chart, side, highlight, 0, margin, (), calls, *rest))
        if state.finished or highlight > 27:
            return float(margin > 0)
        return fmean(chance_of(step(state, roll)[0]) for roll in state.outcomes)

    def chance_of(state):
        return chance(state.chart, state.side, state.highlight, state.margin, state.calls % 3, *state[9:])

    return chance_of


@pytest.mark.long
@pytest.mark.parametrize("setup", [CHECKS, game(30, 50, "coach true-to-record")], ids=["checks", "swing"])
def test_every_chance_equals_a_plain_recursion(setup):
    expected = chance_by_plain_recursion(setup)
    states = [turn.after for n in range(150) for turn in turns(setup, play(setup, Dice("chance", n)).rolls)]
    assert max(state.highlight for state in states) > 12
    assert max(abs(win_chance(state) - expected(state)) for state in reversed(states)) < 1e-10


@settings(quick, max_examples=15)
@given(whole_games())
def test_the_chance_starts_at_the_odds_ends_at_the_result_and_is_the_mean_over_the_next_roll(whole_game):
    setup, rolls = whole_game
    history = chances(setup, rolls)
    assert history[0] == pytest.approx(home_win_chance(setup), abs=1e-13)
    for turn, chance in zip(turns(setup, rolls), history, strict=False):
        following = [win_chance(step(turn.before, roll)[0]) for roll in turn.before.outcomes]
        assert 0 <= chance <= 1 and chance == pytest.approx(fmean(following), abs=1e-12)
    assert history[-1] == (turn.after.margin > 0)


def test_no_highlight_moves_the_lead_further_than_the_table_allows():
    for setup in (game(20, 60), game(60, 20), CHECKS, game(72, 10, "true-to-record")):
        for highlight in range(1, 13):
            matchup = start(setup).matchup
            for table in (stretches.launches(matchup, highlight), stretches.rare_plays(matchup, highlight, 0)):
                assert max(abs(way[0]) for outcomes in table.values() for way in outcomes) <= stretches.launch_reach()


def test_a_last_shot_from_two_down_is_counted_from_the_chart():
    # The game is tied after eleven highlights. The home team's Big Play puts it 2 up, and four misses leave a last
    # shot.
    rolls = [*tied_highlights(11), 54, 11, 54, 54, 54, 55]
    game_moments = moments(game(), [*rolls, 12])
    # Of 36 rolls the visitor wins with 3 threes, and ties with 12 baskets, 2 pairs of free throws and 2 tap-ins.
    assert game_moments[-1].turn.before.chart == "Last Shot"
    tied = chances(game(), [*rolls, 16])[-1]
    assert game_moments[-1].before == pytest.approx((17 + 16 * tied) / 36, abs=1e-12)
    assert turning_point(game_moments) is game_moments[-1]
    assert lowest_chance(game_moments) == pytest.approx(
        1 - game_moments[-2].before
    )  # with the home team up 2 and in possession


def test_best_games_match_a_full_calculation_of_every_game():
    games = {}
    for number in range(60):
        setup = CHECKS._replace(referees=deal_referees(Dice("crew", number % 9)))
        games[number] = setup, play(setup, Dice("best", number)).rolls
    ranked = sorted(((number, excitement(*one)) for number, one in games.items()), key=lambda one: -one[1])
    assert best_games(games, 5) == ranked[:5]
    assert best_games(games, 100) == ranked
    assert best_games(games, 0) == best_games({}, 5) == []
