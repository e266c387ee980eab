from collections import defaultdict
from math import sqrt
from statistics import fmean, stdev

import pytest

from engine.odds.pregame import game_odds, home_win_chance, odds_key, series_odds
from engine.rules.dice import Dice
from engine.rules.game import play, start, step
from engine.rules.matchup import Setup, Team
from tests.engine.builders import game

ALL_RULES = "experience referees coach true-to-record"


@pytest.mark.parametrize(
    ("visitor", "home", "home_win", "overtime", "mean_margin"),
    [
        (41, 41, 0.515398341, 0.056616897, 0.174297),
        (41, 50, 0.562853433, 0.054367391, 1.660973),
        (41, 60, 0.697658111, 0.044849423, 4.314144),
        (50, 41, 0.461858157, 0.054735209, -1.016643),
        (60, 41, 0.325123960, 0.046077943, -3.685556),
    ],
)
def test_published_figures(visitor, home, home_win, overtime, mean_margin):
    odds = game_odds(game(visitor, home))
    assert (round(odds.home_win, 9), round(odds.overtime, 9)) == (home_win, overtime)
    assert round(odds.mean_margin, 6) == mean_margin
    assert sum(odds.margins.values()) == pytest.approx(1, abs=1e-13)
    assert 0 not in odds.margins


@pytest.mark.parametrize(
    ("visitor", "home", "home_win"),
    [(41, 41, 0.515398341), (41, 50, 0.706974910), (60, 41, 0.302084210), (10, 72, 0.990033992), (72, 10, 0.021616614)],
)
def test_published_true_to_record_figures(visitor, home, home_win):
    assert round(home_win_chance(game(visitor, home, "true-to-record")), 9) == home_win


def margins_by_plain_search(setup):
    """Find each margin's chance by giving every state every roll, with no caches. Chances under 1e-13 are dropped."""
    margins = defaultdict(float)
    launches = {start(setup): 1.0}
    while launches:
        waiting, launches = launches, defaultdict(float)
        while waiting:
            following = defaultdict(float)
            for state, chance in waiting.items():
                if chance < 1e-13:
                    continue
                share = chance / len(state.outcomes)
                for roll in state.outcomes:
                    after = step(state, roll)[0]
                    following[after.chart, after.side, after.highlight, after.margin, after[8:]] += share
            waiting = defaultdict(float)
            for (chart, side, highlight, margin, (calls, *rest)), chance in following.items():
                after = state._make((*state[:2], chart, side, highlight, 0, margin, (), calls % 3, *rest))
                if after.finished:
                    margins[margin] += chance
                else:
                    (launches if chart == "Action Launch" else waiting)[after] += chance
    return margins


@pytest.mark.parametrize(
    "setup",
    [
        Setup(
            Team("Otters", 60, 22, ("icon", "prospect", "", "icon", "prospect")),
            Team("Heat", 25, 57, ("", "icon", "prospect", "icon", "")),
            frozenset({"experience", "referees", "coach"}),
            ("questionable", "solid", "lenient"),
        ),
        game(30, 50, "coach true-to-record"),
    ],
    ids=["heavy visitor with checks", "home coach with a swing"],
)
@pytest.mark.long
def test_cached_odds_match_a_plain_search(setup):
    game_odds(setup._replace(visitor=setup.home, home=setup.visitor))  # fills every cache with similar entries
    expected, margins = margins_by_plain_search(setup), game_odds(setup).margins
    assert max(abs(margins.get(margin, 0) - expected.get(margin, 0)) for margin in {*margins, *expected}) < 1e-10


@pytest.mark.parametrize("setup", [game(), game(60, 28, "experience referees coach"), game(28, 45, ALL_RULES)])
def test_a_sample_of_played_games_agrees_with_the_odds(setup):
    odds, count = game_odds(setup), 6000
    results = [play(setup, Dice("sample", number)) for number in range(count)]
    margins = [result.home_points - result.visitor_points for result in results]
    for seen, exact in [
        ([margin > 0 for margin in margins], odds.home_win),
        ([result.overtimes > 0 for result in results], odds.overtime),
        (margins, odds.mean_margin),
    ]:
        assert abs(fmean(seen) - exact) < 3.5 * stdev(seen) / sqrt(count)


def test_the_odds_key_holds_only_what_affects_the_odds():
    assert odds_key(game(20, 40)) == odds_key(game(30, 70, referees="solid strict lenient"))
    assert odds_key(game(20, 40)) != odds_key(game(20, 40, "coach"))


def test_series_odds_swap_the_hosts():
    home, away = 0.697658111, 1 - 0.325123960
    assert series_odds(game(41, 60), 1) == pytest.approx(home, abs=1e-9)
    sweep, split = home * away, home * (1 - away) + (1 - home) * away
    assert series_odds(game(41, 60), 3) == pytest.approx(sweep + split * home, abs=1e-8)
