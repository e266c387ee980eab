"""Time a long dynasty in the terminal and the browser: `python -m benchmarks.dynasty`.

The 80 seasons are played once, and every trial gets a copy of the resulting database.
"""

import time
from functools import partial

from benchmarks import harness
from benchmarks.harness import Bench
from benchmarks.web import Client, beside_cold, percentile_95, serving

RUN, LAST = "replay 1947-2026 --seed 1", 2026
HISTORY = ["", "/table", "/records", "/careers", "/playoffs", "/rivals", "/franchises/1", "/franchises/2"]
_LONGEST_BACKUP = 120  # seconds


def history(bench: Bench) -> None:
    hmb = bench.ours
    played = hmb.database(RUN)
    standings = hmb.cold(f"standings {LAST}", played)
    for command in (f"history {LAST}", f"history {LAST} --team Celtics"):
        bench.compare(f"The first {command}, cold", hmb.cold(command, played), "standings, cold", standings, 3)
    changed = hmb.cold(f"history {LAST}", hmb.database(RUN, f"note {LAST} 1 Changed"))
    bench.compare(f"The first after a change to {LAST}, cold", changed, "standings, cold", standings, 3)


def seconds_to_show(client: Client, path: str) -> float:
    """Return the seconds until a page is shown, including any wait for its background job."""
    started = client.clock()
    client.fetch(path)
    if "data-job" in client.text:
        client.wait_for_jobs()
        client.fetch(path)
    return client.clock() - started


def wait_for_backup(bench: Bench) -> float:
    """Wait for the backup that the server makes at startup, which slows its pages. Return the seconds waited."""
    started = time.monotonic()
    while not any(bench.ours.folder.glob("running.db-backups/*-daily-*.db")):
        if time.monotonic() - started > _LONGEST_BACKUP:
            raise SystemExit("The server made no backup.")
        time.sleep(0.1)
    return time.monotonic() - started


def pages(bench: Bench) -> None:
    database, last = bench.ours.database(RUN), f"/c/{LAST}"
    (cold,) = bench.by_turns(bench.ours.cold(f"standings {LAST}", database))
    judge = partial(beside_cold, bench, bench.seconds(cold))
    with serving(bench, database) as client:
        paths = ["/", *(f"{last}/history{page}" for page in HISTORY), f"{last}/"]
        first_visits = sorted(((seconds_to_show(client, path), path) for path in paths), reverse=True)[:3]
        print(
            "       The slowest first visits:", ", ".join(f"{path} {1000 * one:.0f} ms" for one, path in first_visits)
        )
        print(f"       The day's backup was done {wait_for_backup(bench):.0f} s later.")
        times = {path: percentile_95([seconds_to_show(client, path) for _ in range(20)]) for path in paths}
        slowest = max(times, key=times.__getitem__)
        judge(f"The slowest page, {slowest}, 95th percentile", times[slowest], 0.15)
        first = []
        for turn in range(bench.options.repeats):
            bench.ours.python("-m", "league", "--db", "running.db", "note", str(LAST), "1", f"Note {turn}")
            first.append(seconds_to_show(client, f"{last}/history"))
        judge("The first page of history after a change", min(first), 0.5)


def run(bench: Bench) -> None:
    """Time ten 30-team seasons against one. The first comparison leaves out startup and uses one core, to be fair."""
    hmb, ten = bench.ours, "replay 2005-2014 --seed 1"
    alone = partial(hmb.warm, warm_up="replay 1950-1950", cores=1)
    bench.compare("A run of ten, work alone", alone(ten), "of one", alone("replay 2010-2010 --seed 1"), 11)
    bench.compare("A run of ten, cold", hmb.cold(ten), "a plain replay of one", hmb.cold("replay 2010 --seed 1"), 11)


if __name__ == "__main__":
    harness.main(__doc__, {"history": history, "pages": pages, "run": run}, repeats=2)
