"""Test who gets a place or a bye: the best records after the groups, and never a team that has withdrawn."""

import random
from itertools import combinations

import pytest

from league.competition.formats.format import format_from_data, format_to_data
from league.competition.progress.clinch import prospects
from league.competition.resolver import resolve
from league.competition.scheduling.bits import bits_of
from league.competition.scheduling.swiss import Pairable
from league.competition.validation import check_facts
from tests.builders import better_seed_wins, season, tournament, win_for
from tests.forecast.leagues import play_by_coin_toss, with_withdrawals


def as_first_released(competition):
    data = format_to_data(competition.format)
    del data["withdrawn_last"]
    return competition._replace(format=format_from_data(data))


def played_up_to(competition, games):
    return resolve(competition, lambda game: better_seed_wins(game) if game.number <= games else None).competition


def first_round(situation):
    return [state.teams for state in situation.series.values() if state.round.number == 1]


def test_the_unbeaten_winner_of_the_last_group_has_the_bye():
    competition = tournament(9, format="groups", groups=3, advance=1)
    upsets = {(0, 6): 6, (1, 7): 7}  # each of groups A and B ends with three teams at 1-1

    def player(game):
        pair = tuple(sorted((game.visitor, game.home)))
        return None if game.series else win_for(game, upsets.get(pair, pair[0]))

    situation = resolve(competition, player)
    assert {competition.entrants[team].group for team in first_round(situation)[0]} == {"A", "B"}
    assert situation.series["playoffs-2-1"].teams == (2, None)


@pytest.mark.parametrize(("groups", "advance"), [(3, 1), (3, 2), (3, 3), (5, 2), (6, 2), (7, 1), (5, 3)])
def test_no_team_plays_while_a_worse_finisher_rests_and_group_mates_stay_apart(groups, advance):
    competition = tournament(4 * groups + 1, format="groups", groups=groups, advance=advance)
    check_facts(competition._replace(format=format_from_data(format_to_data(competition.format))))
    for seed in range(5):
        situation = play_by_coin_toss(competition, len(competition.fixtures), seed)
        standings = situation.standings
        merit = {
            team: (place, -standings.tally.percentage(team))
            for group in standings.tables
            for place, team in enumerate(standings.seeds(group)[:advance])
        }
        playing = {team for pair in first_round(situation) for team in pair}
        assert max(merit[team] for team in merit.keys() - playing) <= min(merit[team] for team in playing)
        assert all(len({competition.entrants[team].group for team in pair}) == 2 for pair in first_round(situation))


def test_a_group_leader_that_withdraws_ranks_last_but_not_in_an_older_tournament():
    begun = played_up_to(tournament(8, format="groups"), 8)
    situation = resolve(with_withdrawals(begun, 0), better_seed_wins)
    assert situation.standings.seeds("A") == [3, 4, 7, 0] and situation.standings.tally.wins[0] == 2
    assert not any(game.involves(0) for game in situation.games if game.series)
    assert prospects(resolve(with_withdrawals(begun, 0)))[0].clinched == "eliminated"
    older = resolve(with_withdrawals(as_first_released(begun), 0), better_seed_wins)
    assert any(game.forfeited_by == 0 for game in older.games if game.series)


def test_a_withdrawal_after_the_playoffs_have_begun_changes_no_pairing():
    competition = season(2024, games=4, best_of="1")
    before = play_by_coin_toss(competition, len(competition.fixtures) + 1)
    leader = before.standings.seeds("Western")[0]
    after = resolve(with_withdrawals(before.competition, leader), better_seed_wins)
    assert not after.stale and after.standings.seeds("Western") == before.standings.seeds("Western")
    assert any(game.forfeited_by == leader for game in after.games)


def test_a_withdrawn_team_wins_no_division():
    competition = season(1996, games=6, best_of="1")
    before = play_by_coin_toss(competition, len(competition.fixtures))
    winner = min(before.standings.division_winners)
    after = resolve(with_withdrawals(before.competition, winner)).standings
    assert winner not in after.division_winners and after.seeds(competition.entrants[winner].table)[-1] == winner


@pytest.mark.parametrize("games", range(10))
def test_a_withdrawn_team_gets_no_further_bye_and_no_played_game_is_lost(games):
    begun = played_up_to(tournament(5, format="swiss", rounds=5), games)
    for team in range(5):
        situation = resolve(with_withdrawals(begun, team), better_seed_wins)
        rounds_begun = (games + 1) // 2
        assert team not in [bye for number, bye in situation.byes.items() if number > rounds_begun]
        assert not situation.stale and situation.standings.ranking("").order[-1] == team


def test_pairable_agrees_with_brute_force():
    rng = random.Random(2)

    def brute_force(teams, allowed):
        if len(teams) < 2:
            return 0
        first, *rest = teams
        ways = (
            1 + brute_force([t for t in rest if t != other], allowed) for other in rest if (first, other) in allowed
        )
        return max([brute_force(rest, allowed), *ways])

    for _ in range(40):
        allowed = {pair for pair in combinations(range(10), 2) if rng.random() < 0.25}
        pairable = Pairable([bits_of(b for b in range(10) if (min(a, b), max(a, b)) not in allowed) for a in range(10)])
        for _ in range(10):
            teams, asked = sorted(rng.sample(range(10), rng.randint(5, 10))), rng.randint(2, 5)
            most = brute_force(teams, allowed)
            assert pairable.can_make(asked, bits_of(teams)) == (asked <= most)
            assert rng.random() < 0.5 or pairable.most(bits_of(teams)) == most
