import datetime
from collections import Counter
from itertools import groupby
from statistics import fmean

import pytest

from benchmarks import travel_fidelity
from league.competition.scheduling.road_trips import miles_along, schedule_with_trips, travel_budgets
from league.real_leagues.real_opponents import miles_between, real_games_by_day, real_meetings
from league.real_leagues.seasons import real_seasons
from league.real_leagues.teams import team_by_origin, teams_of
from league.setup.what_ifs import Placement
from tests.builders import season
from tests.marks import long_except
from tests.real_leagues.test_real_seasons import DATA, SEASONS
from tests.shared import needs_shared
from tools.derive_seeds import source_rows

# These seasons have the most crowded calendars and the longest journeys.
HARDEST = [("nba", 1986), ("aba", 1976), ("nba", 1999), ("nba", 1964), ("nba", 2021), ("wnba", 2020)]
# In these seasons, the real travel leaves the schedule the least room.
TIGHTEST = [("wnba", 2021), ("nba", 1999), ("nba", 1964), ("nba", 1963), ("nba", 1952)]
# These have an All-Star break, the fewest game days, teams that folded, and an Olympic break.
QUICK = [("nba", 1986), ("nba", 1956), ("aba", 1976), ("wnba", 2024)]
# San Diego played 11 games by November 9. Without three days in a row, the real game days up to then hold only 10.
LATER_LAST_DAY = {"SDS-1976": datetime.date(1975, 11, 11)}


@needs_shared
@pytest.mark.parametrize("league_and_year", long_except(QUICK, SEASONS), ids=str)
def test_every_pair_meets_as_it_really_did_on_the_real_days_with_rest_and_short_travel(league_and_year):
    league, year = league_and_year
    competition = season(year, league=league, real_opponents=True)
    code = [entrant.code for entrant in competition.entrants]
    real = (row for row in source_rows(DATA, league, f"games/{year}.csv") if row["stage"] == "regular")
    met = Counter((code[one.visitor], code[one.home]) for one in competition.fixtures)
    assert met == Counter((row["visitor"], row["home"]) for row in real)
    dates = real_seasons(league)[year]
    for entrant, team in zip(competition.entrants, teams_of(year, league), strict=True):
        own = [one.date for one in competition.fixtures if entrant.id in (one.visitor, one.home)]
        assert dates.first_day <= own[0] and own[-1] <= LATER_LAST_DAY.get(team.origin, team.folded or dates.last_day)
        assert len(set(own)) == len(own)
        assert all((third - first).days > 2 for first, third in zip(own, own[2:], strict=False))
    compared = travel_fidelity.compare(league, year, competition.fixtures)
    assert compared.on_empty_days == 0
    assert fmean(compared.day_misses) < 1 and max(compared.day_misses) <= 4
    assert max(compared.travel.values()) <= 1.25


@needs_shared
@pytest.mark.parametrize("seasons", long_except([tuple(QUICK)], [tuple(QUICK), tuple(SEASONS)]), ids=len)
def test_the_shipped_days_have_the_real_numbers_of_games(seasons):
    for league, year in seasons:
        shipped, dates = real_games_by_day(league, year), real_seasons(league)[year]
        assert Counter(shipped) == Counter(game.date for game in travel_fidelity.real_fixtures(league, year))
        assert (min(shipped), max(shipped)) == (dates.first_day, dates.last_day)


def test_added_teams_keep_off_the_empty_days():
    added = [Placement("1996 Bulls", None), Placement("Otters:40", None)]
    real_games = real_games_by_day("nba", 1957)
    assert all(real_games[game.date] for game in season(1957, real_opponents=True, add=added).fixtures)


def test_a_what_if_takes_an_empty_day_only_if_its_games_do_not_fit_otherwise():
    # Three teams can play only one game a day, so their six games need one more day than these five.
    real_games = {datetime.date(2000, 1, 1 + day): games for day, games in enumerate([1, 0, 1, 0, 1, 0, 1, 0, 1])}
    once_each = [[0, 1, 1], [1, 0, 1], [1, 1, 0]]
    fixtures = schedule_with_trips(
        hosted=once_each,
        miles=[[100 * games for games in row] for row in once_each],
        real_games=real_games,
        last_days=[max(real_games)] * 3,
        may_use_empty_days=True,
        seed=1,
    )
    assert sorted(real_games[game.date] for game in fixtures) == [0, 1, 1, 1, 1, 1]


@needs_shared
@pytest.mark.parametrize("seasons", long_except([tuple(HARDEST)], [tuple(HARDEST), tuple(SEASONS)]), ids=len)
def test_no_teams_budget_lets_it_travel_much_further_than_it_really_did(seasons):
    for league, year in seasons:
        dates, miles = real_seasons(league)[year], miles_between(teams_of(year, league))
        budgets = travel_budgets(real_meetings(league, year), miles, (dates.last_day - dates.first_day).days + 1)
        real = travel_fidelity.real_travel(league, year)
        assert all(budget <= 1.25 * own for budget, own in zip(budgets, real, strict=True)), (league, year)


@needs_shared
@pytest.mark.parametrize("league_and_year", long_except(TIGHTEST[:1], TIGHTEST), ids=str)
def test_no_team_travels_much_further_than_it_really_did_whatever_the_seed(league_and_year):
    for seed in range(12):
        compared = travel_fidelity.compare(*league_and_year, travel_fidelity.schedule(*league_and_year, seed))
        assert max(compared.travel.values()) <= 1.25 and compared.on_empty_days == 0, seed


def test_teams_keep_within_their_budgets_where_the_first_draw_often_does_not():
    hosted, miles, dates = real_meetings("aba", 1976), miles_between(teams_of(1976, "aba")), real_seasons("aba")[1976]
    budgets = travel_budgets(hosted, miles, (dates.last_day - dates.first_day).days + 1)
    for seed in range(8):
        fixtures = season(1976, seed, league="aba", real_opponents=True).fixtures
        for team, budget in enumerate(budgets):
            hosts = [one.home for one in fixtures if team in (one.visitor, one.home)]
            assert miles_along([team, *hosts, team], miles) <= budget


def test_the_1986_celtics_meet_the_west_home_and_away_and_visit_it_on_trips():
    competition = season(1986, real_opponents=True)
    entrants = competition.entrants
    boston = next(entrant.id for entrant in entrants if entrant.code == "BOS")
    games = [one for one in competition.fixtures if boston in (one.visitor, one.home)]
    west = {entrant.id for entrant in entrants if entrant.conference == "Western"}
    assert sorted(one.home for one in games if one.home in west) == sorted(west)
    assert sorted(one.visitor for one in games if one.visitor in west) == sorted(west)
    trips = [{one.home for one in run} for _, run in groupby(games, key=lambda one: one.home == boston)]
    assert sum(not west.isdisjoint(trip) for trip in trips) <= 5


def test_the_seed_decides_the_schedule():
    one, again, other = (season(1997, seed, league="wnba", real_opponents=True).fixtures for seed in (1, 1, 2))
    assert one == again != other


def test_distances_match_an_atlas():
    miles = miles_between([team_by_origin(f"{code}-1996") for code in ("BOS", "LAL", "CHI")])
    assert (miles[0][1], miles[2][0]) == pytest.approx((2600, 850), rel=0.01)
