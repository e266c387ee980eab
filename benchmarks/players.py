"""What players cost: `python -m benchmarks.players`. The first release had none."""

from benchmarks import harness
from benchmarks.harness import Bench
from benchmarks.versions import FINISHED_SEASON, SEASON


def others(bench: Bench) -> None:
    """The commands that name no player."""
    bench.compare_versions("sim, cold", lambda one: one.cold("sim s", one.database(SEASON)))
    bench.compare_versions("standings, cold", lambda one: one.cold("standings s", one.database(*FINISHED_SEASON)))


def leaders(bench: Bench) -> None:
    finished = bench.ours.database(*FINISHED_SEASON)
    standings = bench.ours.cold("standings s", finished)
    for command in ("leaders s", "leaders s --json"):
        bench.compare(f"{command}, cold", bench.ours.cold(command, finished), "standings", standings, 2.5)


if __name__ == "__main__":
    harness.main(__doc__, {"others": others, "leaders": leaders}, repeats=5)
