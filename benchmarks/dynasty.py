"""What a long dynasty costs: `python -m benchmarks.dynasty`."""

import shutil

from benchmarks import harness
from benchmarks.harness import Bench


def history(bench: Bench) -> None:
    """All 80 seasons of the NBA. The first look makes their digests, and has no target."""
    hmb = bench.ours
    played = hmb.database("replay 1947-2026 --seed 1")
    first = hmb.cold("history 2026", played)()
    print(f"       the first history of 80 seasons: {bench.seconds(first):.0f} s, {first.megabytes:.0f} MB", flush=True)
    digested = shutil.copy(hmb.folder / "trial.db", hmb.folder / "digested.db")
    standings = hmb.cold("standings 2026", digested)
    for command in ("history 2026", "history 2026 --team Celtics"):
        bench.compare(f"{command}, cold", hmb.cold(command, digested), "standings, cold", standings, 3)


def run(bench: Bench) -> None:
    """Work alone, without the start-up that would flatter it. The ten seasons have 30 teams each, as the one has."""
    one, ten = (bench.ours.warm(f"replay {years} --seed 1", warm_up="replay 1950") for years in ("2010", "2005-2014"))
    bench.compare("ten seasons", ten, "one season", one, 11)


if __name__ == "__main__":
    harness.main(__doc__, {"history": history, "run": run}, repeats=2)
