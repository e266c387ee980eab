"""Check what must hold for any forecast: its sums, its certainties and its limits."""

import subprocess
import sys

import pytest

from league import limits
from league.competition.resolver import resolve
from league.errors import LimitError
from league.forecast.effort import default_runs
from league.forecast.result import Chance
from league.forecast.run import forecast
from tests.builders import better_seed_wins, season, tournament, win_for
from tests.forecast.leagues import play_by_coin_toss, with_withdrawals

SURE, OUT = Chance(1.0, True), Chance(0.0, True)
FORMATS = ("single", "double", "round-robin", "groups", "swiss")


def total(chances):
    return pytest.approx(sum(chance.share for chance in chances))


@pytest.mark.parametrize(
    ("year", "play_in", "rounds"),
    [
        (1947, 0, [6, 4, 2]),
        (1950, 0, [12, 6, 3, 2]),
        (1954, 0, [6, 4, 2]),
        (1977, 0, [12, 8, 4, 2]),
        (2025, 8, [16, 8, 4, 2]),
    ],
)
def test_a_seasons_chances_sum_as_they_must(year, play_in, rounds):
    competition = season(year, games=20)
    teams = forecast(play_by_coin_toss(competition, 30), 3000, 1).teams
    assert total(one.title for one in teams) == 1
    assert total(one.play_in for one in teams) == play_in
    assert total(one.playoffs for one in teams) == rounds[0]
    assert [total(column) for column in zip(*(one.rounds for one in teams), strict=True)] == rounds
    assert sum(one.mean_wins for one in teams) == pytest.approx(len(competition.fixtures))
    for one in teams:
        rivals = [other for other in teams if other.table == one.table]
        assert total(one.seeds) == 1 == total(other.seeds[rivals.index(one)] for other in rivals)
        assert [*one.rounds, one.title] == sorted([*one.rounds, one.title], reverse=True)


@pytest.mark.parametrize("layout", FORMATS)
@pytest.mark.parametrize("size", [2, 9, 64])
def test_a_tournament_has_one_champion(layout, size):
    teams = forecast(resolve(tournament(size, format=layout)), 200, 1, team=1).teams
    assert total(one.title for one in teams) == 1
    assert not any(one.title.certain for one in teams)


@pytest.mark.parametrize(
    "make",
    [
        *(lambda year=year: season(year, games=10) for year in (1954, 2020, 2025)),
        lambda: season(1996, playoffs_only=True),
        *(lambda layout=layout: tournament(9, format=layout) for layout in FORMATS),
    ],
)
def test_a_finished_competition_forecasts_its_own_result(make):
    end = play_by_coin_toss(make())
    qualified = {team for state in end.series.values() if state.round.stage != "play-in" for team in state.teams}
    for one in forecast(end, 50, 1, team=0).teams:
        wins = sum(game.winner == one.team for game in end.opening_games) + list(end.byes.values()).count(one.team)
        assert (one.mean_wins, one.likely_wins) == (wins, (wins, wins))
        assert one.title == (SURE if one.team == end.champion else OUT)
        assert one.playoffs == (SURE if one.team in qualified else OUT)
        assert {one.play_in, *one.rounds, *one.seeds} <= {SURE, OUT}
        if one.seeds:
            assert one.seeds.index(SURE) == end.standings.seeds(one.table).index(one.team)


def test_an_outcome_is_not_certain_just_because_every_run_had_it():
    teams = forecast(resolve(season(2025)), 20, 1).teams
    assert {0.0, 1.0} <= {one.playoffs.share for one in teams}
    assert not any(chance.certain for one in teams for chance in (one.title, one.play_in, *one.rounds, *one.seeds))


def test_a_clinched_place_is_certain():
    competition = season(2016, games=40)

    def player(game):
        return better_seed_wins(game) if game.number < len(competition.fixtures) - 20 else None

    teams = forecast(resolve(competition, player), 100, 1).teams
    assert (teams[0].playoffs, teams[0].title.certain) == (SURE, False)
    assert (teams[-1].playoffs, teams[-1].title, teams[-1].seeds[0]) == (OUT, OUT, OUT)


def test_a_bye_and_a_withdrawal_are_certain():
    top, second, *_, fifth, sixth = forecast(resolve(with_withdrawals(tournament(6), 1)), 100, 1).teams
    assert top.rounds[1] == second.rounds[1] == SURE
    assert second.rounds[2] == second.title == OUT
    assert not any(chance.certain for chance in (top.rounds[2], fifth.rounds[1], sixth.title))


def test_the_games_that_matter_are_not_noise():
    situation = resolve(tournament([f"Team {number}:41" for number in range(16)], format="groups"))
    games = forecast(situation, 20_000, 1, team=0).key_games
    assert [situation.by_number[one.number].involves(0) for one in games[:3]] == [True] * 3
    assert {situation.competition.entrants[situation.by_number[one.number].home].group for one in games} == {"A"}


@pytest.mark.long
def test_a_runaway_favorite_is_never_told_to_root_against_itself():
    situation = resolve(season(1996))
    bulls = next(team.id for team in situation.competition.entrants if team.code == "CHI")
    games = [(one, situation.by_number[one.number]) for one in forecast(situation, 100_000, 96, team=bulls).key_games]
    assert len(games) > 5 and all(one.home_is_best == (game.home == bulls) for one, game in games)


def test_a_team_that_is_out_has_no_games_that_matter():
    situation = resolve(tournament(4), lambda game: win_for(game, 0) if game.number == 1 else None)
    assert forecast(situation, 1000, 1, team=3).key_games == []


def test_choosing_a_team_changes_no_chance():
    situation = play_by_coin_toss(tournament(8, format="groups", best_of="3"), 13)
    assert (
        forecast(situation, 500, 1, team=2).teams
        == forecast(situation, 500, 1).teams
        != forecast(situation, 500, 2).teams
    )


@pytest.mark.parametrize("runs", [0, -1, limits.FORECAST_RUNS + 1])
def test_impossible_runs_are_refused(runs):
    with pytest.raises(LimitError, match=r"runs.* is out of range"):
        forecast(resolve(tournament(2)), runs, 1)


def test_huge_fields_get_fewer_runs_by_default():
    small, huge = (default_runs(resolve(tournament(size, format="swiss"))) for size in (4, 512))
    assert 10_000 <= small <= 100_000 and 100 <= huge <= 1000


def test_numpy_loads_only_when_a_forecast_runs():
    code = (
        "import sys, league.forecast.run, league.reports.views.forecast.forecast_tables; print('numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
