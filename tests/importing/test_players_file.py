"""Test the tables of players that fans save from sites and spreadsheets."""

import pytest

from league.competition.facts import Entrant
from league.errors import FaultyFileError
from league.setup.players import with_roster
from league.setup.players_file import rosters_from_file
from league.uploads import Upload

OTTERS, HERONS = Entrant(0, "OTT", "Otters", 41, 41), Entrant(1, "HER", "Herons", 41, 41)
FIVE = ["Ada Quill", "Bo Marsh", "Cy Tall", "Dee Swift", "Eli Stone"]


def read(text):
    """Return the Otters' cards by name, and all that the user is told."""
    rosters, summary = rosters_from_file(Upload("file.csv", text.encode()), [OTTERS, HERONS], only=0)
    said = " ".join(str(part) for notice in summary.notices for part in notice.parts)
    return {card.name: card for card in with_roster(OTTERS, rosters[0]).cards}, said


def table(header, *cells):
    """Return a table of five players. The last of the `cells` is repeated for those who have none."""
    rows = [*cells, *[cells[-1]] * 5]
    return header + "\n" + "".join(f"{name},{row}\n" for name, row in zip(FIVE, rows, strict=False))


def faults(text):
    with pytest.raises(FaultyFileError) as refusal:
        read(text)
    return {(fault.row, fault.column): fault.problem for fault in refusal.value.faults}


# Each is one season of 80 games: 20 points a game from 7.5 of 15 field goals, 1 of 4 threes, and 4 of 5 free throws.
@pytest.mark.parametrize(
    ("header", "cells"),
    [
        (
            "Player,Age,G,MP,FG,FGA,3P,3PA,FT,FTA,ORB,TRB,AST,STL,BLK,TOV,PF,PTS",
            "27,80,32.5,7.5,15,1,4,4,5,2,8,5,1.5,.5,3,2.5,20",
        ),
        (
            "Player,Age,G,MP,FG,FGA,3P,3PA,FT,FTA,ORB,TRB,AST,STL,BLK,TOV,PF,PTS",
            '27,80,"2,600",600,"1,200",80,320,320,400,160,640,400,120,40,240,200,"1,600"',
        ),
        (
            "Player,Age,GP,MIN,FGM,FG%,3PM,3P%,FTM,FT%,OREB,DREB,AST,STL,BLK,TO,PF",
            "27-041,80,32:30,7.5,50%,1,25%,4,80%,2,6,5,1.5,.5,3,2.5",
        ),
        (
            "Name,Age,GP,MPG,FGA,FG_PCT,FG3A,FG3_PCT,FTA,FT_PCT,DR,RPG,APG,SPG,BPG,TOPG,PF,PPG",
            "27.4,80,32.5,15,.500,4,.250,5,.800,6,8,5,1.5,.5,3,2.5,20",
        ),
        (
            "Name,Age,GP,MIN,FG,3PT,FT,OR,REB,AST,STL,BLK,TO,PF,PTS",
            "27,80,32.5,7.5-15.0,1.0-4.0,4.0-5.0,2,8,5,1.5,.5,3,2.5,20",
        ),
        (
            "Name,Age,GP,MPG,FG,FGA,3P,3PA,FT,FTA,ORB,RPG,AST,STL,BLK,TO,PF,PTS",
            "27,80,32.5,600,1200,80,320,320,400,160,8,400,120,40,240,200,1600",
        ),
    ],
    ids=["averages", "totals", "made and percent", "tried and fraction", "pairs", "mixed"],
)
def test_every_kind_of_table_gives_the_same_card(header, cells):
    ada = read(table(header, cells))[0]["Ada Quill"]
    assert (ada.age, ada.average, ada.minutes, ada.threes, ada.free_throws) == (27, 20, 32.5, 15, 20)
    assert (ada.two_percent, ada.three_percent, ada.free_throw_percent) == (round(100 * 6.5 / 11, 1), 25, 80)
    assert (ada.rebounds, ada.offensive_rebounds, ada.assists) == (8, 2, 5)
    assert (ada.steals, ada.blocks, ada.turnovers, ada.fouls, ada.boards, ada.passes) == (1.5, 0.5, 3, 2.5, 20, 20)


def test_games_played_set_plays_and_a_short_stay_wins_no_role():
    cards, _ = read(table("Name,GP,PTS,Pos", "80,20,G", "40,18,F", "80,15,C", "80,12,G", "60,9,C") + "Fay Moor,4,31,G")
    assert [card.plays for card in cards.values()] == [100, 50, 100, 100, 75, 5]
    assert (cards["Ada Quill"].role, cards["Fay Moor"].role) == ("star_guard", "")


def test_the_minutes_tell_how_many_games_the_team_played_when_nobody_played_them_all():
    rows = "".join(f"Player {letter},60,32.2\n" for letter in "HIJKLMNOPQ")  # 19,320 minutes are 80 games
    assert {card.plays for card in read("Name,G,MP\n" + rows)[0].values()} == {75}


def test_totals_of_a_few_games_are_divided_too_and_the_user_is_told():
    cards, said = read(table("Player,G,PTS,AST", "5,140,20", "5,100,5", "4,40,2"))
    assert [(card.average, card.assists) for card in cards.values()][:3] == [(28, 4), (20, 1), (10, 0.5)]
    assert "season totals" in said


def test_thousands_may_be_marked_with_points_and_a_percentage_of_no_shots_may_be_an_error():
    ada = read(table("Player,G,MP,PTS,3P%", "80,2.400,800,#DIV/0!"))[0]["Ada Quill"]
    assert (ada.minutes, ada.average, ada.three_percent) == (30, 10, None)


def test_totals_without_games_are_refused():
    assert "give the games played" in faults(table("Player,PTS", "1400", "900"))[2, "PTS"]


@pytest.mark.parametrize(
    "written", ["{}*", "**{}**", "{}\\quillad01", "{}*\\quillad01", "{} (TW)", "{} C", "{} C*", "{} (C-F)"]
)
def test_marks_after_a_name_are_removed(written):
    cards, said = read("Name,PTS\n" + "".join(f"{written.format(name)},10\n" for name in FIVE) + "Team Totals,50")
    assert list(cards) == FIVE and 'is "Ada Quill"' in said and "1 total" in said
    assert ({card.position for card in cards.values()} == {"C"}) == ("C" in written)


def test_one_name_that_ends_in_a_letter_keeps_it():
    assert "Kenny G" in read("\n".join(["name", *FIVE, "Kenny G"]))[0]


@pytest.mark.parametrize("header", ["Name,Surname", "First Name,Last Name", "first,name"])
def test_names_in_two_columns_are_joined(header):
    assert list(read("\n".join([header, *(name.replace(" ", ",") for name in FIVE)]))[0]) == FIVE


def test_a_traded_players_sums_are_skipped_and_counted():
    cards, said = read(table("Player,Tm,PTS", "OTT,12") + "Eli Stone,TOT,9\nEli Stone,2TM,9\nEli Stone,Herons,5")
    assert cards["Eli Stone"].average == 12 and "2 adding up a traded player's teams, 1 of another team" in said


def test_headings_that_mean_something_else_are_read_or_ignored_by_their_contents():
    cards, said = read(table("Name,Pos,Experience,rating", "GF,7,91", "FC,R,84", "C,3,80"))
    assert [(card.position, card.experience, card.rating) for card in cards.values()][:2] == [
        ("G", 8, ""),
        ("F", 1, ""),
    ]
    assert 'column rating holds "91", so it is not icon or prospect and is ignored' in said
    assert read(table("Name,Experience", "icon", "prospect"))[0]["Ada Quill"].rating == "icon"


def test_a_long_roster_keeps_the_twenty_who_played_most():
    minutes = {f"Player {number}": 2 if number in (3, 9) else 12 for number in range(22)}
    cards, said = read("Name,G,MP\n" + "".join(f"{name},50,{own}\n" for name, own in minutes.items()))
    assert minutes.keys() - cards.keys() == {"Player 3", "Player 9"}
    assert "for Otters are kept, which leaves out Player 3 and Player 9" in said
    assert faults("\n".join(["name", *minutes]))[23, "name"].startswith("Otters: the team has 22 players")


def test_every_faulty_figure_is_listed_under_the_files_own_heading():
    rows = ("80,360,5,9,1,4,2", "80,30,9,5,1,4,2", "80,30,5,9,6,4,2", "some,30,5,9,1,-4,2", "80,30,5,9,1,4,7")
    found = faults(table("Player,G,MP,FG,FGA,ORB,TRB,PF", *rows))
    assert list(found) == [(2, "MP"), (3, "FG"), (4, "ORB"), (5, "G"), (5, "TRB"), (6, "PF")]
