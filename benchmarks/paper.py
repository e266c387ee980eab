"""A season's scoresheets beside one plain WeasyPrint render of the same pages: `python -m benchmarks.paper`.

The plain render takes minutes and gigabytes; `--team Celtics` gives a quick look.
"""

import argparse
import shlex
from functools import partial

from pypdf import PdfReader

from benchmarks import harness
from benchmarks.versions import FINISHED_SEASON, SEASON

PLAIN_RENDER = "from weasyprint import HTML; HTML(filename='plain.html').write_pdf('plain.pdf')"


def scoresheets(kind: str, making: tuple[str, ...], bench: harness.Bench) -> None:
    hmb, team = bench.ours, bench.options.team
    command = "print scoresheets s " + (f"--team {shlex.quote(team)}" if team else "--stage regular")
    hmb.printed(f"{command} --out plain.html", hmb.database(*making))
    stamped = hmb.cold(f"{command} --out stamped.pdf", hmb.database(*making))
    ours, _ = bench.compare(f"{kind} scoresheets", stamped, "plain", lambda: hmb.python("-c", PLAIN_RENDER), 0.5)
    bench.judge(f"{kind} scoresheets, peak MB:", ours.megabytes, most=400)
    pages, plain_pages = (len(PdfReader(hmb.folder / f"{name}.pdf").pages) for name in ("stamped", "plain"))
    bench.judge(f"{pages} pages; more or fewer in the plain render:", abs(pages - plain_pages), most=0)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--team", help="print only this team's games")
    kinds = {"played": FINISHED_SEASON, "unplayed": (SEASON,)}
    comparisons = {kind: partial(scoresheets, kind, making) for kind, making in kinds.items()}
    harness.main(__doc__, comparisons, repeats=1, parser=parser)
