"""Time the pages of a half-played 30-team season against one cold `standings`, and measure the server's memory.

The times are what a client on this machine waits, so the machine must be idle. On Linux, --cpu uses the server's
processor time instead. Not measured: the browser's own work and its assets, dealt crews and rated roles (whose odds are
calculated game by game), and pages requested during a forecast. The first visit to each page after the server starts is
printed, but has no target.
"""

import math
import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from html import unescape
from http.client import HTTPConnection
from itertools import cycle, islice
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from benchmarks import harness
from benchmarks.harness import Bench
from benchmarks.versions import SEASON

HALF_PLAYED = (f"{SEASON} --follow Celtics", "sim s --all --games 615")
PAGES = ["", "standings", "standings/league", "bracket", "games", "teams", "leaders", "recap", "records", "reality"]
PAGES += ["stats", "stats/teams", "stats/players-totals-by-rebounds", "leaders/assists"]
SEARCHES = ["", "?name=j", "?name=jordan", "?year=1986&position=C", "?team=Celtics&sort=assists&page=3"]
SEARCHES += ["?figure1=rebounds&min1=2&figure2=age&max2=35&sort=average", "/suggestions?like=a"]
ROUND = 4 * len(PAGES)  # requests
REQUESTS, SEASONS, GAMES_ROLLED = 5000, 100, range(617, 623)
# This is more than any of the server's caches holds, so visiting the rest would only take time.
DISTINCT_SEASONS, SEASONS_VISITED = 5, 12


class Client:
    def __init__(self, server: "subprocess.Popen[str]", by_processor: bool) -> None:
        assert server.stdout
        self.clock = self._processor_seconds if by_processor else time.perf_counter
        self.server = server
        self.connection = HTTPConnection(urlsplit(server.stdout.readline().strip()).netloc, timeout=120)
        self.cookie = self.text = ""

    def fetch(self, path: str, form: dict[str, str] | None = None) -> float:
        """Request a page, follow any redirect, and return the seconds that it took."""
        started = self.clock()
        headers = {"Cookie": self.cookie, "Content-Type": "application/x-www-form-urlencoded"}
        self.connection.request("POST" if form else "GET", path, form and urlencode(form), headers)
        answer = self.connection.getresponse()
        self.text = answer.read().decode()
        self.cookie = answer.headers.get("Set-Cookie", self.cookie).partition(";")[0]
        if answer.status == 303:
            self.fetch(answer.headers["Location"])
        elif answer.status != 200:
            raise SystemExit(f"{path} answered {answer.status}.")
        return self.clock() - started

    def wait_for_jobs(self) -> None:
        for job in re.findall('data-job="(.*?)"', self.text):
            while self.fetch(unescape(job)) and '"finished":true' not in self.text:
                time.sleep(0.1)

    def megabytes(self) -> float:
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.server.pid)])) * 1024 / 1e6

    def _processor_seconds(self) -> float:
        return time.clock_gettime(~self.server.pid << 3 | 2)  # Linux's number for the clock of a whole process


@contextmanager
def serving(bench: Bench, database: Path) -> Iterator[Client]:
    with bench.ours.running("serve --port 0 --no-browser", database) as server:
        yield Client(server, bench.options.cpu)


def ordinary_paths() -> Iterator[str]:
    """Yield paths forever: each main page in turn, and between them a different game, team and player."""
    for turn, page in enumerate(cycle(PAGES)):
        yield from ("/c/s/" + page, f"/c/s/games/{1 + 37 * turn % 1230}", f"/c/s/teams/{1 + turn % 30}")
        yield f"/c/s/players/{1 + turn % 30}-{1 + turn % 7}"


def visit_each_page(client: Client) -> dict[str, float]:
    """Time the first visit to each page. This fills the caches, above all with who scored in every game."""
    seconds = {}
    for path in ["/", *islice(ordinary_paths(), ROUND)]:
        seconds[path] = client.fetch(path)
        client.wait_for_jobs()
    return seconds


def roll_through(client: Client, game: int) -> Iterator[float]:
    client.fetch(path := f"/c/s/games/{game}/table")
    while 'id="roll" aria-describedby' in client.text:
        yield client.fetch(path, dict(re.findall(r'name="(csrf_token|once|seen|saw)" value="(.*?)"', client.text)))


def percentile_95(seconds: list[float]) -> float:
    return sorted(seconds)[math.ceil(len(seconds) * 0.95) - 1]


def beside_cold(bench: Bench, cold: float, title: str, seconds: float, most: float) -> None:
    times = f"{1000 * seconds:.0f} ms; cold standings: {1000 * cold:.0f} ms"
    bench.judge(f"{title}: {times}; ratio", seconds / cold, most=most)


def speed(bench: Bench) -> None:
    database = bench.ours.database(*HALF_PLAYED)
    (cold,) = bench.by_turns(bench.ours.cold("standings s", database))

    judge = partial(beside_cold, bench, bench.seconds(cold))
    with serving(bench, database) as client:
        first_visits = sorted(visit_each_page(client).items(), key=lambda visit: -visit[1])[:3]
        print(
            "       The slowest first visits:", ", ".join(f"{path} {1000 * one:.0f} ms" for path, one in first_visits)
        )
        by_kind: dict[str, list[float]] = {}
        for path in islice(ordinary_paths(), ROUND, 21 * ROUND):
            by_kind.setdefault(re.sub(r"[\d-]+$", "N", path), []).append(client.fetch(path))
        slowest = max(by_kind, key=lambda kind: percentile_95(by_kind[kind]))
        judge(f"The slowest ordinary page, {slowest}, 95th percentile", percentile_95(by_kind[slowest]), 0.15)
        rolls = [seconds for game in GAMES_ROLLED for seconds in roll_through(client, game)]
        judge(f"A roll and the page that shows it, 95th percentile of {len(rolls)}", percentile_95(rolls), 0.15)
        first: dict[str, float] = {}
        for page in [*PAGES, "games/600", "teams/2"] * bench.options.repeats:
            bench.ours.python("-m", "league", "--db", "running.db", "sim", "s", "--all", "--games", "1")
            first[page] = min(first.get(page, 60), client.fetch(f"/c/s/{page}"))
            client.wait_for_jobs()
        slowest = max(first, key=first.__getitem__)
        judge(f"The slowest first page after a change, /c/s/{slowest}", first[slowest], 0.5)


def search(bench: Bench) -> None:
    """Time searches of all the real players. The first one loads every card, and has no target."""
    database = bench.ours.database(*HALF_PLAYED)
    (cold,) = bench.by_turns(bench.ours.cold("standings s", database))
    with serving(bench, database) as client:
        client.fetch("/")
        before, first = client.megabytes(), client.fetch("/players?name=a")
        print(f"       The first search: {1000 * first:.0f} ms and {client.megabytes() - before:.0f} MB")
        seconds = {query: percentile_95([client.fetch(f"/players{query}") for _ in range(20)]) for query in SEARCHES}
    slowest = max(seconds, key=seconds.__getitem__)
    title = f"The slowest search, /players{slowest}, 95th percentile"
    beside_cold(bench, bench.seconds(cold), title, seconds[slowest], 0.15)


def memory(bench: Bench) -> None:
    with serving(bench, bench.ours.database(*HALF_PLAYED)) as client:
        visit_each_page(client)
        sizes = []
        for done, path in enumerate(islice(ordinary_paths(), REQUESTS), 1):
            client.fetch(path)
            sizes += [client.megabytes()] if done in (REQUESTS // 5, REQUESTS) else []
    title = f"Memory after {REQUESTS // 5:,} and {REQUESTS:,} requests: {sizes[0]:.0f} and {sizes[1]:.0f} MB; ratio"
    bench.judge(title, sizes[1] / sizes[0], most=1.05)


def many_seasons(bench: Bench) -> None:
    """Measure memory across many seasons. Neighbors have different seeds, since copies would share cached games."""
    commands = []
    for number in range(SEASONS):
        name, original = f"s{number}", f"s{number % DISTINCT_SEASONS}.json"
        if number < DISTINCT_SEASONS:
            commands += [f"new season {name} --year 2024 --seed {number}", f"sim {name}"]
            commands += [f"export {name} --format json --out {original}"]
        else:
            commands += [f"restore {original} --name {name}"]
    words = [["--db", "many.db", *command.split()] for command in commands]
    bench.ours.python("-c", f"from league.cli import run; assert not any(map(run, {words}))")
    with serving(bench, bench.ours.folder / "many.db") as client:
        client.fetch("/")
        most = 0.0
        for number in range(SEASONS_VISITED):
            for page in ("", "standings", "games/600", "teams/2", "leaders", "recap"):
                client.fetch(f"/c/s{number}/{page}")
            most = max(most, client.megabytes())
    bench.judge(f"Megabytes at most, going through {SEASONS_VISITED} of {SEASONS} finished seasons", most, most=250)


if __name__ == "__main__":
    harness.main(__doc__, {"speed": speed, "search": search, "memory": memory, "seasons": many_seasons}, repeats=2)
