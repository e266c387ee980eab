import random
from collections import Counter
from itertools import combinations, permutations

import pytest

from league.competition.formats import knockouts
from league.competition.formats.format import LoserOf, format_from_data, format_to_data
from league.competition.formats.groups import knockout_seeds
from league.competition.progress.placings import placings
from league.competition.resolver import resolve
from league.competition.validation import check_facts
from league.reports.views.bracket.bracket_trees import bracket_view
from league.reports.views.standings.standings_tables import standings_view
from league.reports.writers.text import document_text
from tests.builders import better_seed_wins, tournament, win_for

FORMATS = [
    {"format": "single", "best_of": "1,3"},
    {"format": "single", "reseed": True, "third_place": True},
    {"format": "double", "best_of": "1,1,3"},
    {"format": "round-robin"},
    {"format": "groups"},
    {"format": "swiss"},
]


def random_winners(seed):
    rng = random.Random(seed)
    return lambda game: win_for(game, rng.choice([game.visitor, game.home]), rng.randint(1, 20))


def played_series(situation):
    return [state for state in situation.series.values() if state.games]


@pytest.mark.parametrize("shape", FORMATS, ids=lambda shape: "-".join(map(str, shape.values())))
def test_every_field_ends_with_one_champion(shape):
    for size in range(4 if "third_place" in shape else 2, 71):
        competition = tournament(size, **shape)
        check_facts(competition)
        assert format_from_data(format_to_data(competition.format)) == competition.format
        situation = resolve(competition, random_winners(size))
        assert not situation.unplayed and not situation.stale
        assert resolve(situation.competition).games == situation.games
        assert all(game.visitor != game.home for game in situation.games)
        seats = Counter((game.day, team) for game in situation.games for team in (game.visitor, game.home))
        assert max(seats.values()) == 1
        rounds = Counter((state.round[:2], team) for state in played_series(situation) for team in state.teams)
        assert max(rounds.values(), default=1) == 1
        final = placings(situation)
        assert sorted(one.team for one in final) == list(range(size))
        assert [one.team for one in final if one.place == 1] == [situation.champion]
        assert all(one.place <= rank <= one.place + one.shared_with for rank, one in enumerate(final, 1))
        defeats = Counter(state.loser for state in played_series(situation) if state.round.stage != "third-place")
        if shape["format"] in ("single", "double"):
            lives = 2 if shape["format"] == "double" else 1
            assert all(defeats[team] == lives for team in range(size) if team != situation.champion)
            assert defeats[situation.champion] < lives


@pytest.mark.parametrize("shape", FORMATS, ids=lambda shape: "-".join(map(str, shape.values())))
@pytest.mark.parametrize("size", [4, 5, 11])
def test_a_final_place_never_changes_and_the_reports_render_after_every_game(shape, size):
    end = resolve(tournament(size, **shape), random_winners(1))
    final = {one.team: one.place for one in placings(end)}
    for count in range(len(end.played) + 1):
        results = {game.number: game.result for game in end.played[:count]}
        situation = resolve(end.competition._replace(results=results))
        assert all(one.place in (None, final[one.team]) for one in placings(situation))
        assert "Team 1" in document_text(standings_view(situation)) + document_text(bracket_view(situation))


def test_standard_seeding_gives_the_byes_to_the_top_seeds():
    situation = resolve(tournament(6), better_seed_wins)
    assert [(game.round, game.home + 1, game.visitor + 1) for game in situation.games] == [
        *[(1, 4, 5), (1, 3, 6)],
        *[(2, 1, 4), (2, 2, 3)],
        (3, 1, 2),
    ]


def test_reseeding_pairs_the_best_left_with_the_worst():
    def eighth_wins_once(game):
        return win_for(game, 7) if game.round == 1 and game.involves(7) else better_seed_wins(game)

    def second_round(**options):
        return [(g.home + 1, g.visitor + 1) for g in resolve(tournament(8, **options), eighth_wins_once).games[4:6]]

    assert second_round() == [(4, 8), (2, 3)]
    assert second_round(reseed=True) == [(2, 8), (3, 4)]


@pytest.mark.parametrize(("best_of", "hosts"), [("3", "HAH"), ("5", "HHAAH"), ("7", "HHAAHAH")])
def test_the_better_seed_holds_home_court(best_of, hosts):
    situation = resolve(tournament(2, best_of=best_of), lambda game: win_for(game, game.index % 2))
    assert "".join("HA"[game.home] for game in situation.games) == hosts


def test_the_third_place_game_decides_third_and_fourth():
    situation = resolve(
        tournament(4, third_place=True), lambda g: win_for(g, 3) if g.stage == "third-place" else better_seed_wins(g)
    )
    assert [(one.team + 1, one.place) for one in placings(situation)] == [(1, 1), (2, 2), (4, 3), (3, 4)]


@pytest.mark.parametrize(("best_of", "games"), [("1", 8), ("3", 16)])
def test_double_elimination_of_five_waits_for_no_bye(best_of, games):
    situation = resolve(tournament(5, format="double", best_of=best_of), better_seed_wins)
    assert (len(played_series(situation)), len(situation.games), situation.champion) == (8, games, 0)


def first_possible_rematch(size):
    """Return the earliest losers' round in which two teams can meet again, by tracing every route to each slot."""
    rounds, _ = knockouts.double_elimination(size, [1])
    routes = {}  # by series, for each slot: the sets of winners' series that a team there may have played in

    def histories(slot):
        if not hasattr(slot, "series"):
            return {frozenset()}
        past = set().union(*routes[slot.series])
        return {one | {slot.series} for one in past} if slot.series.startswith("winners") else past

    for round_ in rounds:
        for series in round_.series:
            routes[series.key] = one, other = [histories(slot) for slot in series.slots]
            if round_.stage == "losers" and any(a & b for a in one for b in other):
                return round_.number


@pytest.mark.parametrize("size", [8, 16])
def test_no_other_drop_order_delays_rematches_longer(size, monkeypatch):
    ours = first_possible_rematch(size)
    others = []
    for second in permutations(range(size // 4)):
        for third in permutations(range(size // 8)):
            orders = {1: second, 2: third, 3: [0]}
            monkeypatch.setattr(knockouts, "drop_order", lambda depth, _, orders=orders: orders[depth])
            others.append(first_possible_rematch(size))
    assert ours == max(others) > min(others)


def test_every_loser_in_the_winners_bracket_drops_exactly_once():
    rounds, _ = knockouts.double_elimination(50, [1])
    dropped = [slot.series for one in rounds for s in one.series for slot in s.slots if isinstance(slot, LoserOf)]
    assert len(dropped) == len(set(dropped)) == 49 + 1


def test_groups_are_snaked():
    assert "".join(team.group for team in tournament(10, format="groups", groups=3).entrants) == "ABCCBAABCC"


@pytest.mark.parametrize("advance", range(1, 9))
def test_group_mates_meet_as_late_as_they_can(advance):
    for groups in range(2, 20):
        seeds = knockout_seeds(groups, advance)
        assert len(set(seeds)) == groups * advance
        assert [seed.place for seed in seeds] == sorted(seed.place for seed in seeds)
        order = knockouts.standard_order(len(seeds))
        # A group's n teams can be kept apart only until the round that has n teams left.
        latest = knockouts.rounds_for(len(seeds)) - knockouts.rounds_for(advance) + 1
        for one, other in combinations(range(len(seeds)), 2):
            if seeds[one].table == seeds[other].table:
                assert (order.index(one) ^ order.index(other)).bit_length() >= latest


def can_pair(teams, met):
    if len(teams) < 2:
        return True
    first, *rest = teams
    return any(frozenset((first, one)) not in met and can_pair([t for t in rest if t != one], met) for one in rest)


@pytest.mark.parametrize(("size", "rounds"), [(6, 5), (7, 7), (8, 7), (9, 8), (10, 9)])
def test_swiss_has_no_rematch_that_could_be_avoided(size, rounds):
    for seed in range(25):
        situation = resolve(tournament(size, format="swiss", rounds=rounds), random_winners(seed))
        met, rested = set(), set()
        for number in range(1, rounds + 1):
            pairs = {frozenset((game.visitor, game.home)) for game in situation.games if game.round == number}
            if pairs & met:
                byes = set(range(size)) - rested if size % 2 else [None]
                assert not any(can_pair([team for team in range(size) if team != bye], met) for bye in byes)
            met |= pairs
            rested.add(situation.byes.get(number))
        assert len(set(situation.byes.values())) == rounds * (size % 2)


def test_swiss_byes_go_to_different_teams_and_score_no_points():
    for seed in range(40):
        situation = resolve(tournament(7, format="swiss", rounds=4), random_winners(seed))
        tally = situation.standings.tally
        assert len(set(situation.byes.values())) == 4
        assert sum(tally.wins) == 12 + 4
        assert sum(tally.points_for) == sum(
            game.result.visitor_points + game.result.home_points for game in situation.games
        )


@pytest.mark.parametrize("size", [8, 15, 32, 65])
def test_swiss_balances_home_games(size):
    for seed in range(20):
        situation = resolve(tournament(size, format="swiss", rounds=5), random_winners(seed))
        surplus = Counter(game.home for game in situation.games)
        surplus.subtract(game.visitor for game in situation.games)
        assert max(map(abs, surplus.values())) <= 2
