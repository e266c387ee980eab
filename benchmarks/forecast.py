"""Measure the forecast's speed and memory on a whole 2025 season: `python -m benchmarks.forecast`. It needs Linux."""

import argparse
import shutil

from benchmarks import harness
from benchmarks.versions import ROOT, Trial, Version

_UNPLAYED = "new season s --year 2025 --seed 1"


def forecast_trial(version: Version, runs: int, cores: int) -> Trial:
    unplayed = version.database(_UNPLAYED)
    return version.warm(f"forecast s --runs {runs}", unplayed, warm_up="forecast s --runs 100", cores=cores)


def floor(bench: harness.Bench) -> None:
    hmb, runs = bench.ours, bench.options.runs
    base, one, two = bench.by_turns(
        lambda: hmb.self_timed(ROOT / "benchmarks" / "floor.py", str(runs), cores=1),
        forecast_trial(hmb, runs, cores=1),
        forecast_trial(hmb, runs, cores=2),
    )
    for name, cost in (("floor, one core", base), ("forecast, one core", one), ("forecast, two cores", two)):
        print(f"{name:20} {cost.seconds:6.2f} s {runs / cost.seconds:9,.0f} seasons a second")
    bench.judge("one core's time over the floor's:", bench.seconds(one) / bench.seconds(base), most=3)
    bench.judge("two cores' speed over one's:", one.seconds / two.seconds, least=1.6)
    tenth = forecast_trial(hmb, runs // 10, cores=2)()
    title = f"MB of two processes like the larger ({2 * tenth.megabytes:.0f} for a tenth of the runs):"
    bench.judge(title, 2 * two.megabytes, most=300)


def release(bench: harness.Bench) -> None:
    runs = bench.options.runs
    bench.compare_versions("forecast, two cores", lambda version: forecast_trial(version, runs, cores=2), most=1.1)


def moves(bench: harness.Bench) -> None:
    hmb, command = bench.ours, "forecast s --runs 100000"
    unplayed, moved = hmb.database(_UNPLAYED), hmb.folder / "moved.db"
    shutil.copy(unplayed, moved)
    hmb.python(ROOT / "benchmarks" / "fifty_moves.py", moved)
    with_moves, without = (hmb.cold(command, database, cores=1) for database in (moved, unplayed))
    bench.compare("forecast after 50 moves", with_moves, "after none", without, most=1.5)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--runs", type=int, default=1_000_000)
    harness.main(__doc__, {"floor": floor, "release": release, "moves": moves}, parser=parser)
