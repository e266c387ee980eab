"""Test importing several files at once, dry runs, and whole real seasons."""

from pathlib import Path

import pytest

from league.actions.games.import_results import ImportRequest, import_results
from league.actions.support.access import local_access
from league.setup.season import SeasonRequest, plan_season
from league.uploads import Upload
from tests.shared import SHARED, needs_shared, shared_rows

HEADER = "Date,Visitor/Neutral,PTS,Home/Neutral,PTS\n"
MONTHS = {
    "nov.csv": "1949-11-05,Boston Celtics,70,New York Knicks,71\n1949-12-01,Chicago Stags,72,Boston Celtics,73\n",
    "dec.csv": "1949-12-01,Chicago Stags,72,Boston Celtics,73\n1949-12-09,Boston Celtics,74,Chicago Stags,75\n",
}


@pytest.fixture
def months(hmb):
    for name, rows in MONTHS.items():
        Path(name).write_text(HEADER + rows)
    return hmb.run("new", "season", "s", "--year", 1950, "--schedule", "dec.csv", "--schedule", "nov.csv")


def test_monthly_files_count_as_one_and_a_short_season_is_warned_of(hmb, months):
    assert "3 games scheduled" in months.out and "1 repeated" in months.out
    assert "the real 1949–50 NBA season had 561" in months.err
    assert "Entered 3 new results" in hmb("import", "s", *MONTHS)
    assert [game["visitor_points"] for game in hmb.json("games", "s")][:3] == [70, 72, 74]


def test_faults_are_listed_under_their_own_files(hmb, months):
    Path("dec.csv").write_text(HEADER + "1949-12-09,Boston Celtics,74,Chicago Stags,74\n")
    ran = hmb.run("import", "s", *MONTHS)
    assert ran.status == 2 and ran.err.startswith("dec.csv has 1 fault") and "nov.csv" not in ran.err


def test_a_dry_run_reports_what_would_happen_and_stores_nothing(hmb, months):
    hmb("score", "s", 1, 90, 80)
    hmb("sim", "s", "--games", 3)
    before = Path("hmb.db").read_bytes()
    Path("nov.csv").write_text(HEADER + MONTHS["nov.csv"])
    ran = hmb.run("import", "s", *MONTHS, "--dry-run")
    for expected in ("from Basketball-Reference", "the visitor's points", "Would correct game 1 from 90-80"):
        assert expected in ran.out
    assert ran.status == 0 and Path("hmb.db").read_bytes() == before


def test_a_dry_run_names_the_games_that_the_real_one_clears(hmb):
    hmb("new", "tournament", "s", "Ants:60", "Bees:50", "Cats:40", "Dogs:30")
    for game in (1, 2, 3):
        hmb("score", "s", game, 90, 100)
    file = Upload("f", b"game,visitor,home,score,mood\n1,Dogs,Ants,100-90,glad")
    dry_run = import_results(local_access("hmb.db"), ImportRequest(competition="s", files=[file], dry_run=True))
    assert (dry_run.changed, dry_run.cleared, [placed.effect for placed in dry_run.placed]) == (
        False,
        [3],
        ["corrected"],
    )
    assert (dry_run.situation.champion, dry_run.after.champion) == (0, None)
    assert dry_run.files[0].columns[-1] == ("mood", None, "glad")
    request = ImportRequest(competition="s", files=[file], force=True, seen=dry_run.revision)
    assert import_results(local_access("hmb.db"), request).situation.competition == dry_run.after.competition


def test_a_plan_shows_how_its_files_were_read():
    teams, schedule = Upload("t", b"Club,W\nAnts,3\nBees,4"), Upload("pasted", b"Away\tHost\nAnts\tBees")
    plan = plan_season(SeasonRequest(name="s", teams_file=teams, schedule=[schedule, schedule]))
    assert [(file.file, file.columns[0].meaning) for file in plan.files] == [
        ("t", "the team's name"),
        ("pasted (1)", "the visitor"),
        ("pasted (2)", "the visitor"),
    ]


@needs_shared
def test_tiebreaker_games_settle_their_tie(hmb):
    file = SHARED / "data/games/1948.csv"
    hmb("new", "season", "s", "--year", 1948, "--schedule", file)
    out = hmb("import", "s", file)
    assert "Tiebreaker game: Washington Capitols 70 at Chicago Stags 74" in out and "Champion: Baltimore Bullets" in out
    assert "tiebreaker game" in hmb("standings", "s") and "nothing changed" in hmb("import", "s", file)
    assert "of the 1948–49 NBA season" in hmb.refuses("import", "s", SHARED / "data/games/1949.csv")


@needs_shared
@pytest.mark.parametrize(("league", "file"), [("nba", "games/1968.csv"), ("aba", "aba/games/1968.csv")])
def test_a_season_is_taken_from_a_file_of_many_that_names_no_stages(league, file):
    """The ABA's playoffs began that year before its regular season ended."""
    columns = ("date", "visitor", "home")
    files = ["games/1967.csv", "games/1968.csv", "aba/games/1968.csv", "games/1969.csv"]
    lines = [",".join(row[column] for column in columns) for one in files for row in shared_rows(f"data/{one}")]
    history = Upload("all.csv", "\n".join([",".join(columns), *lines]).encode())
    season = plan_season(SeasonRequest(name="s", year=1968, league=league, schedule=[history])).competition
    codes = [entrant.code for entrant in season.entrants]
    real = [
        tuple(row[column] for column in columns) for row in shared_rows(f"data/{file}") if row["stage"] == "regular"
    ]
    assert [(str(one.date), codes[one.visitor], codes[one.home]) for one in season.fixtures] == real
