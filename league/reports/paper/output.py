"""Writing a report to its file, as PDF or HTML, and saying what could not be drawn."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from league.competition.situation import Situation
from league.errors import OptionError
from league.files import whole_file
from league.reports.paper.frame import Heading
from league.reports.paper.markup import html_of
from league.reports.paper.pdf import Pdf, pdf_of
from league.reports.paper.sizes import PaperSize


class Printed(NamedTuple):
    pages: int | None  # None for HTML, which the browser divides into pages
    warnings: list[str]


def names_in(situation: Situation) -> list[str]:
    return [situation.competition.name, *(entrant.name for entrant in situation.competition.entrants)]


def print_template(
    template: str, heading: Heading, sheet: PaperSize, out: Path, names: Iterable[str] = (), **context: Any
) -> Printed:
    """Print a template that extends base.html. A warning cites those of `names` that could not be drawn."""
    context |= {"heading": heading, "sheet": sheet}
    return write(
        out,
        lambda: html_of(template, context, self_contained=True),
        lambda: pdf_of(html_of(template, context, self_contained=False)),
        names,
    )


def write(out: Path, make_html: Callable[[], str], make_pdf: Callable[[], Pdf], names: Iterable[str]) -> Printed:
    suffix = out.suffix.lower()
    if suffix not in (".pdf", ".html"):
        raise OptionError(f"Cannot print to {out}; give a file name that ends in .pdf or .html.")
    # The file is opened first, so that a place that cannot be written is refused before the long work.
    with whole_file(out) as scratch:
        if suffix == ".html":
            scratch.write_bytes(make_html().encode())
            return Printed(None, [])
        pdf = make_pdf()
        scratch.write_bytes(pdf.content)
        return Printed(pdf.pages, _glyph_warnings(pdf.missing, names))


def _glyph_warnings(missing: set[str], names: Iterable[str]) -> list[str]:
    spoiled = [name for name in dict.fromkeys(names) if missing.intersection(name)]
    if elsewhere := missing.difference(*spoiled):
        spoiled.append(" ".join(sorted(elsewhere)))
    return [
        f"No font on this machine can draw all of '{text}', so it is printed with boxes; "
        "install a font that has its letters, such as Noto, or change the name."
        for text in spoiled
    ]
