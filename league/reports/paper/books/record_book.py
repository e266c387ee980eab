"""Print a dynasty's record book: choose its chapters, and divide each into parts to typeset."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from league.progress import Progress, silent
from league.reports.graphics import seasons_chart
from league.reports.graphics.drawing import Drawing
from league.reports.paper.assembly.binding import Part, print_bound
from league.reports.paper.masthead import GAME, Heading
from league.reports.paper.output import Printed, PrintOptions
from league.reports.paper.type_size import table_size
from league.reports.views.document import Block, Table
from league.reports.views.history import all_time_tables as tables
from league.reports.views.history.dynasty_franchise import franchise_lines, rivals_tables, seasons_table
from league.reports.views.history.history_honors import franchise_figures, most_titles, titles_table
from league.reports.views.history.history_records import careers_table, record_tables
from league.reports.views.history.history_wording import dynasty_subtitle, dynasty_title
from league.stats.all_time import AllTimeTotals, History
from league.text import count_of, join_all

_BANNERS, _MOST_IN_GRID, _MOST_ON_COVER = 6, 14, 2
_CAREERS, _FRANCHISE_CAREERS = 25, 10
_ROWS_ON_A_PAGE = 44  # tables that stand side by side cannot continue on the next page
_ROWS_AT_SIZE = {9.0: 24, 8.0: 30, 7.3: 34}  # by font size, the most rows that keep a franchise on one page


class _FranchisePage(NamedTuple):
    franchise: AllTimeTotals
    lines: list[str]
    figures: list[tuple[str, str]]
    chart: Drawing | None
    chart_key: str
    seasons: Table
    beside: list[Table]
    below: list[Table]
    size: float


def print_record_book(
    history: History, options: PrintOptions, franchise: AllTimeTotals | None = None, progress: Progress = silent
) -> Printed:
    """Print the whole book or, given a franchise, only that franchise's pages."""
    book = _RecordBook(history, options)
    names = [book.heading.name, *(one.name for one in (*history.franchises.values(), *history.owners.values()))]
    bind = partial(
        print_bound, "record_book/book.html", heading=book.heading, options=options, names=names, progress=progress
    )
    if franchise:
        return bind([Part(book.franchise(franchise))])
    by_name = sorted(history.franchises.values(), key=lambda one: one.name)
    titles, parts = {}, [Part(book.part("cover", _cover_credit(history)), numbered=False)]
    for name, title, (first, *rest) in [
        *book.chapters(),
        ("franchises", "The franchises", map(book.franchise, by_name)),
    ]:
        titles[name] = title
        parts += map(Part, [book.part("opening", name, title, first), *rest])
    entries = [(f"franchise-{one.number}", one.name) for one in by_name]
    return bind(parts, contents=partial(book.part, "contents", titles, entries))


def _cover_credit(history: History) -> tuple[str, str] | None:
    """Return a label and names for the cover: the franchises with the most titles, or else the latest champion."""
    titled = most_titles(history)
    best = [one.name for one in titled if one.titles == titled[0].titles]
    if 0 < len(best) <= _MOST_ON_COVER and titled[0].titles > 1:
        return f"{count_of(titled[0].titles, 'title')}{' each' * (len(best) > 1)}", join_all(best)
    return next((("Champion", one.champion.year.name) for one in reversed(history.seasons) if one.champion), None)


class _RecordBook:
    def __init__(self, history: History, options: PrintOptions) -> None:
        self.history, self.paper = history, options.size
        self.heading = Heading(
            name=dynasty_title(history), what="Record book", about=GAME, date=dynasty_subtitle(history)
        )
        self.part = options.load_templates().macros("record_book/chapters.html", heading=self.heading, paper=self.paper)

    def chapters(self) -> Iterator[tuple[str, str, Sequence[str]]]:
        """Yield each chapter's id, its title and the HTML of its parts."""
        history = self.history
        latest = [season.champion for season in history.seasons if season.champion][-_BANNERS:]
        champions, *notes = tables.champions_blocks(history)
        blocks = [champions._replace(title=""), *notes, *titles_table(history)]
        yield "champions", "Champions", [self.part("champions", "Champions", latest, blocks)]
        totals = [tables.all_time_table(history), *tables.owners_tables(history)]
        rivals = [*tables.playoffs_tables(history)]
        grid = tables.grid_blocks(history, _MOST_IN_GRID)
        if grid:  # a small league's tables share a page
            yield "all-time", "All-time standings", [self._tables("All-time standings", [*totals, *rivals, *grid])]
        else:
            yield (
                "all-time",
                "All-time standings",
                [self._tables("All-time standings", [one]) for one in (*totals, *rivals)],
            )
        records = record_tables(history)
        of_players = [one for one in records if one.is_about_players]
        for name, title, own, more in (
            ("records", "Records", [one for one in records if one not in of_players], []),
            ("players", "The players", of_players, careers_table(history, most=_CAREERS)),
        ):
            if own or more:
                yield name, title, [self.part("records", title, own, more)]

    def franchise(self, franchise: AllTimeTotals) -> str:
        seasons, rivals = seasons_table(self.history, franchise), rivals_tables(self.history, franchise)
        careers = careers_table(
            self.history, franchise.key, max(_FRANCHISE_CAREERS, *(len(one.rows) for one in rivals), 0)
        )
        fits = all(len(table.rows) <= _ROWS_ON_A_PAGE for table in rivals)
        brief = [one.without_optional() for one in careers]
        rows = len(seasons.rows) + max((len(table.rows) for table in (*rivals, *careers)), default=0)
        page = _FranchisePage(
            franchise=franchise,
            lines=franchise_lines(franchise)[1:],
            figures=franchise_figures(franchise),
            chart=seasons_chart.seasons_drawing(franchise, self.paper.inner_width, 96),
            chart_key=seasons_chart.KEY,
            seasons=seasons,
            beside=[*rivals, *brief] if fits else [],
            below=[] if fits else [*careers, *rivals],
            size=next((size for size, most in _ROWS_AT_SIZE.items() if rows <= most), 8.5),
        )
        return self.part("franchise", page)

    def _tables(self, title: str, blocks: Sequence[Block]) -> str:
        return self.part("tables", title, blocks, table_size(blocks, self.paper))
