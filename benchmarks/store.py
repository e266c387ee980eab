"""Time the store in a long-lived process: `python -m benchmarks.store`."""

from functools import partial

from benchmarks import harness
from benchmarks.harness import Bench
from benchmarks.versions import SEASON

# Prints the median time of one step in a half-played season. What comes before each step is not timed.
SCRIPT = """
import shutil, statistics, sys, time
from league.actions.games import rolling
from league.actions.queries import summaries
from league.actions.support.access import local_access
from league.store import competitions

path = shutil.copy(sys.argv[1], "warm.db")
ours, theirs = local_access(path), local_access(path)
games = iter(range(700, 1200))

def roll(access=ours):
    rolling.roll(access, rolling.RollRequest(competition="s", game=next(games)))

def load():
    with ours.database.reading() as connection:
        competitions.read_named(connection, "s")

before, step = {
    "polling the revision": (int, lambda: summaries.revision(ours, "s")),
    "loading an unchanged season": (int, load),
    "loading after another program's roll": (lambda: roll(theirs), load),
    "storing a roll": (int, roll),
}[sys.argv[2]]
times = []
for _ in range(30):
    before()
    started = time.perf_counter(), time.process_time()
    step()
    times.append((time.perf_counter() - started[0], time.process_time() - started[1]))
print(*map(statistics.median, zip(*times)))
"""

MOST = {
    "polling the revision": 0.01,
    "loading an unchanged season": 0.01,
    "loading after another program's roll": 0.1,
    "storing a roll": 0.1,
}


def warm(bench: Bench) -> None:
    hmb = bench.ours
    season = hmb.database(SEASON, "sim s --games 615")
    for step, most in MOST.items():
        trial = partial(hmb.self_timed, "-c", SCRIPT, season, step)
        bench.compare(f"{step}, warm", trial, "standings, cold", hmb.cold("standings s", season), most)


if __name__ == "__main__":
    harness.main(__doc__, {"warm": warm})
