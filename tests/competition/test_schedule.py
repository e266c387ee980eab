from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from league.competition.facts import Entrant
from league.competition.scheduling.schedule import make_schedule
from league.real_leagues.seasons import real_seasons
from tests.builders import season, tournament


def meetings(competition):
    return Counter(frozenset((one.visitor, one.home)) for one in competition.fixtures)


def home_and_road(fixtures):
    return Counter(one.home for one in fixtures), Counter(one.visitor for one in fixtures)


@pytest.mark.parametrize("seed", range(8))
def test_todays_teams_meet_4_times_in_the_division_3_or_4_in_the_conference_and_2_outside(seed):
    competition = season(2024, seed)
    met = meetings(competition)
    for one, other in combinations(competition.entrants, 2):
        allowed = {4} if one.division == other.division else {3, 4} if one.conference == other.conference else {2}
        assert met[frozenset((one.id, other.id))] in allowed
    home, road = home_and_road(competition.fixtures)
    assert set(home.values()) == set(road.values()) == {41}


@pytest.mark.parametrize("year", range(1947, 2027))
def test_every_season_gets_its_real_games_over_its_real_dates(year):
    competition = season(year, seed=year)
    home, road = home_and_road(competition.fixtures)
    for team in competition.entrants:
        assert home[team.id] + road[team.id] == team.wins + team.losses
        assert abs(home[team.id] - road[team.id]) <= 1
    days = Counter((team, one.date.toordinal()) for one in competition.fixtures for team in (one.visitor, one.home))
    assert max(days.values()) == 1
    assert not any((team, day + 1) in days and (team, day + 2) in days for team, day in days)
    assert (competition.fixtures[0].date, competition.fixtures[-1].date) == real_seasons()[year][:2]
    met, by_distance = meetings(competition), {True: [], False: []}
    for one, other in combinations(competition.entrants, 2):
        by_distance[one.conference == other.conference].append(met[frozenset((one.id, other.id))])
    near, far = (sum(counts) / len(counts) for counts in by_distance.values())
    assert near > far


@settings(max_examples=150)
@given(st.lists(st.tuples(st.sampled_from("EW"), st.sampled_from("ab")), min_size=2, max_size=24), st.integers(1, 90))
@pytest.mark.long
def test_any_league_gets_exactly_its_games(alignments, games):
    games += games * len(alignments) % 2
    entrants = [Entrant(id, str(id), str(id), 41, 41, *place) for id, place in enumerate(alignments)]
    fixtures = make_schedule(entrants, [games] * len(entrants), 1, None)
    home, road = home_and_road(fixtures)
    assert all(home[id] + road[id] == games and abs(home[id] - road[id]) <= 1 for id in range(len(entrants)))
    assert max(Counter((one.round, team) for one in fixtures for team in (one.visitor, one.home)).values()) == 1


def test_a_double_round_robin_of_twelve_shares_home_games():
    fixtures = tournament(12, format="round-robin", legs=2).fixtures
    assert len(fixtures) == len({(one.visitor, one.home) for one in fixtures}) == 132
    assert set(Counter(one.home for one in fixtures if one.round <= 11).values()) == {5, 6}
    assert set(Counter(one.home for one in fixtures).values()) == {11}
