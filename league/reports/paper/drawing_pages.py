"""Documents whose every page is a drawing, framed like any other page."""

from collections.abc import Iterable, Iterator

from league.progress import Progress, silent
from league.reports.graphics.drawing import GREY, Drawing
from league.reports.graphics.metrics import ems
from league.reports.paper.frame import FOOTER_SIZE, MASTHEAD_HEIGHT, Heading, footer_text, masthead
from league.reports.paper.html import html_of
from league.reports.paper.output import Printed, PrintOptions, printed_as
from league.reports.paper.pdf import Pdf
from league.reports.paper.sizes import FOOT, MARGIN, PaperSize
from league.reports.paper.stamping import stamped


def body_size(sheet: PaperSize) -> tuple[float, float]:
    return sheet.inner_width, sheet.inner_height - MASTHEAD_HEIGHT


def print_drawn(
    bodies: Iterable[Drawing],
    count: int,
    heading: Heading,
    sheet: PaperSize,
    options: PrintOptions,
    names: Iterable[str] = (),
    progress: Progress = silent,
) -> Printed:
    """Print `count` drawings of `body_size`. Progress counts pages, and reaches the last when the file is made."""
    pages = _framed(bodies, count, heading, sheet, progress)

    def make_html() -> str:
        return html_of(
            "drawing_pages.html", {"title": heading.title, "sheet": sheet, "pages": pages}, self_contained=True
        )

    def make_pdf() -> Pdf:
        return stamped(pages, sheet, heading.title)

    printed = printed_as(options, make_html, make_pdf, names)
    progress(count, count)
    return printed


def _framed(
    bodies: Iterable[Drawing], count: int, heading: Heading, sheet: PaperSize, progress: Progress
) -> Iterator[Drawing]:
    head, foot = masthead(heading, sheet.inner_width), footer_text(heading, sheet.inner_width)
    baseline = sheet.height - FOOT + 18.3  # where base.css puts it
    for done, body in enumerate(bodies):
        progress(done, count)
        page = Drawing(*sheet)
        page.inset(MARGIN, MARGIN, head)
        page.inset(MARGIN, MARGIN + MASTHEAD_HEIGHT, body)
        page.text(MARGIN, baseline, foot, FOOTER_SIZE, color=GREY)
        # A word at a time, so that the type case need not set a new line for every page.
        words = ["Page", str(done + 1), "of", str(count)]
        for index, word in enumerate(words, 1):
            after = FOOTER_SIZE * sum(ems(f" {later}") for later in words[index:])
            page.text(sheet.width - MARGIN - after, baseline, word, FOOTER_SIZE, align="right", color=GREY)
        yield page
