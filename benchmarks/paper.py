"""Time a season's 308 pages of scoresheets against the last release: `python -m benchmarks.paper`."""

from functools import partial

from pypdf import PdfReader

from benchmarks import harness
from benchmarks.versions import FINISHED_SEASON, SEASON

COMMAND = "print scoresheets s --stage regular --out sheets.pdf"


def scoresheets(kind: str, setup_commands: tuple[str, ...], bench: harness.Bench) -> None:
    ours, _ = bench.compare_versions(
        f"{kind} scoresheets", lambda hmb: hmb.cold(COMMAND, hmb.database(*setup_commands))
    )
    bench.judge(f"{kind} scoresheets, peak MB:", ours.megabytes, most=400)
    pages, theirs = (len(PdfReader(hmb.folder / "sheets.pdf").pages) for hmb in (bench.ours, bench.theirs))
    bench.judge(f"{pages} pages; more or fewer than before:", abs(pages - theirs), most=0)


if __name__ == "__main__":
    kinds = {"played": FINISHED_SEASON, "unplayed": (SEASON,)}
    harness.main(
        __doc__, {kind: partial(scoresheets, kind, setup_commands) for kind, setup_commands in kinds.items()}, repeats=2
    )
