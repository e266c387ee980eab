"""Test reading teams from published standings, where a header alone would mislead."""

import pytest

from league.errors import FileError
from league.setup.teams_file import teams_from_file


@pytest.fixture
def teams(saved):
    def read(text):
        found, understood = teams_from_file(saved(text), 30, aligned=True)
        rows = [(team.name, team.wins, team.losses, team.conference, team.division) for team in found]
        return rows, " ".join(str(notice) for notice in understood.notices if notice.kind == "guess")

    return read


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("Team,Overall,E,W\nElks,20-10,8-7,12-Mar\nMoles,9-21,4-11,5-10", 'column W holds "12-Mar"'),
        ("Team,W,L,Conf,Div\nElks,20,10,Dec-3,5-1\nMoles,9,21,4-11,0-6", "so it is not the division"),
        (",Home,,Overall,\nSchool,W,L,W,L\nElks,14,1,20,10\n,Home,,Overall,\nSchool,W,L,W,L\nMoles,6,9,9,21", "W (D)"),
        ("Rk,,W,L\n1,Elks,20,10\n2,Moles,9,21", "column B is read as the team's name"),
        ("Team,W,L\nElks*,20,10\nMoles (12),9,21", '"Elks*" is "Elks"'),
    ],
)
def test_a_column_is_recognized_by_its_contents_and_the_guess_is_reported(teams, text, notice):
    rows, guesses = teams(text)
    assert rows == [("Elks", 20, 10, None, None), ("Moles", 9, 21, None, None)] and notice in guesses


@pytest.mark.parametrize(
    "text",
    [
        "Lake Conference,W,L\nBay Division\nElks* (1),3,1\nSea Conference,W,L\nCape Division\nMoles (1),1,3",
        "Lake Conference\nTeam,W,L\nBay Division,,\nElks,3,1\n\nSea Conference\nTeam,W,L\nCape Division\nMoles,1,3",
    ],
)
def test_headings_give_conferences_and_divisions(teams, text):
    assert teams(text)[0] == [("Elks", 3, 1, "Lake", "Bay"), ("Moles", 1, 3, "Sea", "Cape")]


@pytest.mark.parametrize("text", ["name,wins\nStars*,3\nMoles (2),1", "Team,W\nElks (1),3\nElks (2),1"])
def test_a_users_own_names_keep_their_marks(teams, text):
    rows, guesses = teams(text)
    assert [row[0] for row in rows] == [line.split(",")[0] for line in text.splitlines()[1:]] and not guesses


def test_a_name_column_is_not_guessed_where_no_other_is_known(teams):
    with pytest.raises(FileError, match="no name column"):
        teams("Side,Conf\nElks,5-1")


def test_a_real_team_with_wins_alone_has_its_real_losses(teams):
    rows, guesses = teams("Team,W,Year\nSpurs,37,1998-99\n2012 Heat,46,\nBulls,,1996\nLakers,80,1999\nElks,30,1999")
    assert [row[:3] for row in rows] == [
        ("1999 San Antonio Spurs", 37, 13),
        ("2012 Miami Heat", 46, 20),
        ("1996 Chicago Bulls", 72, 10),
        ("Lakers", 80, 2),
        ("Elks", 30, 52),
    ]
    assert "1999 San Antonio Spurs 37-13" in guesses
