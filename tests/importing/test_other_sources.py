"""Test files that use another program's codes, ids and marks."""

from datetime import date

import pytest

from league.importing.games_file import read_games
from league.importing.real_season import OtherSeasonError, WantedSeason
from league.importing.team_names import TeamNames
from league.real_leagues.teams import made_up_team, parse_team, teams_of
from league.setup.entrants import assign_ids_and_codes
from league.setup.players_file import rosters_from_file
from league.setup.schedule_file import fixtures_from_files

HEADER = "date,visitor,home,visitor_points,home_points,status\n"


def real_teams(league, year):
    return assign_ids_and_codes([team.as_season_entrant() for team in teams_of(year, league)], 128)


def own_teams(*names):
    return assign_ids_and_codes([made_up_team(name, 41, 41) for name in names], 128)


def pairs(upload, entrants, season=None):
    reading = read_games(upload, TeamNames(entrants), scores=False, season=season)
    assert reading.faults == []
    return [f"{entrants[row.visitor].name} at {entrants[row.home].name}" for row in reading.rows]


@pytest.mark.parametrize(
    "text",
    [
        "date,away,home\n2024-06-01,CHI,ATL\n2024-06-02,LAS,LVA\n",
        "date,away,home\n2024-06-01,chi,atl\n2024-06-02,LA,LV\n",
        "date,away_team_id,home_team_id\n2024-06-01,1611661329,1611661330\n2024-06-02,1611661320,1611661319\n",
        "GAME_DATE,MATCHUP\n2024-06-01,CHI @ ATL\n2024-06-02,LVA vs. LAS\n",
        "TEAM_ABBREVIATION,TEAM_NAME,GAME_DATE,MATCHUP\n"
        "CHI,Chicago Sky,2024-06-01,CHI @ ATL\nLAS,Los Angeles Sparks,2024-06-02,LAS @ LVA\n",
    ],
)
def test_the_wnbas_own_codes_are_read_in_its_seasons(saved, text):
    found = pairs(saved(text), real_teams("wnba", 2024), WantedSeason("wnba", 2024))
    assert found == ["Chicago Sky at Atlanta Dream", "Los Angeles Sparks at Las Vegas Aces"]


def test_an_nba_file_is_not_taken_for_the_wnbas_by_the_codes_that_they_share(saved):
    text = "date,away,home\n2024-05-20,IND,MIN\n2024-05-21,IND,BOS\n2024-05-22,DEN,BOS\n"
    with pytest.raises(OtherSeasonError, match="2023–24 NBA"):
        pairs(saved(text), real_teams("wnba", 2024), WantedSeason("wnba", 2024))


def test_where_both_leagues_play_a_shared_code_is_the_nbas():
    names = TeamNames(
        assign_ids_and_codes([parse_team(name) for name in ("2024 Dream", "2024 Hawks", "2024 Sky")], 128)
    )
    assert [names.lookup(code) for code in ("ATL", "CHI")] == [1, 2]


@pytest.mark.parametrize(
    "header",
    [
        "gameId,gameDateTimeEst,hometeamId,awayteamId",
        "x,date,home_team_id,away_team_id",
        "x,date,team_id_home,team_id_away",
    ],
)
def test_teams_may_be_given_by_their_ids_alone(saved, header):
    upload = saved(f"{header}\n22400100,2024-11-01 19:00:00+00:00,1610612741,1610612743\n")
    assert pairs(upload, real_teams("nba", 2025), WantedSeason("nba", 2025)) == ["Denver Nuggets at Chicago Bulls"]


def test_a_files_own_ids_are_ignored_beside_names(saved):
    upload = saved("home,away,home_team_id,away_team_id\nOtters,Team 7,7,8\n")
    assert pairs(upload, own_teams("Otters", "Team 7")) == ["Team 7 at Otters"]


def test_players_may_have_their_teams_abbreviation(saved):
    text = "player_name,team_abbreviation,pts\n" + "".join(f"Ada {letter},ELK,12\n" for letter in "ABCDEFGH")
    rosters, _ = rosters_from_file(saved(text), own_teams("Otters", "Elks"))
    assert {team: len(roster.cards) for team, roster in rosters.items()} == {1: 8}


@pytest.mark.parametrize(
    "text",
    [
        "home code,home,away code,away\nMAR,MARSEILLE,MRB,Maribor\n",
        "team code,team,matchup\nMAR,Marseille,MAR vs. MRB\nMRB,Maribor,MRB @ MAR\n",
    ],
)
def test_an_exact_name_wins_over_a_code_that_was_made_up(saved, text):
    teams = own_teams("Maribor", "Marseille")
    assert teams[0].code == "MAR"
    assert pairs(saved(text), teams) == ["Maribor at Marseille"]


def test_a_code_that_loses_to_a_name_is_reported(saved):
    upload = saved("home code,home,away\nMAR,Marseille,Maribor\n")
    _, summary = fixtures_from_files([upload], own_teams("Maribor", "Marseille"), None)
    assert [str(one) for one in summary.notices] == ['Read "MAR" as Marseille.']


def test_a_real_teams_code_beside_anothers_name_is_a_fault(saved):
    upload = saved("home code,home,away\nBOS,Chicago Bulls,Utah Jazz\n")
    (fault,) = read_games(upload, TeamNames(real_teams("nba", 2024)), scores=False).faults
    assert "are different teams" in fault.problem


@pytest.mark.parametrize("scores", [False, True])
@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        (",,Postponed", "postponed"),
        ("PPD,PPD,", "postponed"),
        ("Ppd.,,", "postponed"),
        ("0,0,STATUS_POSTPONED", "postponed"),
        (",,Postponed (snow) to Jan 25", "postponed"),
        (",,Cancelled", "canceled"),
    ],
)
def test_a_game_that_was_called_off_is_skipped_and_its_make_up_is_not(games, scores, cells, reason):
    text = f"{HEADER}2025-01-04,OTT,ELK,{cells}\n2025-01-25,OTT,ELK,90,80,Postponed from Jan 4\n"
    reading = games(text, scores=scores)
    assert ([row.date for row in reading.rows], reading.faults) == ([date(2025, 1, 25)], [])
    assert reading.skipped == {reason: 1}


def test_a_game_with_a_score_was_played_whatever_its_note_says(games):
    assert len(games(f"{HEADER}2025-01-04,OTT,ELK,90,80,Postponed by an hour\n").rows) == 1


def test_one_score_column_may_hold_little_but_ppd(games):
    reading = games("home,away,result\nOTT,ELK,PPD\nELK,OTT,PPD\nOTT,ELK,90-80\n")
    assert ([row.home_points for row in reading.rows], reading.skipped) == ([90], {"postponed": 2})


def test_a_team_may_be_called_ppd(saved):
    assert pairs(saved("home,away\nPPD,Elks\n"), own_teams("PPD", "Elks")) == ["Elks at PPD"]


def test_a_team_with_two_games_on_a_day_gets_a_warning(saved):
    text = "date,home,away\n2025-01-04,Otters,Elks\n2025-01-04,Voles,Otters\n2025-01-05,Elks,Voles\n"
    fixtures, summary = fixtures_from_files([saved(text)], own_teams("Otters", "Elks", "Voles"), None)
    (warning,) = summary.notices
    assert len(fixtures) == 3 and warning.warning and ": Otters on 2025-01-04." in str(warning)
