"""A whole season's yearbook and site, beside the standings PDF. Run as `python -m benchmarks.book`."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from league.competition.playing import auto_play
from league.competition.resolver import resolve
from league.reports.paper.pages import print_standings
from league.reports.paper.yearbook import print_yearbook
from league.reports.site import site_files
from league.setup.season import SeasonOptions, draft_season

YEAR = 2024
BASELINE_REPEATS = 4  # the fastest counts, so the baseline bears none of the cost of loading WeasyPrint


def timed(work: Callable[[], int | None]) -> tuple[float, int]:
    """Seconds, and the pages that the work made."""
    start = time.perf_counter()
    pages = work() or 1
    return time.perf_counter() - start, pages


def main() -> None:
    competition = draft_season(str(YEAR), SeasonOptions(year=YEAR, seed=1)).competition
    situation = resolve(competition, partial(auto_play, competition))
    with TemporaryDirectory() as scratch:
        folder, tries = Path(scratch), range(BASELINE_REPEATS)
        standings = min(
            timed(lambda: print_standings(situation, folder / "standings.pdf", "letter").pages) for _ in tries
        )
        # The site goes first, and so is the one that works out the odds.
        site = timed(
            lambda: sum(name.endswith(".html") for name, make in site_files(situation, None).items() if make())
        )
        yearbook = timed(lambda: print_yearbook(situation, folder / "yearbook.pdf", "letter").pages)
    print(f"The {YEAR} season, {len(situation.played):,} games")
    for name, (seconds, pages) in {"standings PDF": standings, "yearbook": yearbook, "site": site}.items():
        print(f"{name:<14}{seconds:7.2f} s{pages:7,} pages{1000 * seconds / pages:8.1f} ms a page")
    per_page = (yearbook[0] / yearbook[1]) / (standings[0] / standings[1])
    print(f"A yearbook page costs {per_page:.2f} times a standings page; the target is at most 2.")
    print(f"The site takes {site[0] / yearbook[0]:.2f} times as long as the yearbook; the target is at most 1.")


if __name__ == "__main__":
    main()
