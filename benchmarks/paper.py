"""A season's scoresheets beside one plain WeasyPrint render of the same pages: `python -m benchmarks.paper`.

Each figure comes from a fresh process, so it includes loading the libraries. The plain render takes minutes and
gigabytes; `--games 120` gives a quick look.
"""

import argparse
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from league.competition.playing import auto_play
from league.competition.resolver import resolve
from league.competition.situation import Situation
from league.reports.paper.pages import print_scoresheets
from league.setup.season import SeasonOptions, draft_season

SEASON_GAMES = 1230
MOST_RATIO, MOST_MEGABYTES = 0.5, 400


class Run(NamedTuple):
    pages: int
    seconds: float
    megabytes: float  # the process's peak; printing starts no others
    kilobytes: float  # of the file


def _season(played: bool) -> Situation:
    competition = draft_season("2024", SeasonOptions(year=2024, seed=1)).competition
    return resolve(competition, lambda game: auto_play(competition, game) if played else None)


def _finished(pages: int | None, started: float, out: Path) -> Run:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Run(pages or 0, time.perf_counter() - started, peak / 1e6, out.stat().st_size / 1e3)


def _stamped(played: bool, games: int, folder: Path) -> Run:
    situation, out = _season(played), folder / "stamped.pdf"
    started = time.perf_counter()
    return _finished(print_scoresheets(situation, situation.games[:games], out, "letter").pages, started, out)


def _plain(played: bool, games: int, folder: Path) -> Run:
    """The same pages as HTML, whose writing is not timed, rendered in one go."""
    situation, html, out = _season(played), folder / "plain.html", folder / "plain.pdf"
    print_scoresheets(situation, situation.games[:games], html, "letter")
    started = time.perf_counter()
    from weasyprint import HTML

    document = HTML(filename=html).render()
    document.write_pdf(out)
    return _finished(len(document.pages), started, out)


def _measure(way: Callable[[bool, int, Path], Run], title: str, played: bool, games: int) -> Run:
    with TemporaryDirectory() as folder, ProcessPoolExecutor(1, get_context("spawn")) as process:
        run = process.submit(way, played, games, Path(folder)).result()
    print(f"{title:<28}{run.pages:>6}{run.seconds:>9.1f}{run.megabytes:>9.0f}{run.kilobytes:>9,.0f}", flush=True)
    return run


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=SEASON_GAMES, help="how many games to print")
    parser.add_argument("--only", choices=("played", "unplayed"), help="measure just one kind of sheet")
    options = parser.parse_args()
    print(f"{'':<28}{'pages':>6}{'seconds':>9}{'peak MB':>9}{'file kB':>9}")
    all_met = True
    for kind in [options.only] if options.only else ["played", "unplayed"]:
        ours = _measure(_stamped, f"{kind}: hmb", kind == "played", options.games)
        plain = _measure(_plain, f"{kind}: plain WeasyPrint", kind == "played", options.games)
        ratio = ours.seconds / plain.seconds
        met = ratio <= MOST_RATIO and ours.megabytes < MOST_MEGABYTES and ours.pages == plain.pages
        target = f"at most {MOST_RATIO}, in under {MOST_MEGABYTES} MB"
        print(f"{kind}: {ratio:.3f} of the plain time ({target}): {'met' if met else 'MISSED'}")
        all_met &= met
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
