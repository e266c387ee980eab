from datetime import date

import pytest

from league.cli.uploads import read_upload
from league.importing.game_row import GameRow
from league.importing.games_file import read_games
from league.importing.team_names import TeamNames
from tests.builders import season
from tests.shared import SHARED, needs_shared, shared_rows

HEADER = "visitor,home,visitor_points,home_points\n"
LOG = "season_id,team_abbreviation,team_name,game_id,game_date,matchup,pts,plus_minus\n"


def test_our_own_export_reads_back(games):
    reading = games(
        "game,stage,round,date,visitor,visitor_name,visitor_points,home,home_name,home_points,overtimes,forfeit\n"
        "7,third-place,2,2024-03-25,OTT,Old name,101,XYZ,'=1+1,99,0,\n"
        "8,final,1,,ELK,Elks,,OTT,Otters,,,ELK\n"
    )
    assert reading.rows == [
        GameRow(2, 1, 4, date(2024, 3, 25), 101, 99, "third-place", 7, None),
        GameRow(3, 2, 1, None, None, None, "final", 8, None),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Visitor,PTS,Home,PTS\nOTT,101,ELK,99",
        "Home,PTS,Visitor,PTS.1\nELK,99,OTT,101",
        "Home,Score,Score,Away\nELK,99,101,OTT",
        "Away,Home,Score\nOTT,ELK,101-99 (OT)",
        "Home,Score,Away\nELK,99–101,OTT",
    ],
)
def test_score_columns_that_name_no_team_follow_the_order_of_the_teams(games, text):
    assert [row[1:6] for row in games(text).rows] == [(1, 2, None, 101, 99)]


@pytest.mark.parametrize(
    ("row", "column", "problem"),
    [
        ("OTT,ELK,,99", "visitor_points", "only the other team"),
        ("OTT,ELK,99,99", "home_points", "a tie"),
        ("OTT,ELK,-1,99", "visitor_points", "negative"),
        ("OTT,ELK,1,10000", "home_points", "limit of 9,999"),
        ("OTT,ELK,10-Dec,99", "visitor_points", "is a date"),
        ("OTT,ELK,1.000,99", "visitor_points", "not a whole number"),
        (f"OTT,ELK,{'9' * 5000},99", "visitor_points", "too large"),
        ("OTT,Otters,1,2", "home", "cannot play itself"),
        ("OTT,Moose,1,2", "home", "is called 'Moose'"),
        ("OTT,,,", "home", "missing"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_row_is_named_and_left_out(games, row, column, problem):
    reading = games(f"{HEADER}{row}\nOTT,ELK,1,2\n")
    (fault,) = reading.faults
    assert fault[:2] == (2, column) and problem in fault.problem
    assert [game.row for game in reading.rows] == [3]


def test_a_schedule_ignores_scores(games):
    assert games(HEADER + "OTT,ELK,10-Dec,\n", scores=False).rows == [GameRow(2, 1, 2, *[None] * 6)]


def test_byes_and_open_slots_are_skipped(games):
    reading = games(HEADER + "OTT,Bye\nTBD,TBD,-,-\n")
    assert (reading.rows, reading.faults, reading.skipped) == ([], [], {"bye": 1, "without teams": 1})


def test_two_columns_for_one_team_must_agree(games):
    (fault,) = games("visitor,visitor_name,home\nNON,Elks,CAF\n", scores=False).faults
    assert fault[:2] == (2, "visitor_name") and "different teams" in fault.problem


def test_stages_come_from_columns_notes_and_dividers(games):
    rows = ["OTT,ELK,,NBA Cup", "OTT,ELK,Regular Season", "OTT,ELK,Tie-breaker", "OTT,ELK,Preseason", "Playoffs"]
    rows += ["OTT,ELK,,Play-In Game", "May", "OTT,ELK", "OTT,ELK,friendly"]
    reading = games("\n".join(["visitor,home,stage,notes", *rows]), scores=False)
    assert [game.stage for game in reading.rows] == [None, "regular", "tiebreaker", "play-in", "playoffs"]
    assert reading.skipped == {"preseason": 1, "divider": 2}
    assert [fault[:2] for fault in reading.faults] == [(10, "stage")]


def test_the_game_number_stage_and_line_score_are_read(games):
    (game,) = games('#,game_id,visitor,home,score,lines\n"1,230",0042200005,OTT,ELK,3-2,1-2 2-0\n').rows
    assert game[6:] == ("playoffs", 1230, "1-2 2-0")


def test_an_id_saved_as_a_decimal_still_gives_the_stage(games):
    reading = games("game_id,visitor,home\n12200005.0,OTT,ELK\n42200005.0,OTT,ELK\n", scores=False)
    assert [game.stage for game in reading.rows] == ["playoffs"] and reading.skipped == {"preseason": 1}


def test_a_bad_game_number_is_quoted_as_it_was_typed(games):
    reading = games("game,visitor,home\nGame #4,OTT,ELK\n#DIV/0!,ELK,OTT\n", scores=False)
    assert reading.rows[0].game == 4 and reading.faults[0].problem.startswith('"#DIV/0!" is not')


def test_known_dates_settle_an_ambiguous_file(games):
    text = "date,visitor,home\n03/04/2024,OTT,ELK\n"
    assert "ambiguous" in games(text, scores=False).faults[0].problem
    assert games(text, scores=False, known_dates=[date(2024, 4, 3)]).rows[0].date == date(2024, 4, 3)


def test_a_game_log_is_merged_and_put_in_order(games):
    reading = games(
        LOG + "42022,OTX,Otters,42200101,2023-04-15,OTX vs. ELK,90,\n"
        "22022,ELK,Elks,22200001,2022-10-18,ELK vs. OTX,99,-2\n"
        "12022,ELK,Elks,12200001,2022-10-01,ELK vs. OTX,99,-2\n"
        "42022,ELK,Elks,42200101,2023-04-15,ELK @ OTX,88,\n"
    )
    assert reading.rows == [
        GameRow(3, 1, 2, date(2022, 10, 18), 101, 99, "regular", None, None),
        GameRow(2, 2, 1, date(2023, 4, 15), 88, 90, "playoffs", None, None),
    ]
    assert reading.skipped == {"preseason": 1}


@pytest.mark.parametrize(
    ("other_row", "problem"),
    [
        ("", "row is missing"),
        (",Moose,,1,2023-04-15,MOO @ OTT,88", "is called 'Moose'"),
        (",ELK,,1,2023-04-15,ELK vs. OTT,88", 'must have "@"'),
        (",ELK,,1,2023-04-16,ELK @ OTT,88", "another date"),
        (",ELK,,1,2023-04-15,ELK @ OTT,90", "a tie"),
        (",ELK,,1,2023-04-15,ELK @ OTT,", "only the other team"),
    ],
)
def test_the_two_rows_of_a_logged_game_must_fit(games, other_row, problem):
    reading = games(f"{LOG},OTT,,1,2023-04-15,OTT vs. ELK,90\n{other_row}")
    (fault,) = reading.faults
    assert problem in fault.problem and not reading.rows


@needs_shared
@pytest.mark.parametrize(
    ("file", "year", "count"),
    [
        ("cases/schedules/reference_1947.csv", "1947", 20),
        ("cases/schedules/reference_1996.csv", "1996", 20),
        ("cases/schedules/reference_2024.csv", "2024", 20),
        ("cases/schedules/game_log_2023.csv", "2023", 14),
        ("data/games/2024.csv", "2024", 1318),
    ],
)
def test_real_exports_give_the_real_games(file, year, count):
    entrants = season(int(year), games=2).entrants
    ids = {entrant.code: entrant.id for entrant in entrants}
    real = {
        (
            ids[row["visitor"]],
            ids[row["home"]],
            date.fromisoformat(row["date"]),
            int(row["visitor_points"]),
            int(row["home_points"]),
        )
        for row in shared_rows(f"data/games/{year}.csv")
    }
    reading = read_games(read_upload(SHARED / file), TeamNames(entrants), scores=True)
    found = {game[1:6] for game in reading.rows}
    assert reading.faults == []
    assert found <= real and len(found) == len(reading.rows) == count
