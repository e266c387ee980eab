"""Everything that can be printed. Each function gives the bytes of the kind of file that its options ask for."""

from collections.abc import Sequence
from math import ceil

from engine.matchup import Setup
from league.competition.facts import Game, Result
from league.competition.situation import Situation
from league.errors import OptionError
from league.progress import Progress, silent
from league.reports.graphics.bracket import bracket_drawings
from league.reports.graphics.drawing import Drawing
from league.reports.graphics.ornaments import GAME
from league.reports.paper.drawing_pages import body_size, print_drawn
from league.reports.paper.frame import MASTHEAD_HEIGHT, Heading, heading_of
from league.reports.paper.game_report import report_context
from league.reports.paper.output import Printed, PrintOptions, check_can_print, names_in, print_template
from league.reports.paper.schedule import schedule_pages
from league.reports.paper.scoresheet import GAMES_A_PAGE, blank_page, scoresheet_pages
from league.reports.paper.sizes import PaperSize
from league.reports.paper.standings import Group, standings_blocks
from league.reports.paper.tables import fits
from league.reports.paper.type_size import table_size
from league.reports.views import charts
from league.reports.views.document import Block, Document, Notes, Table
from league.reports.views.schedule import league_schedule, team_schedule
from league.reports.views.selection import ALL_DAYS, EVERYTHING, Selection, period_text

__all__ = [
    "PrintOptions",
    "Printed",
    "check_can_print",
    "print_blank",
    "print_bracket",
    "print_charts",
    "print_document",
    "print_game_report",
    "print_schedule",
    "print_scoresheets",
    "print_standings",
]

_COMFORTABLE_SIZE = 7.0  # a table that would need smaller type turns the page on its side
_CREDIT = "Game design © 2005 Soren Narnia"


def print_standings(situation: Situation, options: PrintOptions, selection: Selection = EVERYTHING) -> Printed:
    return _print_blocks(
        situation,
        heading_of(situation, f"Standings {period_text(selection._replace(until=None))}".strip()),
        standings_blocks(situation, selection),
        options.size,
        options,
    )


def bracket_pages(situation: Situation, sheet: PaperSize) -> list[Drawing]:
    """Drawings that each fill a landscape sheet below its masthead; none if the competition has no bracket."""
    return bracket_drawings(situation, sheet.landscape.inner_width, sheet.landscape.inner_height - MASTHEAD_HEIGHT)


def print_bracket(situation: Situation, options: PrintOptions) -> Printed:
    sheet = options.size.landscape
    pages = bracket_pages(situation, sheet)
    if not pages:
        raise OptionError(
            f"{situation.competition.name} has no bracket, since its table decides it; print its standings."
        )
    return print_template(
        "bracket.html", heading_of(situation, "Bracket"), sheet, options, names_in(situation), pages=pages
    )


def print_scoresheets(
    situation: Situation, games: Sequence[Game], options: PrintOptions, progress: Progress = silent
) -> Printed:
    """Four games a page, in the order given. Progress counts pages."""
    sheet, heading = options.size, heading_of(situation, "Scoresheets")
    if not games:
        return _print_blocks(situation, heading, [Notes("", ["No games to print."])], sheet, options)
    pages = scoresheet_pages(situation, games, *body_size(sheet))
    return print_drawn(pages, ceil(len(games) / GAMES_A_PAGE), heading, sheet, options, names_in(situation), progress)


def print_schedule(situation: Situation, team: int | None, options: PrintOptions, days: range = ALL_DAYS) -> Printed:
    """The games whose teams are known: all of them, or one team's."""
    sheet = options.size
    heading = heading_of(
        situation, "Schedule" if team is None else f"{situation.competition.entrants[team].name} schedule"
    )
    sections = league_schedule(situation) if team is None else team_schedule(situation, team)
    sections = [
        section._replace(entries=entries)
        for section in sections
        if (entries := [entry for entry in section.entries if situation.by_number[entry.number].day in days])
    ]
    if not sections:
        return _print_blocks(situation, heading, [Notes("", ["No games are set yet."])], sheet, options)
    pages = schedule_pages(sections, team is not None, *body_size(sheet))
    return print_drawn(pages, len(pages), heading, sheet, options, names_in(situation))


def print_charts(options: PrintOptions) -> Printed:
    heading = Heading(GAME, "Charts", GAME, f"{_CREDIT} · House rules by Michael Owens")
    return print_template("charts.html", heading, options.size, options, charts=charts)


def print_blank(options: PrintOptions) -> Printed:
    sheet = options.size
    return print_drawn([blank_page(*body_size(sheet))], 1, Heading("Scoresheet", "", GAME, _CREDIT), sheet, options)


def print_game_report(setup: Setup, subtitle: str, result: Result, options: PrintOptions) -> Printed:
    sheet, names = options.size, (setup.visitor.name, setup.home.name)
    heading = Heading("Game report", "", GAME, subtitle)
    return print_template("game_report.html", heading, sheet, options, names, **report_context(setup, result, sheet))


def print_document(situation: Situation, document: Document, options: PrintOptions) -> Printed:
    """Any tables and notes about a competition."""
    sheet = options.size
    if not all(fits(one, sheet.inner_width, _COMFORTABLE_SIZE) for one in document.blocks if isinstance(one, Table)):
        sheet = sheet.landscape
    what = document.title.removeprefix(f"{situation.competition.shown_title}: ")
    heading = heading_of(situation, what[:1].upper() + what[1:])
    lede = [part for part in document.subtitle.split(" · ") if part not in (heading.about, heading.date)]
    return _print_blocks(situation, heading, document.blocks, sheet, options, " · ".join(lede))


def _print_blocks(
    situation: Situation,
    heading: Heading,
    blocks: Sequence[Block | Group],
    sheet: PaperSize,
    options: PrintOptions,
    lede: str = "",
) -> Printed:
    context = {"blocks": blocks, "size": table_size(blocks, sheet), "lede": lede}
    return print_template("document.html", heading, sheet, options, names_in(situation), **context)
