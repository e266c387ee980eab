"""Time the commands about players: `python -m benchmarks.players`."""

from benchmarks import harness
from benchmarks.harness import Bench
from benchmarks.versions import FINISHED_SEASON


def statistics(bench: Bench) -> None:
    finished = bench.ours.database(*FINISHED_SEASON)
    standings = bench.ours.cold("standings s", finished)
    for command in ("stats s", "stats s --json", "stats s --of teams", "leaders s", "leaders s --json"):
        bench.compare(f"{command}, cold", bench.ours.cold(command, finished), "standings", standings, 5)
    bench.judge("Megabytes for a cold stats", bench.ours.cold("stats s", finished)().megabytes, most=250)


if __name__ == "__main__":
    harness.main(__doc__, {"statistics": statistics}, repeats=5)
