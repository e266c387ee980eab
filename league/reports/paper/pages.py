"""Everything that can be printed. Each function writes `out`, whole or not at all, as PDF or as HTML."""

from pathlib import Path

from league.competition.situation import Situation
from league.errors import OptionError
from league.reports.paper.bracket import bracket_pages
from league.reports.paper.frame import heading_of
from league.reports.paper.output import Printed, names_in, print_template
from league.reports.paper.pdf import require_pdf
from league.reports.paper.sizes import sheet_of
from league.reports.paper.standings import standings_blocks
from league.reports.paper.tables import fits
from league.reports.views.document import Document, Table

__all__ = ["Printed", "print_bracket", "print_document", "print_standings", "require_pdf"]

_COMFORTABLE_SIZE = 7.0  # a table that would need smaller type turns the page on its side


def print_standings(now: Situation, out: Path, paper: str) -> Printed:
    heading = heading_of(now, "Standings")
    return print_template("document.html", heading, sheet_of(paper), out, names_in(now), blocks=standings_blocks(now))


def print_bracket(now: Situation, out: Path, paper: str) -> Printed:
    sheet = sheet_of(paper).landscape
    pages = bracket_pages(now, sheet)
    if not pages:
        raise OptionError(f"{now.competition.name} has no bracket, since its table decides it; print its standings.")
    return print_template("bracket.html", heading_of(now, "Bracket"), sheet, out, names_in(now), pages=pages)


def print_document(now: Situation, document: Document, out: Path, paper: str) -> Printed:
    """Any tables and notes about a competition."""
    sheet = sheet_of(paper)
    if not all(fits(one, sheet.inner_width, _COMFORTABLE_SIZE) for one in document.blocks if isinstance(one, Table)):
        sheet = sheet.landscape
    what = document.title.removeprefix(f"{now.competition.name}: ")
    heading = heading_of(now, what[:1].upper() + what[1:])
    lede = [part for part in document.subtitle.split(" · ") if part not in (heading.about, heading.date)]
    context = {"blocks": document.blocks, "lede": " · ".join(lede)}
    return print_template("document.html", heading, sheet, out, names_in(now), **context)
