"""Test importing results from files."""

import csv
from pathlib import Path

import pytest

from league.actions.games import rolling
from league.actions.support.access import local_access
from tests.builders import made_up_teams
from tests.shared import SHARED, needs_shared, shared_rows

pytestmark = pytest.mark.usefixtures("db")

HEADER = "date,visitor,home,visitor_points,home_points\n"


def scores(hmb, name="s"):
    return [
        (game["visitor_points"], game["home_points"]) for game in hmb.json("games", name) if game["stage"] == "regular"
    ]


@pytest.fixture
def league(hmb, db):
    Path("teams.csv").write_text("name,wins\nOtters,50\nOwls,40\nFoxes,30\n")
    games = ["2025-01-05,Otters,Owls", "2025-01-06,Foxes,Otters", "2025-01-20,Otters,Owls", "2025-01-21,Owls,Foxes"]
    Path("schedule.csv").write_text("\n".join(["date,visitor,home", *games]))
    hmb("new", "season", "s", "--teams", "teams.csv", "--schedule", "schedule.csv", "--best-of", 3)


def import_text(hmb, text, *options, name="s"):
    Path("results.csv").write_text(text)
    return hmb.run("import", name, "results.csv", *options)


def test_rows_match_by_number_then_date_then_next_game(hmb, league):
    import_text(hmb, HEADER + "2025-01-20,Otters,Owls,3,1\n")
    import_text(hmb, "game,visitor,home,visitor_points,home_points\n4,OWL,FOX,4,1\n")
    assert scores(hmb) == [(None, None), (None, None), (3, 1), (4, 1)]
    ran = import_text(hmb, "visitor,home,visitor_points,home_points\nOtters,Owls,1,0\nOtters,Foxes,9,2\n")
    assert scores(hmb) == [(1, 0), (2, 9), (3, 1), (4, 1)]
    assert "For 1 game the file had the other team at home" in ran.out


def test_the_same_file_twice_changes_nothing_even_without_dates(hmb, league):
    text = "visitor,home,visitor_points,home_points\nOtters,Owls,101,99\n"
    import_text(hmb, text)
    assert "nothing changed" in import_text(hmb, text).out
    assert scores(hmb) == [(101, 99), *[(None, None)] * 3]
    hmb("undo", "s")
    assert scores(hmb) == [(None, None)] * 4


def test_all_faults_are_listed_and_nothing_is_stored(hmb, league):
    rows = ["2025-01-05,Otters,Owls,101,99", "2025-01-06,Foxes,Otters,10-Dec,99", "2025-01-20,Otters,Bears,1,2"]
    ran = import_text(hmb, HEADER + "\n".join([*rows, "2025-01-21,Owls,Foxes,90,90"]))
    places = [line.split(":")[0].strip() for line in ran.err.splitlines()[1:]]
    assert places == ["row 3, column visitor_points", "row 4, column home", "row 5, column home_points"]
    assert ran.status == 2 and scores(hmb) == [(None, None)] * 4


def test_until_keeps_results_to_a_day_and_counts_the_rest(hmb, league):
    ran = import_text(hmb, HEADER + "2025-01-05,Otters,Owls,2,1\n2025-01-20,Otters,Owls,3,1\n", "--until", "2025-01-05")
    assert "Skipped 1 row: 1 after 2025-01-05" in ran.out
    assert scores(hmb) == [(2, 1), *[(None, None)] * 3]


def test_a_playoff_game_keeps_the_files_home_team_and_a_correction_that_clears_it_needs_force(hmb, league):
    season = (
        "2025-01-05,Otters,Owls,9,1\n2025-01-06,Foxes,Otters,1,9\n2025-01-20,Otters,Owls,9,1\n2025-01-21,Owls,Foxes,"
    )
    import_text(hmb, HEADER + season + "9,1\n2025-02-01,Otters,Owls,7,5\n")
    game = hmb.json("box", "s", 5)
    assert (game["home"], game["date"], hmb.json("box", "s", 6)["date"]) == ("OWL", "2025-02-01", "2025-02-03")
    assert "game 5" in import_text(hmb, HEADER + season + "1,9\n").err
    assert import_text(hmb, HEADER + season + "1,9\n", "--force").status == 0
    assert hmb.json("box", "s", 5)["visitor"] == "FOX"


@pytest.mark.parametrize(
    "options", [["--format", "double", "--best-of", 3], ["--format", "swiss"], ["--format", "groups"]]
)
@pytest.mark.parametrize("suffix", ["csv", "xlsx", "bare"])
def test_importing_an_exported_games_sheet_gives_a_copy_the_same_results(hmb, options, suffix):
    for name in ("sent", "copy"):
        hmb("new", "tournament", name, "=1+1:60", "A|B:50", *made_up_teams(7), *options, "--seed", 3)
    hmb("sim", "sent")
    if suffix == "bare":
        keys = ("visitor", "home", "visitor_points", "home_points")
        with open("games.bare", "w", newline="") as file:
            csv.writer(file).writerows([keys, *([game[key] for key in keys] for game in hmb.json("games", "sent"))])
    else:
        hmb("export", "sent", "--format", suffix, "--what", "games", "--out", f"games.{suffix}")
    hmb("import", "copy", f"games.{suffix}")
    assert hmb.json("standings", "copy") == hmb.json("standings", "sent")
    assert hmb.json("bracket", "copy") == hmb.json("bracket", "sent")
    assert "nothing changed" in hmb("import", "sent", f"games.{suffix}")


@needs_shared
@pytest.mark.parametrize("file", ["game_log_2023", "reference_1947", "reference_1996", "reference_2024"])
def test_exports_of_the_reference_sites_give_the_real_games(hmb, file):
    path, year = SHARED / f"cases/schedules/{file}.csv", file[-4:]
    hmb("new", "season", "s", "--year", year, "--schedule", path)
    hmb("import", "s", path)
    keys = ("date", "visitor", "home", "visitor_points", "home_points")
    games = {tuple(str(game[key]) for key in keys) for game in hmb.json("games", "s") if game["stage"] == "regular"}
    assert len(games) >= 14
    assert games <= {tuple(row[key] for key in keys) for row in shared_rows(f"data/games/{year}.csv")}


def test_an_out_of_date_sheet_replaces_nothing_unless_asked(hmb, league):
    hmb("score", "s", 1, 90, 110)
    sheet = HEADER + "2025-01-05,Otters,Owls,103,102\n2025-01-06,Foxes,Otters,80,81\n"
    assert "--keep-stored" in import_text(hmb, sheet, "--dry-run").err
    ran = import_text(hmb, sheet)
    assert ran.status == 2 and "game 1 (90-110 here, 103-102 in row 2)" in ran.err and "--force" in ran.err
    assert scores(hmb)[:2] == [(90, 110), (None, None)]
    assert "another score for game 1" in import_text(hmb, sheet, "--keep-stored").out
    assert scores(hmb)[:2] == [(90, 110), (80, 81)]
    assert "Corrected game 1 from 90-110: Otters 103 at Owls 102" in import_text(hmb, sheet, "--force").out
    assert scores(hmb)[:2] == [(103, 102), (80, 81)]


def test_a_sheet_may_add_a_line_score_but_not_change_one_or_end_a_game_under_way(hmb, db, league):
    sheet = "game,visitor,home,visitor_points,home_points,lines\n1,Otters,Owls,90,110,"
    hmb("score", "s", 1, 90, 110)
    assert import_text(hmb, sheet + "20-20 20-20 20-20 20-20 10-30\n").status == 0
    assert "other lines" in import_text(hmb, sheet + "10-30 20-20 20-20 20-20 20-20\n").err
    rolling.roll(local_access(db), rolling.RollRequest(competition="s", game=2, roll=12))
    assert "game 2 (under way" in import_text(hmb, HEADER + "2025-01-06,Foxes,Otters,80,81\n", "--keep-stored").err
    assert hmb.json("box", "s", 2)["begun"] == [12]


def test_without_dates_two_games_of_one_evening_are_two_games(hmb):
    hmb("new", "tournament", "s", "Otters:50", "Owls:40", "--best-of", 7)
    for points in ("100,90", "88,95"):
        import_text(hmb, f"{HEADER}2026-01-05,Owls,Otters,{points}\n")
    assert [game["visitor_points"] for game in hmb.json("games", "s")][:3] == [100, 88, None]


def test_the_day_that_a_game_was_rolled_moves_no_date(hmb, league):
    rows = ["Otters,Owls,9,1", "Foxes,Otters,1,9", "Otters,Owls,8,1", "Owls,Foxes,9,1", "Owls,Otters,5,7"]
    text = HEADER + "".join(f"2031-12-25,{row}\n" for row in rows)
    assert "For 4 games the file had another date" in import_text(hmb, text).out
    assert [game["date"][-5:] for game in hmb.json("games", "s")] == [
        "01-05",
        "01-06",
        "01-20",
        "01-21",
        "01-23",
        "01-25",
    ]
    assert "nothing changed" in import_text(hmb, text).out


@pytest.fixture
def pair(hmb, db):
    Path("teams.csv").write_text("name,wins\nSand Hornets,50\nWasps,40\n")
    Path("schedule.csv").write_text("date,visitor,home\n2025-01-10,Wasps,SAN\n2025-03-10,Wasps,SAN\n")
    hmb("new", "season", "s", "--teams", "teams.csv", "--schedule", "schedule.csv", "--best-of", 3)


def test_a_name_in_a_file_matches_by_whole_words_and_an_inexact_one_is_listed(hmb, pair):
    assert "No team here is called 'Nets'" in import_text(hmb, HEADER + ",Wasps,Nets,90,80\n").err
    assert 'Read "Hornets" as Sand Hornets.' in import_text(hmb, HEADER + ",wasps,Hornets,90,80\n").out
    assert "Sand Hornets" in hmb("games", "s", "--team", "Nets")


def test_names_in_teams_and_schedule_files_also_match_by_whole_words(hmb):
    new = ("new", "season", "s", "--teams", "teams.csv", "--schedule", "schedule.csv")
    Path("teams.csv").write_text("name\n1990 Hornets\n1996 Chicago Bulls\nBOS-1986\n")
    Path("schedule.csv").write_text("visitor,home\nBulls,Horn\n")
    assert "row 2, column home" in hmb.refuses(*new)
    Path("schedule.csv").write_text("visitor,home\nBulls,CHH-1990\n")
    out = hmb(*new)
    assert 'Read "1990 Hornets" as 1990 Charlotte Hornets.' in out and 'Read "Bulls" as 1996 Chicago Bulls.' in out
    Path("teams.csv").write_text("name\n1996 Bulls\n1970 Celt\n")
    assert "did you mean 1970 Boston Celtics" in hmb.refuses("new", "tournament", "t", "--teams", "teams.csv")


@pytest.mark.parametrize("days", [["10", "09"], ["09", "10"], ["12", "09"], ["10 09"]])
def test_a_repeat_a_day_or_two_off_is_one_game(hmb, pair, days):
    for file in days:
        import_text(hmb, HEADER + "".join(f"2025-01-{day},Wasps,SAN,97,91\n" for day in file.split()))
    assert scores(hmb) == [(97, 91), (None, None)]


def test_a_row_goes_to_the_game_near_its_date_or_else_with_a_warning(hmb, pair):
    assert "weeks" not in import_text(hmb, HEADER + "2025-03-08,Wasps,SAN,97,91\n").err
    assert scores(hmb) == [(None, None), (97, 91)]
    assert "row 2 (2025-03-09) to game 1 (2025-01-10)" in import_text(hmb, HEADER + "2025-03-09,Wasps,SAN,88,91\n").err


def test_the_same_score_on_the_day_of_the_next_playoff_game_is_that_game(hmb, pair):
    hmb("sim", "s", "--until", "playoffs")
    for day in (12, 14):
        import_text(hmb, HEADER + f"2025-03-{day},Wasps,SAN,97,91\n")
    assert hmb.json("status", "s")["champion"] is not None


def test_a_row_with_home_and_visitor_swapped_goes_to_the_game_on_its_day(hmb, league):
    import_text(hmb, HEADER + "2025-01-20,Owls,Otters,3,1\n")
    assert scores(hmb) == [(None, None), (None, None), (1, 3), (None, None)]


def test_an_imported_game_with_the_expected_home_team_is_protected_like_a_typed_one(hmb):
    Path("teams.csv").write_text("name,wins\nOtters,41\nOwls,41\n")
    hmb("new", "season", "s", "--teams", "teams.csv", "--games", 1, "--best-of", 3)
    hmb("score", "s", 1, 90, 100)
    final = hmb.json("box", "s", 2)
    import_text(hmb, f"{HEADER},{final['visitor']},{final['home']},1,2\n")
    assert "game 2" in hmb.refuses("score", "s", 1, 100, 90)


@needs_shared
@pytest.mark.long
def test_playoffs_alone_take_their_games_from_the_whole_seasons_file(hmb):
    hmb("new", "season", "s", "--year", "2023-24", "--playoffs-only")
    out = hmb("import", "s", SHARED / "data/games/2024.csv")
    assert "1,230 regular, 6 play-in" in out and "Champion: Boston Celtics" in out
