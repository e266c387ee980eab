"""Print the week's kit: scoresheets, team cards, the charts and the standings, as one document."""

import io
from collections.abc import Sequence
from typing import Any, NamedTuple

from league.competition.situation import Situation
from league.reports.graphics.metrics import wrap_text
from league.reports.paper.assembly.forms import Form, FormCard
from league.reports.paper.assembly.stamping import stamp_form
from league.reports.paper.masthead import heading_of
from league.reports.paper.output import Printed, PrintOptions, names_in, print_template, printed_pdf
from league.reports.paper.pages import cards_form, charts_context, sheet_card, team_form_card
from league.reports.paper.pdf import Pdf, typesetting
from league.reports.paper.standings import standings_blocks
from league.reports.paper.tables import fits
from league.reports.paper.type_size import table_size
from league.reports.views.document import Block, Notes, Table
from league.reports.views.games.kit import kit_games, kit_teams, open_series_tables, why_no_games
from league.reports.views.games.team_cards import BENCH_ROWS
from league.reports.views.standings.standings_tables import standings_view

_TITLE = "Week's kit"
_LARGE_CARDS = 4  # on a page
_LARGE_TABLE_SIZE = 13  # a table that fits at this size also fits with its headings as large as its 12-point cells


class _FormPage(NamedTuple):
    """Holds one page of scoresheets or cards."""

    form: str
    cards: Sequence[FormCard | None]
    html: str = ""  # only for the ordinary kit in a browser


def print_kit(situation: Situation, teams: tuple[int, ...], options: PrintOptions, large: bool = False) -> Printed:
    """Print the kit for these teams, or for the whole league if there are none."""
    games = kit_games(situation, teams)
    sheets = [sheet_card(situation, game, roomy=True) for game in games]
    cards = [team_form_card(situation, situation.competition.entrants[team]) for team in kit_teams(games, teams)]
    printed = (_print_large if large else _print_ordinary)(situation, teams, sheets, cards, options)
    return printed if games else printed._replace(warnings=[why_no_games(situation, teams), *printed.warnings])


def _context(situation: Situation, pages: Sequence[_FormPage], large: bool) -> dict[str, Any]:
    """Return what both kits' templates need.

    An even number of pages comes before the charts, so that they begin on the front of a sheet printed on both sides.
    """
    even = len(pages) - len(pages) % 2
    return {"before": pages[:even], "after": pages[even:], **charts_context(situation.competition.rules, large)}


def _print_ordinary(
    situation: Situation, teams: tuple[int, ...], sheets: list[FormCard], cards: list[FormCard], options: PrintOptions
) -> Printed:
    forms = [
        (Form("roomy_scoresheet", heading_of(situation, "Scoresheet"), options), sheets),
        (cards_form(situation, cards, options), cards),
    ]
    pages = [
        _FormPage(form.name, page, form.filled_page(page) if options.kind == "html" else "")
        for form, filled in forms
        for page in form.in_pages(filled)
    ]
    standings = [*open_series_tables(situation, teams), *standings_blocks(situation)]
    context = _context(situation, pages, large=False)
    context |= {
        "standings": standings,
        "size": table_size(standings, options.size),
        "teams": situation.competition.entrants,
    }
    heading = heading_of(situation, _TITLE)
    if options.kind == "html":
        return print_template("kit.html", heading, options.size, options, name="kit", purpose="filled", **context)
    html = options.load_templates().render("kit.html", heading=heading, paper=options.size, **context)
    return printed_pdf(_stamp_into(html, forms), options, names_in(situation))


def _stamp_into(html: str, forms: Sequence[tuple[Form, list[FormCard]]]) -> Pdf:
    """Typeset the HTML, and put the forms' pages in place of the empty pages that it has for them."""
    from pypdf import PdfReader, PdfWriter

    with typesetting() as typesetter:
        laid_out = typesetter.pages_of(html)
        empty = iter([at for at, page in enumerate(laid_out) if any(name.startswith("form-") for name in page.anchors)])
        frame = Pdf(typesetter.write(laid_out), len(laid_out), typesetter.omissions)
    reader, writer = PdfReader(io.BytesIO(frame.content)), PdfWriter()
    pages = list(reader.pages)
    for form, cards in forms:
        if places := [next(empty) for _ in form.in_pages(cards)]:
            stamped = stamp_form(form, cards, [place + 1 for place in places], frame.pages)
            frame.omissions.add(stamped.omissions)
            for place, page in zip(places, PdfReader(io.BytesIO(stamped.content)).pages, strict=True):
                pages[place] = page
    for page in pages:
        writer.add_page(page)
    writer.add_metadata(reader.metadata or {})
    writer.write(out := io.BytesIO())
    return frame._replace(content=out.getvalue())


def _print_large(
    situation: Situation, teams: tuple[int, ...], sheets: list[FormCard], cards: list[FormCard], options: PrintOptions
) -> Printed:
    pages = [_FormPage("roomy_scoresheet", [sheet]) for sheet in sheets]
    pages += [_FormPage("cards", cards[at : at + _LARGE_CARDS]) for at in range(0, len(cards), _LARGE_CARDS)]
    blocks = [*open_series_tables(situation, teams), *standings_view(situation).blocks]
    context = _context(situation, pages, large=True)
    context |= {"bench_rows": BENCH_ROWS, "wrap_text": wrap_text}
    context["standings"] = _for_large_print(blocks, options.size.inner_width)
    heading = heading_of(situation, _TITLE)
    return print_template("large_kit.html", heading, options.size, options, names_in(situation), **context)


def _for_large_print(blocks: Sequence[Block], width: float) -> list[Block]:
    """Drop the least important columns until every table fits, and drop the notes that explain them."""
    tables = [block for block in blocks if isinstance(block, Table)]
    droppable = [column for table in tables for column in table.columns if column.priority or column.optional]
    dropped: set[str] = set()
    for priority in sorted({column.priority for column in droppable}):
        if not all(fits(table.without(dropped), width, _LARGE_TABLE_SIZE) for table in tables):
            dropped |= {column.key for column in droppable if column.priority == priority}
    return [
        block.without(dropped) if isinstance(block, Table) else block
        for block in blocks
        if not (isinstance(block, Notes) and block.explains in dropped)
    ]
