import datetime
from collections import Counter

import pytest

from engine.errors import InputError
from league.competition.validation import check_facts
from league.real_leagues.franchises import franchise_key
from league.setup.next_season.next_names import next_name, next_title
from league.setup.next_season.planning import Newcomer
from league.setup.what_ifs import Placement
from tests.builders import played, season, tournament
from tests.dynasty.clubs import TEAMS, after, league, named, upload


def franchise_keys(competition):
    return {entrant.name: franchise_key(competition, entrant) for entrant in competition.entrants}


def series_lengths(competition):
    return [len(one.series[0].hosts) for one in competition.format.rounds]


@pytest.mark.parametrize(
    ("name", "title", "year", "number", "new_name", "new_title"),
    [
        ("1986", None, 1986, 1, "1987", None),
        ("nba 1998-99", "Our 1998–99", 1999, 1, "nba 1999-00", "Our 1999–00"),
        ("bulls", "Seventy-Two and Ten", 1996, 1, "bulls-1997", None),
        ("club", None, None, 1, "club-2", "club, season 2"),
        ("club-9", "club, season 9", None, 9, "club-10", "club, season 10"),
        ("top 8", "Pub Cup 2024", None, 1, "top 8-2", "Pub Cup 2025"),
        ("x" * 80, None, None, 1, "x" * 78 + "-2", "x" * 70 + ", season 2"),
        ("taken", None, None, 1, "taken-2 (2)", "taken, season 2"),
    ],
)
def test_default_names(name, title, year, number, new_name, new_title):
    last = tournament(2)._replace(name=name, title=title, year=year)
    assert (next_name(last, number, ["TAKEN-2"]), next_title(last, number)) == (new_name, new_title)


def test_a_real_franchise_is_followed_and_owned_through_its_move():
    last = season(2008, games=2, follow=["SuperSonics"], rules="referees", best_of="1")
    last = last._replace(entrants=tuple(one._replace(owner=one.code) for one in last.entrants))
    new = after(last)
    (thunder,) = (new.entrants[team] for team in new.followed)
    assert (new.year, new.rules, len(new.fixtures), series_lengths(new)) == (2009, {"referees"}, 30, [7, 7, 7, 7])
    assert (thunder.name, thunder.wins, thunder.owner) == ("Oklahoma City Thunder", 23, "SEA")
    assert franchise_keys(new)[thunder.name] == franchise_keys(last)["Seattle SuperSonics"]


@pytest.mark.long
def test_a_real_season_keeps_its_league_its_opponents_and_its_kind():
    assert after(season(1997, league="wnba")).format.title == "1998 WNBA season"
    assert after(season(1956, playoffs_only=True)).format.opening is None
    what_if = season(1955, real_opponents=True, add=[Placement("1996 Bulls", None)], follow=["1996 Bulls"])
    new = after(what_if)
    assert new.fixtures == season(1956, seed=new.seed, real_opponents=True).fixtures and not new.followed
    new = after(season(1955))
    assert new.fixtures == season(1956, seed=new.seed).fixtures


def test_real_opponents_are_recognized_by_their_meetings_whatever_their_days():
    last = season(1997, league="wnba", real_opponents=True)
    day_later = tuple(one._replace(date=one.date + datetime.timedelta(1)) for one in last.fixtures)
    unmarked = last._replace(format=last.format._replace(real_opponents=False), fixtures=day_later)
    assert after(last).format.real_opponents and after(unmarked).format.real_opponents
    assert not after(season(1997, league="wnba")).format.real_opponents


def test_a_repeated_tournament_keeps_its_players_and_clears_withdrawals():
    last = tournament(["1996 Bulls", "1997 Bulls", "Otters:45", "Owls:30"], follow=["Otters"])
    gone = last.entrants[0]._replace(withdrawn=1, coach="Tex Winter", packed_cards=last.entrants[1].packed_cards)
    last = last._replace(entrants=(gone, *last.entrants[1:]))
    new = after(last)
    bulls = named(new)[gone.name]
    assert (bulls.withdrawn, bulls.coach, bulls.cards) == (0, "Tex Winter", gone.cards)
    assert [new.entrants[team].name for team in new.followed] == ["Otters"]
    assert franchise_keys(new) == franchise_keys(last) and len(set(franchise_keys(new).values())) == 4


FORMATS = [
    {"best_of": "1,3,5", "third_place": True, "reseed": True},
    {"format": "double", "best_of": "1,1,3,5"},
    {"format": "round-robin", "legs": 2, "tiebreaks": "point-difference"},
    {"format": "groups", "groups": 2, "advance": 3, "legs": 2, "best_of": "1,3"},
    {"format": "swiss", "rounds": 5},
]


@pytest.mark.parametrize("options", FORMATS, ids=lambda options: options.get("format", "single"))
def test_a_tournament_keeps_its_shape_at_any_size(options):
    last = tournament(8, **options)
    same = after(last, strength="keep")
    assert (same.format, same.fixtures) == (last.format, last.fixtures)
    for size in (2, 3, 5, 11):
        new = after(
            last,
            drop=[f"T{number}" for number in range(size + 1, 9)],
            add=[Newcomer(f"New {number}:40") for number in range(8, size)],
        )
        check_facts(new)
        assert len(new.entrants) == size and played(new).champion is not None
        assert (new.format.title, new.format.ladder, series_lengths(new)[-1:]) == (
            last.format.title,
            last.format.ladder,
            series_lengths(last)[-1:],
        )


def test_a_league_grows_and_shrinks():
    last = league(playoff_teams=4, best_of="3,5")
    assert after(last).format == last.format
    new = after(last, add=[Newcomer("Elks:50"), Newcomer("1986 Celtics", "west", "Gus")], drop=["Foxes"])
    elks, celtics = named(new)["Elks"], named(new)["1986 Boston Celtics"]
    assert (elks.conference, celtics.conference, celtics.owner, celtics.cards[0].name) == (
        "East",
        "West",
        "Gus",
        "Larry Bird",
    )
    assert (len(new.fixtures), series_lengths(new), new.format.seeding.places) == (14, [3, 5], 2)
    new = after(last, drop=["Foxes", "Owls", "Toads"])
    check_facts(new)
    assert (series_lengths(new), new.format.seeding.places) == ([3, 5], 3)


def test_where_all_met_equally_often_they_still_do():
    new = after(league("name,wins\nA,40\nB,40\nC,40\nD,40\n", games=6), add=[Newcomer("E:40")])
    assert list(Counter(frozenset((one.visitor, one.home)) for one in new.fixtures).values()) == [2] * 10


def test_a_schedule_from_a_file_is_repeated_a_year_later():
    games = upload("date,visitor,home\n2024-01-05,A,B\n2024-01-12,B,C\n2024-01-19,C,A\n")
    last = league("name,wins\nA,40\nB,40\nC,40\n", games=None, schedule=[games])
    new = after(last, teams_file=upload("name\nC\nD:30\nA\n"))
    names = [entrant.name for entrant in new.entrants]
    assert [(one.date.day, names[one.visitor], names[one.home]) for one in new.fixtures] == [
        (3, "A", "D"),
        (10, "D", "C"),
        (17, "C", "A"),
    ]
    grown = after(last, add=[Newcomer("D:30")])
    assert len(grown.fixtures) == 6 and min(one.date for one in grown.fixtures) >= datetime.date(2025, 1, 3)


def test_a_teams_file_renames_moves_and_rates_teams():
    last = league()
    file = """name,wins,code,formerly,conference,owner
Otters,,,,West,
Storks,,HER,,East,Hal
Jackals,,,Foxes,East,
Wolves,70,,,West,
Owls,44,,,East,
Elks,35,,,West,Gus
"""
    drifted, new = named(after(last)), after(last, teams_file=upload(file))
    was, now, teams = franchise_keys(last), franchise_keys(new), named(new)
    assert [now[name] for name in ("Otters", "Storks", "Jackals", "Wolves")] == [
        was[name] for name in ("Otters", "Herons", "Foxes", "Wolves")
    ]
    assert now["Elks"] not in was.values() and [one.name for one in new.off_season.departures] == ["Toads"]
    assert (teams["Otters"].conference, teams["Otters"].owner, teams["Storks"].owner) == ("West", "Ann", "Hal")
    assert [teams[name].wins for name in ("Storks", "Owls", "Wolves")] == [
        drifted["Herons"].wins,
        drifted["Owls"].wins,
        70,
    ]


def test_last_seasons_standings_in_a_teams_file_are_not_taken_as_ratings():
    last = league()
    tally = played(last).standings.tally
    file = "name,wins,losses\n" + "".join(
        f"{one.name},{tally.wins[one.id]},{tally.losses[one.id]}\n" for one in last.entrants
    )
    assert after(last, teams_file=upload(file)).entrants == after(last).entrants


def test_another_year_of_a_real_team_continues_its_franchise_even_in_another_league():
    last = tournament(["1976 Nets", "1996 Bulls"])
    new = after(last, teams_file=upload("name\n1977 Nets\n1996 Bulls\n1997 Bulls\n"))
    assert franchise_keys(new)["1977 New York Nets"] == franchise_keys(last)["1976 New York Nets"]
    assert len(set(franchise_keys(new).values())) == 3 and all(team.cards for team in new.entrants)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"teams_file": upload("name,formerly\nOtters,\nBeavers,Otters\n")}, "both carry on the franchise of Otters"),
        ({"teams_file": upload("name,code\nOtters,X\nBeavers,OTT\n")}, "both carry on the franchise of Otters"),
        ({"teams_file": upload("name,formerly\nOtters,\nBeavers,Voles\n")}, "No team here is called 'Voles'"),
        ({"teams_file": upload(TEAMS), "drop": ["Owls"]}, "lists every team"),
        ({"add": [Newcomer("Otters:30")]}, "entered twice"),
        ({"add": [Newcomer("Elks:30", "North")]}, "choose East or West"),
        ({"drop": ["Otters", "Herons", "Foxes", "Wolves", "Owls"]}, "at least 2 teams"),
        ({"relegate": 1}, "give both"),
    ],
)
def test_an_impossible_next_season_is_refused(options, words):
    with pytest.raises(InputError, match=words):
        after(league(), **options)
