"""Measure the web edition in Chromium: its first download, its start beside bare Pyodide, and a roll.

A roll is timed from the click until the page shows it, in a half-played 30-team season, beside the installed edition
in the same browser. The host is on this machine, so no time includes a real download. The machine must be idle.
"""

import argparse
import gzip
import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import mkdtemp

from playwright.sync_api import Frame, sync_playwright

from benchmarks import harness
from benchmarks.harness import Bench
from benchmarks.web import HALF_PLAYED
from tests.web_edition.edition import NO_FILE_PICKERS, Host, Visit, static_host
from tools.web_edition.build import build
from tools.web_edition.downloads import download_pyodide

GAMES, ROLLS_A_GAME = range(617, 621), 10
BARE_PAGE = """<script>
new Worker("bare.js", { type: "module" }).onmessage = () => document.body.append(document.createElement("hr"));
</script><body>"""
BARE_WORKER = """import { loadPyodide } from "./package/pyodide.mjs";
postMessage((await loadPyodide()).runPython("1 + 1"));"""
TIMED_ROLL = """() => new Promise(done => {
    const started = performance.now();
    document.addEventListener("hmb:swapped", () => done(performance.now() - started), { once: true });
    document.getElementById("roll").click();
})"""


@cache
def edition(bench: Bench) -> Path:
    """Return the build that HMB_WEB_EDITION names, or make one."""
    if folder := os.environ.get("HMB_WEB_EDITION"):
        return Path(folder)
    build(bench.folder / "edition")
    return bench.folder / "edition"


@contextmanager
def browser(profile: str, host: Host) -> Iterator[Visit]:
    with sync_playwright() as playwright:
        visit = Visit(playwright, profile, host, script=NO_FILE_PICKERS)
        yield visit
        visit.close()


def download(bench: Bench) -> None:
    with static_host(edition(bench)) as host, browser(mkdtemp(dir=bench.folder), host) as visit:
        # Without this message from the first page, the service worker fetches only what that page needed.
        visit.browser.add_init_script("ServiceWorker.prototype.postMessage = () => {}")
        visit.open()
    size = sum(len(gzip.compress((host.folder / name).read_bytes(), 6)) for name in host.served)
    bench.judge("Megabytes before the first page, with gzip", size / 1e6, most=18)


def start(bench: Bench) -> None:
    bare = bench.folder / "bare"
    bare.mkdir()
    shutil.unpack_archive(download_pyodide(bare), bare)
    (bare / "index.html").write_text(BARE_PAGE, encoding="utf-8")
    (bare / "bare.js").write_text(BARE_WORKER, encoding="utf-8")

    def start_bare(visit: Visit) -> None:
        visit.page.goto(visit.host.address)
        visit.page.locator("hr").wait_for()

    def two_visits(host: Host, open_it: Callable[[Visit], object]) -> list[float]:
        profile, times = mkdtemp(dir=bench.folder), []
        for _ in range(2):
            with browser(profile, host) as visit:
                time.sleep(1)  # the browser itself is still starting
                started = time.perf_counter()
                open_it(visit)
                times.append(time.perf_counter() - started)
        return times

    with static_host(edition(bench)) as ours, static_host(bare) as theirs:
        turns = [two_visits(ours, Visit.open) + two_visits(theirs, start_bare) for _ in range(bench.options.repeats)]
    first, later, bare_first, bare_later = map(min, zip(*turns, strict=True))
    for title, own, base in (("A first visit", first, bare_first), ("A later visit", later, bare_later)):
        bench.judge(f"{title}, to the first page: {own:.1f} s; bare Pyodide: {base:.1f} s; ratio", own / base, most=2)


@contextmanager
def installed_server(database: Path) -> Iterator[str]:
    command = [sys.executable, "-m", "league", "--db", database, "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def roll(bench: Bench) -> None:
    database = bench.folder / "season.db"
    for command in HALF_PLAYED:
        subprocess.run(
            [sys.executable, "-m", "league", "--db", database, *command.split()], check=True, capture_output=True
        )
    with (
        static_host(edition(bench)) as host,
        browser(mkdtemp(dir=bench.folder), host) as visit,
        installed_server(shutil.copy(database, bench.folder / "installed.db")) as address,
    ):
        visit.open().open_file(database)
        visit.frame.locator("a[href$='/c/s/']").first.wait_for()
        installed = visit.browser.new_page().main_frame

        def roll_in_both() -> list[float]:
            return [_timed_roll(frame) for frame in (visit.frame, installed)]

        times = []
        for game in GAMES:
            visit.go(f"c/s/games/{game}/table")
            installed.goto(f"{address}c/s/games/{game}/table")
            times += [roll_in_both() for _ in range(ROLLS_A_GAME)]
        own, base = map(statistics.median, zip(*times, strict=True))
        bench.judge(f"A roll, median: {own:.0f} ms; installed: {base:.0f} ms; ratio", own / base, most=3)
        visit.page.wait_for_timeout(1000 * bench.options.idle)
        own, base = roll_in_both()
        title = f"One roll after {bench.options.idle} idle seconds: {own:.0f} ms; installed: {base:.0f} ms; ratio"
        bench.judge(title, own / base, most=3)


def _timed_roll(frame: Frame) -> float:
    frame.page.bring_to_front()
    time.sleep(0.5)  # as long as the page's animations
    return frame.evaluate(TIMED_ROLL)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--idle", type=int, default=600, metavar="SECONDS", help="the wait before the last roll")
    harness.main(__doc__, {"download": download, "start": start, "roll": roll}, parser=parser)
