"""The book of a competition, for the binder."""

from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import Any, TypeVar

from league.competition.situation import Situation
from league.progress import Progress, silent
from league.reports.graphics import ornaments
from league.reports.graphics.charts import line_drawing, reality_drawing
from league.reports.graphics.drawing import Drawing
from league.reports.paper.frame import MASTHEAD_HEIGHT, heading_of
from league.reports.paper.output import Printed, PrintOptions, names_in, print_template
from league.reports.paper.pages import bracket_pages
from league.reports.paper.pdf import TURN
from league.reports.paper.sizes import PaperSize
from league.reports.paper.standings import standings_blocks
from league.reports.paper.tables import fits
from league.reports.paper.type_size import table_size
from league.reports.paper.yearbook_progress import STEPS, reporting
from league.reports.views.document import Table
from league.reports.views.game_lists import games_table
from league.reports.views.game_pages import game_page
from league.reports.views.plots import LineChart, flow_chart
from league.reports.views.review import Review, deciding_games, review_of
from league.reports.views.team_pages import TeamPage, game_log
from league.reports.views.wording import round_text

T = TypeVar("T")

GUTTER = 14.0
_MOST_REPORTS = 9  # games of the deciding series that are told in full: the last
_NEXT_GAMES = 16
_NARROW_RACE = 8  # teams, at most, in a chart of half the width
_SHORT_LOG, _LOG_ROWS, _LOG_SIZE = 16, 30, 7.0
_REALITY_ROWS = 44  # on a page
_OTHER_PAGES = 10  # than brackets, games and teams; only for showing progress


def print_yearbook(situation: Situation, options: PrintOptions, progress: Progress = silent) -> Printed:
    sheet = options.size
    progress(0, STEPS)
    parts = _parts(situation, review_of(situation), sheet)
    pages = _OTHER_PAGES + len(parts["bracket"]) + len(parts["reports"]) + len(situation.competition.entrants)
    with TURN, reporting(progress, pages):
        printed = print_template(
            "yearbook.html", heading_of(situation, "Yearbook"), sheet, options, names_in(situation), **parts
        )
    progress(STEPS, STEPS)
    return printed


def _parts(situation: Situation, book: Review, sheet: PaperSize) -> dict[str, Any]:
    width = sheet.inner_width
    decider, games = deciding_games(situation)
    standings = standings_blocks(situation)
    narrow = [race for race in book.races if len(race.tracks) <= _NARROW_RACE and len(book.races) > 2]
    return {
        "book": book,
        "GUTTER": GUTTER,
        "cover": ornaments.cover(book, width, sheet.inner_height),
        "banner": ornaments.banner(book, width),
        "next_games": games_table(situation, situation.unplayed[:_NEXT_GAMES], "The next games"),
        "standings": standings,
        "standings_size": table_size(standings, sheet),
        "wide_races": [race for race in book.races if race not in narrow],
        "narrow_races": narrow,
        "bracket": bracket_pages(situation, sheet),
        "decider": decider,
        "decider_table": games_table(situation, games),
        "reports": [game_page(situation, game) for game in games[-_MOST_REPORTS:]],
        "reality_pages": _reality_pages(book, sheet),
        "certificate": ornaments.certificate(book, sheet.landscape.inner_width, sheet.landscape.inner_height),
        "figure_strip": ornaments.figure_strip,
        "line_drawing": line_drawing,
        "last_flows": partial(_last_flows, situation),
        "log_bands": partial(_log_bands, situation, width),
    }


def _reality_pages(book: Review, sheet: PaperSize) -> list[Drawing]:
    chart, room = book.reality_chart, sheet.inner_height - MASTHEAD_HEIGHT - 60
    pages = _even_parts(chart.rows, ceil(len(chart.rows) / _REALITY_ROWS))
    return [reality_drawing(chart, rows, sheet.inner_width, min(20, room / len(pages[0]))) for rows in pages]


def _last_flows(situation: Situation, page: TeamPage) -> list[LineChart]:
    """A team with few games has room on its page for how the last of them went."""
    room = 4 if len(page.games) <= _SHORT_LOG // 4 else 2 if len(page.games) <= _SHORT_LOG // 2 else 0
    flows = [(game, flow_chart(situation, game)) for game in page.games] if room else []
    return [flow._replace(title=round_text(situation, game)) for game, flow in flows if flow][-room:]


def _log_bands(situation: Situation, width: float, page: TeamPage) -> tuple[float, list[list[Table]]]:
    """A team's games as bands of tables side by side, with the width of one table."""
    if len(page.games) <= _SHORT_LOG:
        return width, [[game_log(situation, page)]] if page.games else []
    log = game_log(situation, page, brief=True)
    widths = {count: (width - GUTTER * (count - 1)) / count for count in (4, 3, 2)}
    count = next((count for count, room in widths.items() if fits(log, room, _LOG_SIZE)), 2)
    bands = _even_parts(log.rows, ceil(len(log.rows) / (count * _LOG_ROWS)))
    return widths[count], [[log._replace(rows=rows) for rows in _even_parts(band, count)] for band in bands]


def _even_parts(items: Sequence[T], count: int) -> list[list[T]]:
    size = ceil(len(items) / count) if items else 1
    return [list(items[start : start + size]) for start in range(0, len(items), size)]
