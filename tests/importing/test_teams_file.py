import pytest

from league.cli.uploads import read_upload
from league.importing.teams_file import TeamRow, read_teams
from tests.shared import SHARED, needs_shared, shared_rows


def test_real_and_made_up_teams_mix(saved):
    text = "Team,W,L,Abbr,Conf.,Div,Star Guard,Centre\nOtters,45,37,OTT,East,North,Icon,prospect\n1996 Bulls\nElks,30\n"
    assert read_teams(saved(text)).rows == [
        TeamRow(2, "Otters", 45, 37, "OTT", "East", "North", ("icon", "", "prospect", "", "")),
        TeamRow(3, "1996 Bulls", None, None, None, None, None, None),
        TeamRow(4, "Elks", 30, None, None, None, None, None),
    ]


@pytest.mark.parametrize(
    ("text", "team"),
    [
        ("Teams\n\nname\n1996 Bulls\n", ("1996 Bulls", None, None)),
        ("team,W-L,W%\nOtters,12-10,.545\n", ("Otters", 12, 10)),
        ("name,wins\nAverage,41-41\n", ("Average", 41, 41)),
        ("```csv\nname,wins\nOtters,0\n```\n", ("Otters", 0, None)),
    ],
)
def test_other_ways_to_give_a_team(saved, text, team):
    assert [row[1:4] for row in read_teams(saved(text)).rows] == [team]


def test_a_figure_too_long_for_any_number_is_a_fault_of_its_cell(saved):
    (fault,) = read_teams(saved(f"name,wins,pace\nOtters,45,{'9' * 400}\n")).faults
    assert (fault.row, fault.column) == (2, "pace") and "too large" in fault.problem


def test_neither_is_a_rating_and_a_dash_is_not(saved):
    assert [team.roles for team in read_teams(saved("name,center\nA,neither\nB,-\n")).rows] == [("",) * 5, None]


def test_a_conference_has_one_spelling(saved):
    rows = read_teams(saved("name,conference\nA,west\nB,West\nC,West\nD,WEST.\nE,East\n")).rows
    assert [team.conference for team in rows] == ["West"] * 4 + ["East"]


@pytest.mark.parametrize("header", ["G", "GP", "Games played"])
def test_games_and_wins_give_the_losses(saved, header):
    reading = read_teams(saved(f"team,{header},W,L\nA,38,35,\nB,,35,\nC,38,30,5\nD,20,21,\n"))
    assert [team[1:4] for team in reading.rows] == [("A", 35, 3), ("B", 35, None), ("C", 30, 5)]
    assert [fault[:3] for fault in reading.faults] == [
        (5, header, "20 games are too few for 21 wins; correct one of them")
    ]


def test_a_column_g_of_guards_is_not_taken_for_games(saved):
    reading = read_teams(saved("team,W,G\nA,35,Ada Quill\n"))
    assert ([team[1:4] for team in reading.rows], reading.faults) == ([("A", 35, None)], [])


@pytest.mark.parametrize(
    ("field", "cells", "meant"),
    [
        ("division", ["NA", "NA"], [None, None]),
        ("division", ["North", "NA"], ["North", None]),
        ("conference", ["EU", "NA"], ["EU", "NA"]),
        ("code", ["NAN", "NA"], ["NAN", "NA"]),
        ("code", ["NA", "NA"], [None, None]),
        ("owner", ["Ada", "NA"], ["Ada", None]),
        ("formerly", ["Elks", "NaN"], ["Elks", None]),
    ],
)
def test_na_means_none_unless_it_is_a_code_or_a_region(saved, field, cells, meant):
    rows = read_teams(saved(f"name,wins,{field}\nA,40,{cells[0]}\nB,41,{cells[1]}\n")).rows
    assert [getattr(team, field) for team in rows] == meant


def test_all_faults_are_listed(saved):
    rows = [",4", "A,10-Dec", "B,,3", "C,-1", "D,9000,1000", "E,4.5", "F" * 81, "G,1,1,star", "H\x1b[0m", "Good,1"]
    reading = read_teams(saved("\n".join(["name,wins,losses,center", *rows])))
    columns = ["name", "wins", "wins", "wins", "wins", "wins", "name", "center", "name"]
    assert [fault[:2] for fault in reading.faults] == list(enumerate(columns, 2))
    assert [team.name for team in reading.rows] == ["Good"]


def test_two_columns_with_the_same_header_must_agree(saved):
    reading = read_teams(saved("name,wins,wins\nA,3,3\nB,3,4\n"))
    assert [fault[:2] for fault in reading.faults] == [(3, "wins (B)")]


@needs_shared
def test_the_real_records_are_read():
    reading = read_teams(read_upload(SHARED / "data/team_seasons.csv"))
    assert [team[1:7] for team in reading.rows] == [
        (
            row["name"],
            int(row["wins"]),
            int(row["losses"]),
            row["code"],
            row["conference"] or None,
            row["division"] or None,
        )
        for row in shared_rows("data/team_seasons.csv")
    ]
