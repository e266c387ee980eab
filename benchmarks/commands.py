"""The everyday commands beside their baselines: `python -m benchmarks.commands`.

Each pair takes turns, and the fastest of each counts. "Cold" is a fresh process; "work alone" leaves start-up out.
"""

import argparse
import compileall
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from league.actions import competitions, sim
from league.actions.import_results import import_results
from league.cli.uploads import read_upload
from league.reports.views.worksheets import games_sheet
from league.reports.writers.spreadsheet import csv_text
from league.setup.field import Picks
from league.setup.options import Draft
from league.setup.season import SeasonOptions, draft_season
from league.setup.tournament import TournamentOptions, draft_tournament
from league.store.database import Database

ROOT = Path(__file__).resolve().parents[1]

Timer = Callable[[], float]


class Bench:
    def __init__(self, folder: Path, repeats: int) -> None:
        self.folder = folder
        self.repeats = repeats
        self.scratch = folder / "scratch.db"
        self.all_met = True

    def compare(self, title: str, ours: Timer, baseline_title: str, baseline: Timer, most: float) -> None:
        timings = [(ours(), baseline()) for _ in range(self.repeats)]
        own, base = (min(column) for column in zip(*timings, strict=True))
        self.all_met &= own / base <= most
        verdict = "met" if own / base <= most else "MISSED"
        print(f"{title}: {1000 * own:.4g} ms; {baseline_title}: {1000 * base:.4g} ms")
        print(f"    {own / base:.2f} times, at most {most}: {verdict}", flush=True)

    def on_a_copy(self, template: Path | None, work: Callable[[], object]) -> Timer:
        def timer() -> float:
            if template:
                shutil.copy(template, self.scratch)
                subprocess.run(["sync", self.scratch], check=True)
            started = time.perf_counter()
            work()
            return time.perf_counter() - started

        return timer

    def cold(self, *arguments: str, template: Path | None = None) -> Timer:
        return self.python("-m", "league", "--db", str(self.scratch), *arguments, template=template)

    def python(self, *arguments: str, template: Path | None = None) -> Timer:
        command = [sys.executable, *arguments]
        return self.on_a_copy(template, lambda: subprocess.run(command, check=True, capture_output=True, cwd=ROOT))

    def stored(self, name: str, draft: Draft, play: bool = False) -> Path:
        database = Database(path := self.folder / f"{name}.db")
        competitions.create(database, draft.competition)
        if play:
            sim.sim(database, "s", sim.SimOptions())
        return path

    def results_of(self, unplayed: Path) -> tuple[Path, int]:
        """Its games as a results file with no numbers to match by, and how many they are."""
        self.simulating(unplayed)()
        situation = competitions.look(Database(self.scratch), "s")
        rows = csv_text(games_sheet(situation)).splitlines()
        path = unplayed.with_suffix(".csv")
        path.write_text("\n".join(row.partition(",")[2] for row in rows), encoding="utf-8")
        return path, len(situation.games)

    def simulating(self, unplayed: Path) -> Timer:
        return self.on_a_copy(unplayed, lambda: sim.sim(Database(self.scratch), "s", sim.SimOptions()))

    def importing(self, unplayed: Path, results: Path) -> Timer:
        return self.on_a_copy(unplayed, lambda: import_results(Database(self.scratch), "s", read_upload(results)))


def real_season() -> Draft:
    return draft_season("s", SeasonOptions(year=2024, seed=1))


def start_up(bench: Bench, unplayed: Path, finished: Path) -> None:
    libraries = bench.python("-c", "import typer, sqlalchemy.orm")
    title = "importing Typer and the ORM"
    bench.compare("standings, cold", bench.cold("standings", "s", template=finished), title, libraries, 1.5)
    bench.compare("sim of a season, cold", bench.cold("sim", "s", template=unplayed), title, libraries, 3)
    bench.compare("odds, cold", bench.cold("odds", "1996 Bulls", "2016 76ers"), "--help", bench.cold("--help"), 4)


def scaling(bench: Bench, unplayed: Path) -> None:
    results, season_games = bench.results_of(unplayed)
    importing = bench.cold("import", "s", str(results), template=unplayed)
    bench.compare("import of a season, cold", importing, "sim", bench.cold("sim", "s", template=unplayed), 2)
    bench.compare("import, work alone", bench.importing(unplayed, results), "sim", bench.simulating(unplayed), 2)

    def whole_league(teams: int, games: int) -> Timer:
        roster = bench.folder / f"{teams}.csv"
        roster.write_text("name,wins,conference\n" + "".join(f"T{n},{n % 60 + 9},C{n % 2}\n" for n in range(teams)))
        options = SeasonOptions(teams_file=read_upload(roster), games=games, playoff_teams=0, seed=1)
        league = bench.stored(f"league-{teams}", draft_season("s", options))
        results, _ = bench.results_of(league)
        create = bench.on_a_copy(
            league, lambda: competitions.create(Database(bench.scratch), draft_season("t", options).competition)
        )
        return lambda: create() + bench.simulating(league)() + bench.importing(league, results)()

    title = "new, sim and import of 12,300 games, work alone"
    bench.compare(title, whole_league(100, 246), "1,230 games", whole_league(30, 82), 12)

    options = TournamentOptions(picks=Picks(best=512), format="double", best_of="7", seed=1)
    cup = bench.stored("cup", draft_tournament("s", options))
    _, cup_games = bench.results_of(cup)
    bench.compare(
        "a game of a 512-team double elimination, work alone",
        lambda: bench.simulating(cup)() / cup_games,
        "of a season",
        lambda: bench.simulating(unplayed)() / season_games,
        2,
    )


def crowding(bench: Bench, finished: Path) -> None:
    crowded = Path(shutil.copy(finished, bench.folder / "crowded.db"))
    for number in range(99):
        sim.create_and_sim(
            Database(crowded), draft_season(str(number), SeasonOptions(year=2024, seed=number)).competition
        )
    last = competitions.look(Database(finished), "s").games[-1]
    points = ("1", "200") if last.winner == last.home else ("200", "1")
    for command in (("standings", "s"), ("score", "s", str(last.number), *points)):
        among_many, alone = (bench.cold(*command, template=template) for template in (crowded, finished))
        bench.compare(f"{command[0]} among 100 seasons, cold", among_many, "alone", alone, 1.2)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=9)
    repeats = parser.parse_args().repeats
    for package in ("engine", "league"):  # as an installed copy is
        compileall.compile_dir(ROOT / package, quiet=1)
    with TemporaryDirectory() as folder:
        bench = Bench(Path(folder), repeats)
        unplayed, finished = bench.stored("unplayed", real_season()), bench.stored("finished", real_season(), play=True)
        start_up(bench, unplayed, finished)
        scaling(bench, unplayed)
        crowding(bench, finished)
    return 0 if bench.all_met else 1


if __name__ == "__main__":
    sys.exit(main())
