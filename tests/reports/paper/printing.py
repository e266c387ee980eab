"""What the tests of printed pages share."""

from functools import cache

from league.reports.paper.output import PrintOptions
from tests.builders import played, season
from tests.reports.paper.pdf_checks import read_pdf

AWKWARD = ["=1+1", "<b>Bold</b>", "[red]Sox[/red]", "A|B", "../up", "Žalgiris", "Ολυμπιακός", "ЦСКА"]


def long_names(count, letter="m"):
    """From 60 to 80 letters, with no spaces, and told apart only by how they end."""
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
    """Print, check that the count of pages was truly reported with no warning, and read them back."""
    printed = print_to(tmp_path / "page.pdf", print_, *arguments, paper=paper)
    pages = read_pdf(tmp_path / "page.pdf")
    assert (printed.pages, printed.warnings) == (len(pages), [])
    return pages
