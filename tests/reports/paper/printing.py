"""Provide helpers for the tests of printed pages."""

from functools import cache

from league.reports.paper.output import PrintOptions
from tests.builders import played, season
from tests.reports.paper.pdf_checks import read_pdf

AWKWARD = ["=1+1", "<b>Bold</b>", "[red]Sox[/red]", "A|B", "../up", "Žalgiris", "Ολυμπιακός", "ЦСКА"]


def long_names(count, letter="m"):
    """Return names of 60 to 80 characters that have no spaces and differ only near the end."""
    return [f"Long{letter * (54 + number % 21)}{number:02d}" for number in range(count)]


def with_records(names):
    return [f"{name}:{72 - number % 64}" for number, name in enumerate(names)]


@cache
def whole_season():
    return played(season())


def print_to(path, print_, *arguments, paper="letter", **more):
    printed = print_(*arguments, PrintOptions(paper=paper, kind=path.suffix[1:]), **more)
    path.write_bytes(printed.content)
    return printed


def pages_of(tmp_path, print_, *arguments, paper="letter"):
    """Print a PDF, check that it reports the right page count and no warnings, and return its pages."""
    printed = print_to(tmp_path / "page.pdf", print_, *arguments, paper=paper)
    pages = read_pdf(tmp_path / "page.pdf")
    assert (printed.pages, printed.warnings) == (len(pages), [])
    return pages
