"""Test the layouts of the sites that real games come from. The scores here are made up."""

from datetime import date
from functools import cache

import pytest

from league.importing.dates import find_night_times
from league.importing.games_file import read_games
from league.importing.real_season import OtherSeasonError, WantedSeason
from league.importing.team_names import TeamNames
from league.real_leagues.teams import teams_of
from league.setup.entrants import assign_ids_and_codes
from league.uploads import Upload


@cache
def entrants(year):
    return assign_ids_and_codes([team.as_season_entrant() for team in teams_of(year)], 30)


def read(text, year, scores=True):
    teams = entrants(year)
    reading = read_games(
        Upload("f.csv", text.encode()), TeamNames(teams), scores=scores, season=WantedSeason(None, year)
    )
    assert reading.faults == []
    sides = [
        (teams[row.visitor].code, row.visitor_points, teams[row.home].code, row.home_points) for row in reading.rows
    ]
    return reading, [
        "{} {} {} at {} {} {}".format(row.date, *both, row.stage) for row, both in zip(reading.rows, sides, strict=True)
    ]


def test_team_1_is_read_as_the_home_team():
    reading, games = read(
        "date,season,playoff,team1,team2,score1,score2\n2022-04-01,2022,,UTA,DEN,90,91\n2022-04-12,2022,p,MIN,LAC,92,93\n"
        "2022-04-17,2022,q,MIA,ATL,94,95\n2022-10-20,2023,,MIA,ATL,96,97\n1975-01-01,1975,,KEN,INA,98,99",
        2022,
    )
    assert games == [
        "2022-04-01 DEN 91 at UTA 90 regular",
        "2022-04-12 LAC 93 at MIN 92 play-in",
        "2022-04-17 ATL 95 at MIA 94 playoffs",
    ]
    assert reading.skipped == {"of other seasons": 2} and "team 1 is read as the home team" in str(reading.notices[0])


def test_a_log_with_two_rows_per_game_is_merged_and_other_leagues_are_skipped():
    rows = ["a,NBA,1/2/1975,0,BOS,90,NYK,91,A", "a,NBA,1/2/1975,0,NYK,91,BOS,90,H", "b,ABA,1/2/1975,0,XXX,1,YYY,2,H"]
    rows += ["c,NBA,4/20/1975,1,BUF,92,WSB,93,N", "c,NBA,4/20/1975,1,WSB,93,BUF,92,N", "d,,1/3/1975,0,KEN,1,INA,2,H"]
    header = "game_id,lg_id,date_game,is_playoffs,team_id,pts,opp_id,opp_pts,game_location"
    reading, games = read("\n".join([header, *rows]), 1975)
    assert games == ["1975-01-02 BOS 90 at NYK 91 regular", "1975-04-20 WSB 93 at BUF 92 playoffs"]
    assert reading.skipped == {"of other leagues": 2} and reading.site == "FiveThirtyEight"


def test_franchise_ids_follow_a_team_through_its_moves():
    rows = ["2005-01-05,20400400,1610612760,1610612766,90.0,91.0"] * 2 + [
        "2004-10-20,10400009,1610612740,1610612751,1,2"
    ]
    rows += ["2005-04-24,40400101,1610612748,1610612751,92.0,93.0"]
    reading, games = read(
        "\n".join(["GAME_DATE_EST,GAME_ID,HOME_TEAM_ID,VISITOR_TEAM_ID,PTS_home,PTS_away", *rows]), 2005
    )
    assert games == ["2005-01-05 CHA 91 at SEA 90 regular", "2005-04-24 NJN 93 at MIA 92 playoffs"]
    assert reading.skipped == {"repeated": 1, "preseason": 1}


@pytest.mark.parametrize("between", [" ", ","])
def test_times_in_utc_move_late_games_back_a_day(between):
    header = "Date,Time" if between == "," else "Date"
    rows = [f"15/01/2025{between}{time},Utah,Denver,90 - 91" for time in ("00:00", "03:30", "20:00")]
    reading, games = read("\n".join([f"{header},Home Team,Away Team,Result", *rows]), 2025)
    assert [game[:10] for game in games] == ["2025-01-14", "2025-01-14", "2025-01-15"]
    assert "UTC" in str(reading.notices[0])


@pytest.mark.parametrize(
    "times", [["1:00", "3:30", "7:30"], ["1:00p", "12:30 PM"], ["2025-01-15 00:00:00"], ["2025-01-15T19:00:00-05:00"]]
)
def test_afternoons_and_bare_midnights_are_not_utc(times):
    assert find_night_times(times) == set()


def test_the_season_settles_a_date_and_a_sites_dates_give_the_stage():
    rows = ["11/1/1985,Bulls,Suns", "5/6/1986,Hawks,Celtics"]
    _, games = read("\n".join(["Date,Visitor/Neutral,Home/Neutral", *rows]), 1986, scores=False)
    assert [(game[:10], game.split()[-1]) for game in games] == [("1985-11-01", "regular"), ("1986-05-06", "playoffs")]


def test_of_the_cups_games_only_the_final_is_left_out():
    rows = ["2023-12-07,Bucks,Pacers,In-Season Tournament"] * 2 + ["2023-12-09,Pacers,Lakers,In-Season Tournament"]
    rows += ["2023-12-08,Bulls,Suns,"] * 6 + ["2023-12-10,Jazz,Heat,"]
    reading, games = read("\n".join(["Date,Visitor/Neutral,Home/Neutral,Notes", *rows]), 2024, scores=False)
    assert reading.skipped == {"cup final": 1} and len(games) == 9


def test_dates_under_an_unknown_header_are_dates(games):
    reading = games("Day,Away,Home\n25 Mar 2024,OTT,ELK", scores=False)
    assert reading.rows[0].date == date(2024, 3, 25) and "column Day is read as the date" in str(reading.notices[0])


@pytest.mark.parametrize(
    ("rows", "held"),
    [
        ("1996-01-05,Bulls,Suns", "the 1995–96 NBA season"),
        ("1990-01-05,Bulls,Suns\n1999-03-01,Bulls,Suns", "the NBA from 1989–90 to 1998–99"),
        ("2024-06-01,Seattle Storm,Chicago Sky", "the 2024 WNBA season"),
        (
            "1972-01-05,Kentucky Colonels,Indiana Pacers\n1972-01-06,Utah Stars,Virginia Squires",
            "the 1971–72 ABA season",
        ),
        (",Utah Stars,Virginia Squires", "the ABA"),
    ],
)
def test_a_schedule_of_another_season_or_league_is_named(rows, held):
    with pytest.raises(OtherSeasonError, match=f"has the games of {held}, .* give the games of the 2023–24 NBA season"):
        read("date,visitor,home\n" + rows, 2024, scores=False)


def test_results_may_be_dated_by_the_day_they_were_rolled():
    text = "date,visitor,home,score\n2024-01-05,Bulls,Suns,90-91\n2026-02-05,Bulls,Suns,92-93"
    assert len(read(text, 1986)[1]) == 2
