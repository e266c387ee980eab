"""Test that a team is read the same way from the terminal, a file and a pasted table."""

import pytest

from league.errors import FaultyFileError, FileError
from league.real_leagues.teams import parse_team
from league.setup.entrants import assign_ids_and_codes
from league.setup.players import with_players
from league.setup.players_file import rosters_from_file
from league.setup.teams_file import teams_from_file
from league.uploads import Upload


def pasted(text):
    return Upload("Pasted table", text.encode())


def read(text):
    teams, understood = teams_from_file(pasted(text), 128, aligned=True)
    return teams, " ".join(str(part) for notice in understood.notices for part in notice.parts)


def typed(name, wins, losses=""):
    return parse_team(f"{name}:{wins}{losses and f'-{losses}'}")


def in_a_file(name, wins, losses=""):
    return read(f"Team,Wins,Losses\n{name},{wins},{losses}")[0][0]


def players(team):
    return [card.name for card in with_players([team], frozenset())[0].cards]


@pytest.mark.parametrize("enter", [typed, in_a_file])
class TestARealTeamWithWins:
    @pytest.mark.parametrize("row", [("1986 Boston Celtics", 67), ("1986 Celtics", 67, 15), ("86 celtics", 67)])
    def test_its_real_wins_make_it_the_real_team(self, enter, row):
        team = enter(*row)
        assert (team.name, team.origin, team.losses) == ("1986 Boston Celtics", "BOS-1986", 15)
        assert "Larry Bird" in players(team)

    @pytest.mark.parametrize(("record", "losses"), [((50,), 32), ((67, 33), 33)])
    def test_other_wins_make_a_made_up_team_with_its_players(self, enter, record, losses):
        team, real = enter("1986 Celtics", *record), parse_team("1986 Celtics")
        assert (team.name, team.wins, team.losses, team.origin) == ("1986 Celtics", record[0], losses, None)
        assert players(team) == players(real) and team.pace == real.pace and "Jones" in team.coach

    @pytest.mark.parametrize("name", ["Celtics", "2010 Cats", "1986 Otters", "Team 12", "1900 Celtics"])
    def test_any_other_name_is_made_up(self, enter, name):
        team = enter(name, 67)
        assert (team.name, team.origin, players(team)) == (name, None, [])


@pytest.mark.parametrize("text", ["96 bulls", "'96 Bulls", "bulls 96"])
def test_a_year_may_have_two_digits(text):
    assert parse_team(text).origin == read(f"Team,Wins\n{text},")[0][0].origin == "CHI-1996"


def test_the_fault_for_missing_wins_names_the_empty_cell():
    with pytest.raises(FaultyFileError) as refusal:
        read("Team\tWon\nOtters\t45\nHerons\t\n1996 Bulls\t")
    (fault,) = refusal.value.faults
    assert (fault.row, fault.column) == (3, "Won") and "Herons has no wins" in fault.problem


@pytest.mark.parametrize("header", ["", "Team\n"])
def test_a_plain_list_of_names_is_read_whole_and_its_average_teams_are_named(header):
    teams, notices = read(f"{header}Otters\n96 bulls\n\n2017 Warriors\nHerons:50\nVoles\n")
    assert [(team.name, team.wins) for team in teams] == [
        *(("Otters", 41), ("1996 Chicago Bulls", 72), ("2017 Golden State Warriors", 67), ("Herons", 50), ("Voles", 41))
    ]
    assert "average teams, with 41 each: Otters and Voles" in notices and "title" not in notices


@pytest.mark.parametrize("text", ["Team,Strength\nOtters,45\nHerons,50", "Otters,45\nHerons,50", "Otters\n1996 Bulks"])
def test_no_team_is_called_average_when_its_row_says_more(text):
    with pytest.raises(FileError):
        read(text)


def test_a_plain_list_of_names_is_a_roster():
    names = ["Al Ames", "Bo Best", "Cy Cole", "Di Dunn", "Ed Earl"]
    entrants = assign_ids_and_codes([parse_team("Otters:45"), parse_team("Voles:45")], 2)
    rosters, _ = rosters_from_file(pasted("\n".join(names)), entrants, only=0)
    assert [card.name for card in rosters[0].cards] == names
