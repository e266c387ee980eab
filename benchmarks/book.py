"""A whole season's yearbook and site, beside the standings PDF: `python -m benchmarks.book`."""

from pypdf import PdfReader

from benchmarks import harness
from benchmarks.versions import FINISHED_SEASON

STANDINGS = "print standings s --out standings.pdf"


def book(bench: harness.Bench) -> None:
    hmb = bench.ours
    # The standings are the warm-up, so that no figure bears the cost of loading WeasyPrint.
    commands = (STANDINGS, "print yearbook s --out yearbook.pdf", "site s --out site")
    trials = (hmb.warm(command, hmb.database(*FINISHED_SEASON), warm_up=STANDINGS) for command in commands)
    standings, yearbook, site = map(bench.seconds, bench.by_turns(*trials))
    one, many = (len(PdfReader(hmb.folder / f"{name}.pdf").pages) for name in ("standings", "yearbook"))
    web_pages = len(list((hmb.folder / "site").rglob("*.html")))
    for name, seconds, pages in (
        ("standings", standings, one),
        ("yearbook", yearbook, many),
        ("site", site, web_pages),
    ):
        print(f"{name:<14}{seconds:7.2f} s{pages:7,} pages{1000 * seconds / pages:8.1f} ms a page")
    bench.judge("a yearbook page over a standings page:", (yearbook / many) / (standings / one), most=2)
    bench.judge("the site over the yearbook:", site / yearbook, most=1)


if __name__ == "__main__":
    harness.main(__doc__, {"book": book}, repeats=1)
