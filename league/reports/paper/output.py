"""What every printed report is asked for with, and what it comes back as."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from league.competition.situation import Situation
from league.errors import OptionError
from league.reports.paper.frame import Heading
from league.reports.paper.html import html_of
from league.reports.paper.pango import require_pdf
from league.reports.paper.pdf import Pdf, pdf_of
from league.reports.paper.sizes import PaperSize, paper_size

KINDS = ("pdf", "html")


@dataclass(frozen=True, kw_only=True)
class PrintOptions:
    paper: str = "letter"
    kind: str = "pdf"

    def __post_init__(self) -> None:
        paper_size(self.paper)
        if self.kind not in KINDS:
            raise OptionError(f"Pages cannot be printed as '{self.kind}'; choose {' or '.join(KINDS)}.", field="kind")

    @property
    def size(self) -> PaperSize:
        return paper_size(self.paper)


class Printed(NamedTuple):
    content: bytes
    pages: int | None  # None for HTML, which the browser divides into pages
    warnings: list[str]


def check_can_print(options: PrintOptions) -> None:
    """Refuse now what would be refused when the first page is made."""
    if options.kind != "html":
        require_pdf()


def names_in(situation: Situation) -> list[str]:
    return [situation.competition.name, *(entrant.name for entrant in situation.competition.entrants)]


def print_template(
    template: str, heading: Heading, sheet: PaperSize, options: PrintOptions, names: Iterable[str] = (), **context: Any
) -> Printed:
    """Print a template that extends base.html. A warning cites those of `names` that could not be drawn."""
    context |= {"heading": heading, "sheet": sheet}
    return printed_as(
        options,
        lambda: html_of(template, context, self_contained=True),
        lambda: pdf_of(html_of(template, context, self_contained=False)),
        names,
    )


def printed_as(
    options: PrintOptions, make_html: Callable[[], str], make_pdf: Callable[[], Pdf], names: Iterable[str]
) -> Printed:
    check_can_print(options)
    if options.kind == "html":
        return Printed(make_html().encode(), None, [])
    pdf = make_pdf()
    return Printed(pdf.content, pdf.pages, _glyph_warnings(pdf.missing, names))


def _glyph_warnings(missing: set[str], names: Iterable[str]) -> list[str]:
    spoiled = [name for name in dict.fromkeys(names) if missing.intersection(name)]
    if elsewhere := missing.difference(*spoiled):
        spoiled.append(" ".join(sorted(elsewhere)))
    return [
        f"No font on this machine can draw all of '{text}', so it is printed with boxes; "
        "install a font that has its letters, such as Noto, or change the name."
        for text in spoiled
    ]
