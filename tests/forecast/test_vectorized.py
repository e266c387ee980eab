"""Compare the vectorized code with the plain code.

The same results must give the same seeds, home courts and champion.
"""

import numpy as np
import pytest

from league.competition.facts import Result
from league.competition.ranking import tiebreaks
from league.competition.ranking.tiebreaker_games import with_tiebreaker_games
from league.competition.resolver import resolve
from league.forecast import tiebreaks as batch_tiebreaks
from league.forecast.certainty import Certainty
from league.forecast.simulator import Simulator
from tests.builders import season, tournament, win_for
from tests.forecast.leagues import (
    own_league,
    play_by_coin_toss,
    with_cleared_game,
    with_dropped_games,
    with_withdrawals,
)

FIRST_OF_EACH_FORMAT = (1947, 1949, 1950, 1954, 1955, 1961, 1967, 1971, 1973, 1975, 1977, 1985, 2005, 2007, 2016, 2020)


def play_both_versions(situation, runs):
    """Play a batch, and replay each of its runs through the resolver.

    Scores are close, so that ties need many steps.
    """
    rng, score_rng = np.random.default_rng(1), np.random.default_rng(2)
    simulator = Simulator(situation, 0)
    loser = score_rng.integers(100, 102, (situation.last_number, runs))
    margin = score_rng.integers(1, 3, (situation.last_number, runs))
    withdrawn = np.array([bool(entrant.withdrawn) for entrant in situation.competition.entrants])

    def scorer(outcomes, some):
        rows, won = outcomes.numbers - 1, outcomes.home_won
        scored = ~withdrawn[outcomes.visitor] & ~withdrawn[outcomes.home]
        return tuple(((loser[rows] + margin[rows] * side) * scored)[:, some] for side in (~won, won))

    batch = simulator.play(rng, runs, scorer)
    outcomes = batch.standings.tally.outcomes
    drawn = {}
    for numbers, home_won in [(outcomes.numbers, outcomes.home_won), *batch.games]:
        drawn |= zip(numbers.tolist(), home_won.tolist(), strict=True)

    def replay(run):
        def player(game):
            if game.number not in drawn:
                return win_for(game, batch.series[game.series].winner[run])
            low, by = int(loser[game.number - 1, run]), int(margin[game.number - 1, run])
            points = (low, low + by) if drawn[game.number][run] else (low + by, low)
            return Result(game.visitor, game.home, "final", *points)

        return resolve(situation.competition, player)

    return simulator, batch, map(replay, range(runs))


def check_versions_agree(situation, runs):
    """Check that the vectorized and the plain code agree, and that no run contradicts a proof of certainty.

    Return the tiebreak steps that decided at least one tie.
    """
    simulator, batch, ends = play_both_versions(situation, runs)
    certainty, rounds, decided_by = Certainty(situation), situation.competition.format.rounds, set()
    proofs = {milestone: certainty.milestone(milestone) for milestone in simulator.milestones}
    title = certainty.title()
    for run, end in enumerate(ends):
        opening_run = batch.opening_runs[run]
        assert batch.standings.tally.wins[:, opening_run].tolist() == end.standings.tally.wins
        for table in end.standings.seeded_tables:
            seeds = end.standings.seeds(table)
            assert batch.standings.seeds[table][opening_run].tolist() == seeds
            assert all(place in certainty.places[team] for place, team in enumerate(seeds, 1))
            decided_by.update(decision.rule for decision in end.standings.ranking(table).decisions)
        for key, state in end.series.items():
            vectorized = batch.series[key]
            assert (vectorized.first[run], vectorized.second[run]) == state.teams
            assert (vectorized.needed if isinstance(vectorized.needed, bool) else vectorized.needed[run]) == (
                not state.needless
            )
            assert vectorized.winner[run] == (-1 if state.winner is None else state.winner)
            if not state.needless:
                assert vectorized.first_has_court[run] == (state.court == state.teams[0])
        assert batch.champion[run] == end.champion
        assert title.sure <= {end.champion} <= title.possible
        for milestone, proof in proofs.items():
            states = [end.series[series.key] for index in milestone.rounds for series in rounds[index].series]
            assert proof.sure <= {team for one in states if not one.needless for team in one.teams} <= proof.possible
    return decided_by


def test_every_tiebreak_step_has_a_vectorized_version():
    assert batch_tiebreaks.STEPS.keys() == tiebreaks.STEPS.keys()


def test_whole_seasons():
    check_versions_agree(resolve(season(2025, best_of="1")), 30)


@pytest.mark.long
def test_short_seasons_reach_every_step_of_the_ladder():
    decided_by = set()
    for games, runs in ((4, 200), (12, 200), (45, 300)):
        decided_by |= check_versions_agree(resolve(season(2025, games=games, best_of="1")), runs)
    decided_by |= check_versions_agree(
        resolve(season(2025, games=45, best_of="1", tiebreaks="playoff-teams-other")), 50
    )
    assert decided_by >= {*tiebreaks.TODAYS_LADDER.two_teams, "draw"}


@pytest.mark.parametrize("year", FIRST_OF_EACH_FORMAT)
def test_every_era(year):
    check_versions_agree(play_by_coin_toss(season(year, games=10, best_of="1"), 20), 70)


@pytest.mark.parametrize("year", [1947, 1950, 1975, 2020])
def test_late_in_a_season_of_unequal_lengths(year):
    competition = season(year)
    check_versions_agree(play_by_coin_toss(competition, len(competition.fixtures) - 30), 25)


@pytest.mark.parametrize("year", [1950, 1954, 1971, 2020, 2025])
def test_from_each_point_of_a_postseason(year):
    competition = season(year, games=6, best_of="3")
    for games in range(len(competition.fixtures) - 2, len(play_by_coin_toss(competition).games) + 1, 3):
        check_versions_agree(play_by_coin_toss(competition, games), 8)


@pytest.mark.parametrize("year", [1950, 1954, 1971, 1990, 2003, 2024])
def test_playoffs_alone(year):
    check_versions_agree(resolve(season(year, playoffs_only=True, best_of="1")), 30)


@pytest.mark.parametrize(
    ("size", "conferences", "divisions", "options"),
    [
        (2, 1, 0, {"games": 2}),
        (2, 1, 0, {"games": 300}),
        (6, 1, 2, {"games": 5, "playoff_teams": 3}),
        (9, 3, 0, {"games": 4, "playoff_teams": 6}),
        (12, 2, 4, {"games": 6, "playoff_teams": 5}),
        (12, 2, 4, {"games": 6, "playoff_teams": 0}),
        (10, 2, 0, {"games": 6, "tiebreaks": "other-conference-record,buchholz,points-for"}),
        (8, 2, 4, {"games": 4, "tiebreaks": "draw"}),
    ],
)
def test_own_leagues(tmp_path, size, conferences, divisions, options):
    check_versions_agree(resolve(own_league(tmp_path, size, conferences, divisions, **options)), 100)


def test_the_largest_league(tmp_path):
    check_versions_agree(resolve(own_league(tmp_path, 128, 4, 8, games=4, best_of="1")), 8)


@pytest.mark.parametrize(
    ("size", "options"),
    [
        (2, {"format": "double"}),
        (11, {"format": "double"}),
        (13, {"reseed": True, "third_place": True}),
        (7, {"format": "round-robin"}),
        (5, {"format": "round-robin", "legs": 2}),
        (14, {"format": "groups", "groups": 3, "third_place": True}),
        (11, {"format": "groups", "groups": 3, "advance": 1}),
        (15, {"format": "groups", "groups": 5}),
        (2, {"format": "swiss"}),
        (5, {"format": "swiss", "rounds": 5}),
        (8, {"format": "swiss", "rounds": 7}),
        (13, {"format": "swiss", "rounds": 6, "tiebreaks": "head-to-head,points-for"}),
        (24, {"format": "swiss", "rounds": 7}),
    ],
)
@pytest.mark.parametrize("games", [0, 5])
@pytest.mark.parametrize("leavers", [(), (1, 0)])
def test_tournaments(size, options, games, leavers):
    competition = play_by_coin_toss(tournament(size, **options), games).competition
    check_versions_agree(resolve(with_withdrawals(competition, *leavers)), 25)


@pytest.mark.parametrize("layout", ["double", "groups", "swiss"])
@pytest.mark.long
def test_the_largest_tournaments(layout):
    check_versions_agree(resolve(tournament(512 - (layout == "swiss"), format=layout)), 3)


def test_ties_settled_by_hand():
    settlements = (tuple(range(29, 10, -1)), (3, 20, 1, 25, 7, 12), tuple(range(0, 30, 2)))
    competition = season(2007, games=6, best_of="1")._replace(settlements=settlements)
    assert "by-hand" in check_versions_agree(resolve(competition), 100)


def test_withdrawals_in_a_season():
    competition = play_by_coin_toss(season(1985, games=8, best_of="3"), 70).competition
    best = resolve(competition).standings.ranking("").order
    check_versions_agree(resolve(with_withdrawals(competition, *best[:3])), 50)


def test_teams_whose_games_were_all_dropped():
    situation = resolve(tournament(7, format="round-robin"))
    games = [game for game in situation.games if game.involves(1) or game.involves(4)]
    check_versions_agree(resolve(with_dropped_games(situation.competition, *games)), 100)


def test_a_dropped_game_of_the_1954_round_robin():
    situation = resolve(season(1954, playoffs_only=True))
    check_versions_agree(resolve(with_dropped_games(situation.competition, situation.games[-1])), 100)


def test_a_series_with_a_cleared_game():
    situation = play_by_coin_toss(tournament(4, best_of="7"), 8)
    check_versions_agree(resolve(with_cleared_game(situation.competition, 2)), 100)


@pytest.mark.parametrize(("size", "rounds", "runs"), [(10, 9, 100), (21, 9, 100), (40, 12, 40)])
def test_swiss_pairings_when_many_have_met(size, rounds, runs):
    situation = resolve(tournament(size, format="swiss", rounds=rounds))
    _, batch, ends = play_both_versions(situation, runs)
    outcomes = batch.standings.tally.outcomes
    for run, end in enumerate(ends):
        pairs = zip(outcomes.visitor[:, run].tolist(), outcomes.home[:, run].tolist(), strict=True)
        assert list(pairs) == [(game.visitor, game.home) for game in end.games]


@pytest.mark.parametrize(
    ("league", "year"), [("aba", 1968), ("aba", 1976), *(("wnba", y) for y in (1997, 1999, 2016, 2025))]
)
def test_the_other_leagues(league, year):
    competition = season(year, league=league, games=6, best_of="1")
    check_versions_agree(play_by_coin_toss(competition, 12), 60)
    check_versions_agree(play_by_coin_toss(competition, len(competition.fixtures) - 4), 10)
    check_versions_agree(resolve(season(year, league=league, playoffs_only=True)), 5)


def test_short_seasons_reach_every_step_of_the_wnbas_ladder():
    competition = season(2010, league="wnba", games=14, best_of="1")
    assert check_versions_agree(play_by_coin_toss(competition, 40), 200) >= {*competition.format.ladder.two_teams}
    check_versions_agree(
        play_by_coin_toss(tournament(9, format="swiss", tiebreaks="winning-teams,head-to-head-points"), 6), 60
    )


def test_a_tie_that_was_played_off():
    competition = play_by_coin_toss(season(1971, league="aba", games=4, best_of="1"), 15).competition
    games = [Result(team, team + 1, "final", 90, 80) for team in range(10)]
    assert "tiebreaker-game" in check_versions_agree(resolve(with_tiebreaker_games(competition, games)), 30)
