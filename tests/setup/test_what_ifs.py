from collections import Counter
from itertools import pairwise

import pytest

from engine.errors import InputError
from league.real_leagues.real_opponents import real_meetings
from league.setup.season import SeasonRequest, plan_season
from league.setup.what_ifs import Placement
from league.uploads import Upload
from tests.marks import long_except


def planned(year, add=(), drop=(), move=(), **more):
    add, move = ([Placement(*text.split("@")) for text in texts] for texts in (add, move))
    return plan_season(SeasonRequest(name="if", year=year, add=add, drop=drop, move=move, seed=1, **more))


def games_of(competition):
    teams = competition.entrants
    return Counter(teams[team].code for one in competition.fixtures for team in (one.visitor, one.home))


def test_the_1996_bulls_join_2017_with_their_players_and_the_format_and_dates_stay(hmb):
    output = hmb("new", "season", "if", "--year", 2017, "--add", "1996 Bulls", "--follow", "1996 Bulls", "--seed", 1)
    assert "1996 Chicago Bulls added to the Central" in output
    ours, real = planned(2017, ["1996 Bulls"]).competition, planned(2017).competition
    assert (ours.format, ours.shown_title) == (real.format, "2016–17 NBA")
    assert [one.fixtures[at].date for one in (ours, real) for at in (0, -1)][:2] == [
        real.fixtures[at].date for at in (0, -1)
    ]
    assert set(games_of(ours).values()) == {82} and len(ours.entrants) == 31
    assert "Michael Jordan" in hmb("roster", "if", "1996 Bulls")


def test_a_newcomer_joins_a_vacated_division_else_its_neighbors_else_the_smallest():
    def home(*arguments, **more):
        return [
            (one.conference, one.division)
            for one in planned(*arguments, games=2, **more).competition.entrants
            if one.origin is None or "-" in one.code
        ]

    assert home(1986, ["1996 Bulls"], ["Kings"]) == [("Western", "Midwest")]
    assert home(2017, ["1996 Sonics"]) == [("Western", "Northwest")]  # Portland's
    assert home(2017, ["1996 Bulls@west"]) == [("Western", "Northwest")]  # Minnesota's
    assert home(1986, ["Otters:50"]) == [("Eastern", "Atlantic")]
    assert home(1986, ["1975 Colonels@Pacific Division"]) == [("Western", "Pacific")]


def test_a_team_in_the_place_of_another_takes_over_its_real_opponents():
    plan = planned(1957, ["Otters:50"], ["Knicks"], real_opponents=True)
    hosted = Counter((one.home, one.visitor) for one in plan.competition.fixtures)
    assert [[hosted[home, visitor] for visitor in range(8)] for home in range(8)] == real_meetings("nba", 1957)
    assert "Otters takes over the games of New York Knicks." in map(str, plan.notices)


CHANGES = [
    (1957, "nba", 72, ["1996 Bulls"], [], []),
    (1986, "nba", 82, ["1996 Bulls", "Otters:30", "1997 Comets"], [], []),
    (1986, "nba", 82, [], ["Bulls", "Lakers"], ["Bucks@Pacific"]),
    (2017, "nba", 82, ["1996 Bulls@Central"], ["Nets"], []),
    (1967, "nba", 81, ["1996 Bulls"], [], []),
    (1967, "nba", 81, [], ["Knicks"], []),
    (1999, "wnba", 32, ["2023 Aces"], ["Sparks", "Liberty"], []),
]


@pytest.mark.parametrize("real_opponents", [False, True])
@pytest.mark.parametrize("change", long_except([CHANGES[0]], CHANGES), ids=str)
def test_everyone_keeps_a_full_season_and_nobody_plays_twice_in_a_day(change, real_opponents):
    year, league, usual, *changes = change
    plan = planned(year, *changes, league=league, real_opponents=real_opponents)
    games, size = sorted(games_of(plan.competition).values()), len(plan.competition.entrants)
    is_odd = size * usual % 2
    assert games == [usual - is_odd, *[usual] * (size - 1)]
    assert any("do not come out even" in str(one) for one in plan.notices) == is_odd
    days = Counter((team, one.date) for one in plan.competition.fixtures for team in (one.visitor, one.home))
    assert max(days.values()) == 1


def test_a_dropped_teams_games_in_a_file_go_to_its_replacement_or_are_left_out():
    file = Upload(
        "s.csv", b"date,visitor,home\n1956-11-01,Knicks,Celtics\n1956-11-03,Hawks,Celtics\n1956-11-05,Lakers,Royals\n"
    )
    plan = planned(1957, ["Otters:50@East"], ["Knicks", "Hawks"], schedule=[file])
    assert games_of(plan.competition) == {"OTT": 1, "BOS": 1, "MNL": 1, "ROC": 1}
    assert "The games of St. Louis Hawks are left out of the schedule." in map(str, plan.notices)


def schedule_file(competition, dated=True):
    codes = [team.code for team in competition.entrants]
    rows = [f"{one.date if dated else ''},{codes[one.visitor]},{codes[one.home]}" for one in competition.fixtures]
    return Upload("games.csv", "\n".join(["date,visitor,home", *rows]).encode())


def games_by_code(competition):
    return Counter((one.date, *(competition.entrants[team].code for team in one[2:])) for one in competition.fixtures)


@pytest.mark.parametrize("dated", [True, False])
@pytest.mark.parametrize("add", [["Otters:50"], ["Otters:50", "Owls:40"]])
def test_a_newcomer_gets_a_season_of_games_beside_those_of_a_complete_file(add, dated):
    file = schedule_file(planned(2024).competition, dated)
    plan = planned(2024, add, schedule=[file])
    new, games = plan.competition, games_of(plan.competition)
    assert games_by_code(planned(2024, schedule=[file]).competition) <= games_by_code(new)
    assert [one for one in plan.notices if one.warning] == [] and "82 games for Otters" in " ".join(
        map(str, plan.notices)
    )
    for team in new.entrants[30:]:
        assert games.pop(team.code) == 82 and sum(one.home == team.id for one in new.fixtures) in (40, 41, 42)
    assert max(games.values()) - min(games.values()) <= 1
    assert max(Counter((one.round, team) for one in new.fixtures for team in one[2:]).values()) == 1
    if dated:
        own = [one.date for one in new.fixtures if 30 in one[2:]]
        assert max((later - earlier).days for earlier, later in pairwise(own)) <= 8
        assert min((third - first).days for first, third in zip(own, own[2:], strict=False)) > 2


def test_a_file_is_measured_against_the_real_season_unless_it_has_the_newcomers_games():
    whole = schedule_file(planned(2024).competition)
    part = whole._replace(content=b"\n".join(whole.content.splitlines()[:301]))
    assert "season had 1,230;" in " ".join(map(str, planned(2024, ["Otters:50"], schedule=[part]).notices))
    own = schedule_file(planned(2024, ["Otters:50"]).competition)
    assert not any(one.warning for one in planned(2024, ["Otters:50"], schedule=[own]).notices)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"drop": ["Knicks", "Celtics"]}, "leaves the Eastern with 2 teams, and the postseason needs 3"),
        ({"move": ["Knicks@West", "Celtics@West"]}, "leaves the Eastern with 2 teams"),
        ({"move": ["Knicks"]}, "needs a division; it has Eastern and Western"),
        ({"move": ["Knicks@East"]}, "there already"),
        ({"move": ["Knicks@West"], "drop": ["Knicks"]}, "dropped and moved"),
        ({"add": ["1996 Bulls@Pacific"]}, "called 'Pacific'"),
        ({"add": ["1957 Celtics"]}, "in this season already"),
        ({"add": ["1996 Bulls", "1996 Chicago"]}, "entered twice"),
        ({"drop": ["Heat"]}, "Heat"),
        ({"add": ["Otters:4"], "playoffs_only": True}, "does nothing"),
    ],
)
def test_an_impossible_what_if_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        planned(1957, **options)
