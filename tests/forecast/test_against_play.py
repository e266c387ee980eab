"""Compare forecasts with thousands of competitions whose remaining games are played roll by roll."""

from collections import Counter
from math import sqrt

import pytest

from engine.rules.dice import Dice
from engine.rules.game import play
from league.competition.facts import Result
from league.competition.playing import setup_of
from league.competition.resolver import resolve
from league.forecast.run import forecast
from league.market.transfers import Leg, injure, trade
from tests.builders import played, season, tournament

RUNS = 40_000
ERRORS = 4.5  # standard errors allowed: each test compares hundreds of figures
UNEVEN = ["A:66", "B:58", "C:50", "D:47", "E:41", "F:38", "G:30", "H:19"]


def finish_many_times(competition, times):
    """Finish the competition many times with different dice. Its seed, and so its lots and referees, stay the same."""
    dice = Dice("rolled to the end")

    def player(game):
        result = play(setup_of(competition, game), dice)
        return Result(game.visitor, game.home, "final", result.visitor_points, result.home_points)

    return (resolve(competition, player) for _ in range(times))


def achievements(end):
    """Yield a (team, achievement) pair for each seed, round and title in a finished competition."""
    yield end.champion, "title"
    if end.competition.format.opening:
        for table in end.standings.seeded_tables:
            yield from ((team, ("seed", place)) for place, team in enumerate(end.standings.seeds(table)))
    done = set()
    for state in end.series.values():
        stage, number = state.round.stage, state.round.number
        passed = range(1, number + 1) if stage in ("playoffs", "winners") else [number]
        names = ["play-in"] if stage == "play-in" else ["playoffs", *((stage, one) for one in passed)]
        done.update((team, name) for team in state.teams for name in names if state.games)
    yield from done


def late_season(year, games_left, **options):
    competition = season(year, **options)
    return played(competition, len(competition.fixtures) - games_left)


def with_moves(situation, games_out):
    """Trade the first team's best player to the last team, and injure the best player of the teams in `games_out`."""

    def best_player(team):
        entrant = situation.competition.entrants[team]
        return entrant.player_id(max(entrant.cards, key=lambda card: card.worth))

    situation = resolve(trade(situation, [Leg(best_player(0), len(situation.competition.entrants) - 1)]))
    for team, games in games_out.items():
        situation = resolve(injure(situation, best_player(team), games))
    return situation


def real_cup(**options):
    teams = ["1986 Celtics", "1996 Bulls", "2009 Cavaliers", "2004 Timberwolves", "1988 Bulls"]
    return played(tournament(teams, rules="true-to-record", **options), 1)


@pytest.mark.parametrize(
    ("start", "times"),
    [
        pytest.param(lambda: late_season(2025, 8, games=4, best_of="1"), 2000, id="season", marks=pytest.mark.long),
        pytest.param(
            lambda: late_season(1954, 6, games=8, best_of="1", rules="true-to-record"),
            2000,
            id="1954",
            marks=pytest.mark.long,
        ),
        pytest.param(
            lambda: played(tournament(UNEVEN[:6], format="double"), 1), 2000, id="double", marks=pytest.mark.long
        ),
        pytest.param(
            lambda: played(tournament(UNEVEN, format="groups", third_place=True), 4),
            2000,
            id="groups",
            marks=pytest.mark.long,
        ),
        pytest.param(
            lambda: played(tournament(UNEVEN[:7], format="swiss"), 1), 2000, id="swiss", marks=pytest.mark.long
        ),
        pytest.param(
            lambda: played(tournament(UNEVEN[2:6], format="round-robin", tiebreaks="points-for"), 2), 2000, id="points"
        ),
        pytest.param(
            lambda: played(tournament(UNEVEN[2:5], best_of="5", rules="experience,referees,coach"), 2), 1000, id="rules"
        ),
        pytest.param(
            lambda: with_moves(real_cup(best_of="5"), {1: 2, 2: 6, 3: 4, 4: 5}),
            2000,
            id="moves-series",
            marks=pytest.mark.long,
        ),
        pytest.param(
            lambda: with_moves(real_cup(format="swiss"), {1: 1, 2: 2, 3: 60}),
            1000,
            id="moves-swiss",
            marks=pytest.mark.long,
        ),
        pytest.param(
            lambda: with_moves(late_season(1957, 8, games=14, rules="true-to-record"), {1: 1, 2: 5, 3: 9, 4: 80, 5: 6}),
            1000,
            id="moves-season",
            marks=pytest.mark.long,
        ),
    ],
)
def test_a_forecast_matches_played_games_within_sampling_error(start, times):
    situation = start()
    result = forecast(situation, RUNS, seed=5, workers=1)
    seen, wins = Counter(), Counter()
    for end in finish_many_times(situation.competition, times):
        seen.update(achievements(end))
        wins.update(enumerate(end.standings.tally.wins))
    error_factor = sqrt(1 / times + 1 / RUNS)
    for outlook in result.teams:
        chances = {"title": outlook.title, "play-in": outlook.play_in, "playoffs": outlook.playoffs}
        chances |= {("seed", place): chance for place, chance in enumerate(outlook.seeds)}
        chances |= {one[:2]: chance for one, chance in zip(result.rounds, outlook.rounds, strict=True)}
        for name, chance in chances.items():
            share = seen[outlook.team, name] / times
            spread = max(share * (1 - share), chance.share * (1 - chance.share))
            allowed = 0 if chance.certain else ERRORS * sqrt(spread) * error_factor
            assert abs(chance.share - share) <= allowed, (outlook.team, name)
        if situation.competition.format.opening:
            totals = {total: count / times for (team, total), count in wins.items() if team == outlook.team}
            mean = sum(total * share for total, share in totals.items())
            deviation = sqrt(sum((total - mean) ** 2 * share for total, share in totals.items()))
            assert outlook.mean_wins == pytest.approx(mean, abs=ERRORS * deviation * error_factor + 1e-9)
            assert outlook.wins_error * sqrt(RUNS) == pytest.approx(deviation, rel=0.15, abs=1e-6)
            low, high = outlook.likely_wins
            assert sum(share for total, share in totals.items() if low <= total <= high) > 0.77
            assert sum(share for total, share in totals.items() if low < total < high) < 0.83
