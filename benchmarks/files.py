"""Time the reading of users' files: `python -m benchmarks.files`."""

import csv
import datetime
import random
from pathlib import Path

from benchmarks import harness
from benchmarks.versions import SEASON, Trial, Version
from tests.importing.hard_files import READABLE, UNREADABLE, UNREADABLE_EXPORTS

ROWS = 130_000
COLUMNS = (
    "gameorder,game_id,lg_id,_iscopy,year_id,date_game,seasongame,is_playoffs,team_id,fran_id,pts,elo_i,elo_n,win_equiv,"
    "opp_id,opp_fran,opp_pts,opp_elo_i,opp_elo_n,game_location,game_result,forecast,notes"
)


def write_history(path: Path, season: Path) -> None:
    """Write one season's games repeatedly, a year earlier each time, in FiveThirtyEight's two-row layout."""
    with season.open(encoding="utf-8-sig") as file:
        games = [game for game in csv.DictReader(file) if game["stage"] == "regular"]
    rng = random.Random(1)
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(COLUMNS.split(","))
        for order in range(ROWS // 2):
            years, game = order // len(games), games[order % len(games)]
            day = datetime.date.fromisoformat(game["date"]) - datetime.timedelta(365 * years)
            for copy, (own, other) in enumerate((("home", "visitor"), ("visitor", "home"))):
                elo = [f"{rng.uniform(1300, 1700):.4f}" for _ in range(5)]
                row = [order, f"{day:%Y%m%d}0{game['home']}", "NBA", copy, 2024 - years]
                row += [f"{day.month}/{day.day}/{day.year}", order % 82, 0]
                row += [game[own], game[f"{own}_name"].split()[-1], game[f"{own}_points"], *elo[:3]]
                row += [game[other], game[f"{other}_name"].split()[-1], game[f"{other}_points"], *elo[3:]]
                writer.writerow([*row, "HA"[copy], "WL"[copy], f"{rng.random():.8f}", ""])


def history(bench: harness.Bench) -> None:
    ours = bench.ours
    ours.printed("export s --format csv --what games --out season.csv", ours.database(SEASON, "sim s"))
    write_history(ours.folder / "history.csv", ours.folder / "season.csv")
    new = "new season s --year 2024 --schedule history.csv"
    for title, trial, expected_text in (
        ("a schedule", ours.cold(new), "1,230 games scheduled"),
        ("results", ours.cold("import s history.csv", ours.database(new)), "Entered 1,230 new results"),
    ):
        trial()
        assert expected_text in ours.output, ours.output
        sim = ours.cold("sim s", ours.database(SEASON))
        cost, _ = bench.compare(f"{title} from {ROWS:,} rows", trial, "a cold sim", sim, most=5)
        bench.judge(f"{title} from {ROWS:,} rows: megabytes", cost.megabytes, most=400)


def one_pair(bench: harness.Bench) -> None:
    """Check that four times as many rows for one pair of teams take at most four times as long."""
    ours, rng, trials = bench.ours, random.Random(1), []
    (ours.folder / "pair.csv").write_text("name,wins\nAnts,41\nBees,41\n")
    for games in (16_000, 4_000):
        rows = (f"Ants,Bees,{rng.randint(80, 99)},{rng.randint(100, 120)}\n" for _ in range(games))
        (ours.folder / f"{games}.csv").write_text("visitor,home,visitor_points,home_points\n" + "".join(rows))
        trials.append(
            ours.cold(f"import s {games}.csv", ours.database(f"new season s --teams pair.csv --games {games}"))
        )
    bench.compare("16,000 unnumbered rows for one pair", trials[0], "4,000", trials[1], most=4)


def hard_files(bench: harness.Bench) -> None:
    """Time the whole command on each file that is built to exhaust a reader, whether it is read or refused."""
    ours = bench.ours
    (ours.folder / "two.csv").write_text("name,wins\nOtters,45\nVoles,40\n")
    as_teams, as_schedule = "new season s --teams hard", "new season s --teams two.csv --schedule hard"
    cases = [(name, "teams", as_teams) for name in READABLE | UNREADABLE]
    cases += [(name, "a schedule", as_schedule) for name in UNREADABLE if name.startswith("text")]
    cases += [(name, "an export", "restore hard") for name in UNREADABLE_EXPORTS]
    for name, kind, command in cases:
        ours.python("-m", "tests.importing.hard_files", name, "hard")  # in a child, to keep this process small
        (cost,) = bench.by_turns(ours.cold(command, status=0 if name in READABLE else 2))
        bench.judge(f"{name}, as {kind}: seconds", bench.seconds(cost), most=3)
        bench.judge(f"{name}, as {kind}: megabytes", cost.megabytes, most=500)


def long_list(bench: harness.Bench) -> None:
    """Time a schedule near the limit on games, which may take over 3 seconds, against one a quarter of its size."""
    ours, trials = bench.ours, []
    (ours.folder / "two.csv").write_text("name,wins\nOtters,45\nVoles,40\n")
    for games in (190_000, 47_500):
        (ours.folder / f"{games}.csv").write_text("visitor,home\n" + "Otters,Voles\n" * games)
        trials.append(ours.cold(f"new season s --teams two.csv --schedule {games}.csv"))
    bench.compare("a schedule of 190,000 games", trials[0], "47,500", trials[1], most=4.4)


def small_file(bench: harness.Bench) -> None:
    """Measure how much the reader's separate process adds to reading an everyday file."""

    def trial(version: Version) -> Trial:
        (version.folder / "two.csv").write_text("name,wins\nOtters,45\nVoles,40\n")
        return version.cold("new season t --teams two.csv", version.database(SEASON))

    bench.compare_versions("a season from a file of two teams", trial)


if __name__ == "__main__":
    harness.main(
        __doc__, {"history": history, "one-pair": one_pair, "hard": hard_files, "long": long_list, "small": small_file}
    )
