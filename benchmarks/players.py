"""Time the commands about players: `python -m benchmarks.players`."""

from benchmarks import harness
from benchmarks.harness import Bench
from benchmarks.versions import FINISHED_SEASON


def leaders(bench: Bench) -> None:
    finished = bench.ours.database(*FINISHED_SEASON)
    standings = bench.ours.cold("standings s", finished)
    for command in ("leaders s", "leaders s --json"):
        bench.compare(f"{command}, cold", bench.ours.cold(command, finished), "standings", standings, 2.5)


if __name__ == "__main__":
    harness.main(__doc__, {"leaders": leaders}, repeats=5)
