import random
from fractions import Fraction
from itertools import product

import pytest

from league.competition.facts import Competition, Entrant
from league.competition.formats.format import Format, Seeding
from league.competition.progress.clinch import RecordRange, prospects, steps_to_pass
from league.competition.ranking.tiebreaks import TODAYS_LADDER
from league.competition.resolver import resolve
from league.competition.scheduling.round_robin import round_robin
from league.competition.scheduling.schedule import undated_fixtures
from tests.builders import better_seed_wins, played, season, win_for


def small_league(seeding, size=6, legs=1):
    entrants = tuple(Entrant(id, f"T{id}", f"T{id}", 41, 41, "E", "ab"[id % 2]) for id in range(size))
    layout = Format("", "regular", TODAYS_LADDER, (), {}, seeding)
    return Competition("L", "season", 1, frozenset(), layout, entrants, round_robin([range(size)], legs), {})


@pytest.mark.parametrize("seeding", [Seeding(2, 2), Seeding(3, 3, 1, 2), Seeding(4, 2), Seeding(4, 4, 2)])
def test_no_possible_ending_contradicts_a_clinch_mark(seeding):
    rng, marks_seen = random.Random(5), set()
    for _ in range(12):
        start = resolve(
            small_league(seeding, legs=2),
            lambda game: win_for(game, rng.choice([game.visitor, game.home])) if game.number <= 25 else None,
        )
        marks = prospects(start)
        for winners in product(*((game.visitor, game.home) for game in start.unplayed)):
            results = {game.number: win_for(game, team) for game, team in zip(start.unplayed, winners, strict=True)}
            end = resolve(start.competition._replace(results=start.competition.results | results)).standings
            for team, mark in marks.items():
                seed = end.seeds("E").index(team) + 1
                allowed = {"playoffs": seed <= seeding.direct, "play-in": seed <= seeding.places, None: True}
                assert allowed.get(mark.clinched, seed > seeding.places)
                assert team in end.division_winners or not mark.won_division
                marks_seen.add(mark.clinched)
    assert {"playoffs", "eliminated", None} <= marks_seen


@pytest.mark.parametrize("year", [1951, 1972, 1975, 1984, 2006, 2020, 2024])
def test_marks_hold_in_whole_seasons(year):
    competition = season(year)
    field = {
        team for state in played(competition).series.values() if state.round.stage == "playoffs" for team in state.teams
    }
    for left in (120, 40, 5):
        marks = prospects(played(competition, len(competition.fixtures) - left))
        assert {team for team, mark in marks.items() if mark.clinched == "playoffs"} <= field
        assert field.isdisjoint(team for team, mark in marks.items() if mark.clinched == "eliminated")
    assert {"playoffs", "eliminated"} <= {mark.clinched for mark in marks.values()}


def test_the_magic_number_is_games_plus_one_minus_wins_minus_the_rivals_losses():
    situation = resolve(
        small_league(Seeding(1, 1), 4, 4), lambda game: better_seed_wins(game) if game.round <= 6 else None
    )
    # Twelve games each. The leader is 6-0 and the next team 4-2.
    assert prospects(situation)[0].magic_number == 12 + 1 - 6 - 2


def test_tied_teams_that_each_qualify_by_winning_all_have_a_magic_number():
    # All four are 1-1, and the winners of the last two games advance. The first release also gave each of them 2.
    fixtures = undated_fixtures([(0, 1), (2, 3), (1, 2), (3, 0), (0, 2), (1, 3)])
    situation = resolve(
        small_league(Seeding(2, 2), 4)._replace(fixtures=fixtures),
        lambda game: win_for(game, game.visitor) if game.number <= 4 else None,
    )
    assert [mark.magic_number for mark in prospects(situation).values()] == [2, 2, 2, 2]


def test_steps_to_pass_is_the_fewest_that_is_enough_in_any_mix_of_wins_and_losses():
    ranges = [
        RecordRange(wins, left, wins + left + losses) for wins, left, losses in product((0, 1, 3), (0, 1, 2, 5), (0, 2))
    ]
    for team, rival in product(ranges[1:], repeat=2):
        behind = [
            wins + losses
            for wins, losses in product(range(team.left + 1), range(rival.left + 1))
            if Fraction(team.wins + wins, team.games) <= Fraction(rival.wins + rival.left - losses, rival.games)
        ]
        least = max(behind, default=-1) + 1
        assert steps_to_pass(team, rival) == (least if least <= team.left + rival.left else None)


def test_in_small_uneven_leagues_a_magic_number_can_be_reached_and_then_holds():
    rng, seen = random.Random(3), set()
    for _ in range(150):
        size, places = rng.randint(3, 5), rng.randint(1, 2)
        fixtures = undated_fixtures(tuple(rng.sample(range(size), 2)) for _ in range(rng.randint(6, 14)))
        played_so_far = len(fixtures) - rng.randint(1, 5)
        start = resolve(
            small_league(Seeding(places, places), size)._replace(fixtures=fixtures),
            lambda game, last=played_so_far: (
                win_for(game, rng.choice((game.visitor, game.home))) if game.number <= last else None
            ),
        )
        now, endings = start.standings.tally, []
        for winners in product(*((game.visitor, game.home) for game in start.unplayed)):
            games = [now.played(team) + now.remaining[team] for team in range(size)]
            gained = [winners.count(team) for team in range(size)]
            records = [Fraction(now.wins[t] + gained[t], games[t]) if games[t] else Fraction(1, 2) for t in range(size)]
            endings.append((gained, records))
        for team, mark in prospects(start).items():
            rivals = [other for other in range(size) if other != team]
            can_get_in = any(sum(ends[other] >= ends[team] for other in rivals) < places for _, ends in endings)
            seen.add((can_get_in, mark.magic_number is not None))
            if mark.magic_number is not None:
                assert can_get_in
                passed = [
                    all(
                        ends[team] > ends[other]
                        for gained, ends in endings
                        if gained[team] + now.remaining[other] - gained[other] >= mark.magic_number
                    )
                    for other in rivals
                ]
                assert sum(passed) >= size - places
    assert {(True, True), (False, False)} <= seen
