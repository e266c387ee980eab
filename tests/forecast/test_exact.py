"""Compare forecasts with values that are calculated exactly from the engine's odds."""

from collections import Counter
from itertools import permutations, product
from math import prod, sqrt
from statistics import fmean, pstdev

import numpy as np
import pytest

from engine.odds.pregame import game_odds, home_win_chance, series_odds
from engine.rules.dice import Dice
from engine.rules.game import play
from engine.rules.house_rules import REFEREE_RATINGS
from engine.rules.matchup import ROLE_RATINGS, Setup, Team
from league.competition.facts import Result
from league.competition.playing import team_of
from league.competition.resolver import resolve
from league.forecast.chances import TYPICAL_CREW, Chances
from league.forecast.run import forecast
from league.forecast.scores import Scores
from tests.builders import tournament, win_for
from tests.forecast.leagues import with_cleared_game

RUNS = 200_000
FOUR = ["A:60", "B:52", "C:44", "D:30"]


def near(exact, runs=RUNS):
    return pytest.approx(exact, abs=4 * sqrt(exact * (1 - exact) / runs))


def setup(competition, visitor, home, crew=()):
    return Setup(team_of(competition.entrants[visitor]), team_of(competition.entrants[home]), competition.rules, crew)


def chance_to_beat(competition, team, other, best_of):
    """Return the chance that `team` beats `other` in a series. The better seed has home court."""
    chance = series_odds(setup(competition, max(team, other), min(team, other)), best_of)
    return chance if team < other else 1 - chance


def test_a_bracket_of_four():
    cup = tournament(FOUR, best_of="3,7")
    final = [chance_to_beat(cup, team, 3 - team, 3) for team in range(4)]
    for outlook in forecast(resolve(cup), RUNS, 1, workers=1).teams:
        team = outlook.team
        rivals = {0, 1, 2, 3} - {team, 3 - team}
        assert outlook.rounds[1].share == near(final[team])
        wins_final = sum(final[one] * chance_to_beat(cup, team, one, 7) for one in rivals)
        assert outlook.title.share == near(final[team] * wins_final)


def enumerated_chance(cup, hosts, needed):
    """Return the top seed's chance of at least `needed` wins in games with these hosts, by listing every result."""
    win = {"H": home_win_chance(setup(cup, 1, 0)), "A": 1 - home_win_chance(setup(cup, 0, 1))}
    return sum(
        prod(win[host] if won else 1 - win[host] for host, won in zip(hosts, results, strict=True))
        for results in product((False, True), repeat=len(hosts))
        if sum(results) >= needed
    )


def series_after(*winners):
    turns = iter(winners)
    cup = tournament(["A:44", "B:41"], best_of="7", rules="true-to-record")
    return resolve(cup, lambda game: None if (team := next(turns, None)) is None else win_for(game, team)).competition


def test_a_series_that_is_under_way():
    cup = series_after(1, 0, 1)
    assert forecast(resolve(cup), RUNS, 1, workers=1).teams[0].title.share == near(enumerated_chance(cup, "AHAH", 3))


@pytest.mark.parametrize(
    "options", [{"best_of": "3"}, {"format": "round-robin", "legs": 3}, {"format": "swiss", "rounds": 1}]
)
def test_a_rating_counts_for_every_game_but_one_that_has_begun(options):
    cup = tournament(["A:70", "B:41"], rules="true-to-record", **options)
    whole = resolve(cup, lambda game: win_for(game, game.index % 2) if game.series else None).games
    first = whole[0]
    cup = cup.with_results({first.number: Result(first.visitor, first.home, "begun", rolls=(11,))})
    cup = cup.with_entrant(cup.entrants[0]._replace(given_rating=20))
    chances = []
    for game in whole:
        wins = 70 if game is first else 20
        teams = Team("A", wins, 82 - wins), Team("B", 41, 41)
        home_win = home_win_chance(Setup(teams[game.visitor], teams[game.home], cup.rules))
        chances.append(home_win if game.home == 0 else 1 - home_win)
    most_games = sum(
        prod(chance if won else 1 - chance for chance, won in zip(chances, results, strict=True))
        for results in product((False, True), repeat=len(chances))
        if 2 * sum(results) > len(chances)
    )
    assert forecast(resolve(cup), RUNS, 1, workers=1).teams[0].title.share == near(most_games)


def test_a_cleared_game_is_played_again_on_its_own_floor():
    cup = with_cleared_game(series_after(1, 0, 1), 1)
    assert forecast(resolve(cup), RUNS, 1, workers=1).teams[0].title.share == near(enumerated_chance(cup, "HAHAH", 3))


def test_an_imported_host_leaves_the_later_games_to_the_pattern():
    cup = series_after(1)
    cup = cup._replace(results={1: cup.results[1]._replace(visitor=0, home=1, own_host=True)})
    assert forecast(resolve(cup), RUNS, 1, workers=1).teams[0].title.share == near(enumerated_chance(cup, "HAAHAH", 3))


def test_the_games_that_matter_in_a_bracket():
    cup = tournament(["A:60", "B:59", "C:52", "D:30"])
    own, other = forecast(resolve(cup), RUNS, 1, team=0, workers=1).key_games
    in_final = [chance_to_beat(cup, 0, rival, 1) for rival in (1, 2)]
    second_seed_wins = chance_to_beat(cup, 1, 2, 1)
    assert (own.number, other.number) == (1, 2)
    assert own.title.if_visitor_wins == 0
    assert own.title.if_home_wins == near(np.dot(in_final, (second_seed_wins, 1 - second_seed_wins)), RUNS / 2)
    assert other.title.if_home_wins == near(chance_to_beat(cup, 0, 3, 1) * in_final[0], RUNS / 4)
    assert other.title.if_visitor_wins == near(chance_to_beat(cup, 0, 3, 1) * in_final[1], RUNS / 4)


@pytest.mark.parametrize("rules", ["", "true-to-record", "coach,experience"])
def test_every_pair_has_the_engines_own_odds(rules):
    # The first three scale to the same wins, but the coach tells them apart.
    cup = tournament(["A:50", "B:61-39", "C:25-16", "D:44", "E:20"], rules=rules)
    chances = Chances(resolve(cup))
    for visitor, home in permutations(range(5), 2):
        assert chances.of(visitor, home) == home_win_chance(setup(cup, visitor, home))


def test_the_typical_crew_is_as_close_as_the_manual_says():
    cup = tournament(["A:41", "B:41"], rules="referees")
    by_crew = [home_win_chance(setup(cup, 1, 0, crew)) for crew in permutations(REFEREE_RATINGS, 3)]
    typical = home_win_chance(setup(cup, 1, 0, TYPICAL_CREW))
    assert Chances(resolve(cup)).of(1, 0) == typical == pytest.approx(fmean(by_crew), abs=0.0002)
    assert max(abs(chance - typical) for chance in by_crew) < 0.003


@pytest.mark.parametrize(("size", "replaced"), [(2, False), (20, True)])
def test_own_role_ratings_are_replaced_only_when_very_varied(size, replaced):
    cup = tournament([f"Team {number}:41" for number in range(size)], rules="experience")
    ratings = product(ROLE_RATINGS, repeat=5)
    cup = cup._replace(entrants=tuple(one._replace(roles=next(ratings)) for one in cup.entrants))
    chances = Chances(resolve(cup))
    assert chances.roles_from_records == replaced
    assert chances.of(1, 0) == pytest.approx(home_win_chance(setup(cup, 1, 0)), abs=0.003 * replaced)


@pytest.mark.parametrize("home_won", [False, True])
def test_margins_follow_the_exact_distribution(home_won):
    cup = tournament(["A:55", "B:45"])
    chances = Chances(resolve(cup))
    won = np.full((1, RUNS), home_won)
    visitor, home = Scores(chances, True).draw(chances.kind[1:, :1], won, np.random.default_rng(1))
    seen = Counter((home - visitor)[0].tolist())
    exact = {margin: share for margin, share in game_odds(setup(cup, 1, 0)).margins.items() if (margin > 0) == home_won}
    assert seen.keys() <= exact.keys()
    for margin, share in exact.items():
        expected = RUNS * share / sum(exact.values())
        assert abs(seen[margin] - expected) < 4 * sqrt(expected) + 2


def test_points_are_like_those_of_rolled_games():
    cup = tournament(["A:55", "B:45"], format="round-robin", legs=2)
    chances, dice = Chances(resolve(cup)), Dice("points")
    results = [play(setup(cup, 1, 0), dice) for _ in range(4000)]
    won = np.array([[result.home_points > result.visitor_points for result in results] * 5])
    drawn = Scores(chances, True).draw(chances.kind[1:, :1], won, np.random.default_rng(1))
    for side, points in enumerate(drawn):
        rolled = [result[side] for result in results]
        assert points.mean() == pytest.approx(fmean(rolled), abs=1)
        assert points.std() == pytest.approx(pstdev(rolled), rel=0.08)


def test_a_forfeit_has_no_points():
    cup = tournament(["A:55", "B:45"])
    chances = Chances(resolve(cup._replace(entrants=(cup.entrants[0]._replace(withdrawn=1), cup.entrants[1]))))
    assert (chances.of(0, 1), chances.of(1, 0)) == (1, 0)
    points = Scores(chances, True).draw(chances.kind[:1, 1:], np.ones((1, 99), bool), np.random.default_rng(1))
    assert not np.any(points)
