"""Time the yearbook and the site against the last release, and measure a large yearbook's memory.

Run it as `python -m benchmarks.book`. The yearbook uses all cores, so leave out --cpu and compare wall-clock time. The
two large books take several minutes.
"""

from functools import partial

from pypdf import PdfReader

from benchmarks import harness
from benchmarks.versions import FINISHED_SEASON, Cost, Trial, Version

YEARBOOK = "print yearbook s --out yearbook.pdf"
MOST_PER_PAGE = 1.5


def pages_of(version: Version) -> int:
    return len(PdfReader(version.folder / "yearbook.pdf").pages)


def per_page_trial(version: Version) -> Trial:
    whole = version.cold(YEARBOOK, version.database(*FINISHED_SEASON))

    def trial() -> Cost:
        cost = whole()
        pages, cpu = pages_of(version), cost.processor_seconds
        print(f"  {version.folder.name}: {pages} pages in {cost.seconds:.1f} s ({cpu:.1f} s of processor time)")
        return cost.per(pages)

    return trial


def yearbook(bench: harness.Bench) -> None:
    bench.compare_versions("a page of the yearbook", per_page_trial, most=MOST_PER_PAGE)


def site_page_trial(version: Version) -> Trial:
    whole = version.cold("site s --out site", version.database(*FINISHED_SEASON))

    def trial() -> Cost:
        cost = whole()
        pages = len(list((version.folder / "site").rglob("*.html")))
        print(f"  {version.folder.name}: {pages} pages in {cost.seconds:.1f} s")
        return cost.per(pages)

    return trial


def site(bench: harness.Bench) -> None:
    bench.compare_versions("a page of the site", site_page_trial, most=MOST_PER_PAGE)


def memory(teams: int, bench: harness.Bench) -> None:
    hmb = bench.ours
    cost = hmb.cold(YEARBOOK, hmb.database(f"new tournament s --best {teams} --seed 1", "sim s"))()
    title = f"a yearbook of {teams} teams, {pages_of(hmb)} pages in {cost.seconds:.0f} s; the largest process's MB:"
    bench.judge(title, cost.megabytes, most=500)


if __name__ == "__main__":
    large = {f"teams-{teams}": partial(memory, teams) for teams in (128, 512)}
    harness.main(__doc__, {"yearbook": yearbook, "site": site, **large}, repeats=1)
