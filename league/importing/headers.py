"""Find a file's header row, and identify each column by its header and its contents."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from operator import attrgetter

from league.errors import FileError
from league.importing.cells import column_letters, comparison_key, is_blank, quote_cell, tidy
from league.importing.grid import Grid
from league.importing.layout import Layout

_HEADER_ROWS = 300  # how many filled rows to search for the header; a pasted page starts with its menus
_SAMPLE_ROWS = 40
_WHOLE_SEASON = ("overall", "total", "totals", "all", "season")  # headings above the W and L columns to use

Rows = list[tuple[int, list[str]]]  # with their numbers


class Header:
    """Reads one of a grid's first rows as if it were the header, and finds the columns of each field."""

    def __init__(self, grid: Grid, layout: Layout, top: Rows, position: int) -> None:
        self.grid, self.layout, self.position = grid, layout, position
        self.row, self.cells = top[position]
        self.above = top[position - 1][1] if position else []
        self.fields_by_column, self.site = layout.match_header(self.cells)
        self.field_columns: dict[str, list[int]] = {}  # the column indexes of each field
        self.guessed: dict[str, int] = {}  # the fields that were recognized only by their contents
        self.remarks: list[str] = []  # notes for the user on columns that were not read as their headers say
        if self.fields_by_column:
            self._below = [cells for _, cells in top[position + 1 :][:_SAMPLE_ROWS] if cells != self.cells]
            self._place_named()
        if self.field_columns:
            self._place_unheaded()

    @property
    def ranking(self) -> tuple[bool, bool, int]:
        """Rank this row as a header; higher is better. A title such as "Teams" may name a field too.

        The three parts are whether it has the required fields, whether it is clearly a header, and how many fields it
        names.
        """
        has_required = self.layout.has_required_fields(self.field_columns)
        named_count = len(self.field_columns) - len(self.guessed)
        is_clear = has_required and named_count > 1 and self.guessed.keys().isdisjoint(self.layout.needs[0])
        return has_required, is_clear, named_count

    def body(self) -> Iterator[tuple[int, list[str]]]:
        """Yield the filled rows under the header, with their numbers."""
        return islice(self.grid.filled(), self.position + 1, None)

    def label(self, index: int) -> str:
        """Return a column's name for a message: its header, with its letter if the header is missing or repeated."""
        text = tidy(self.cells[index]) if index < len(self.cells) else ""
        letters = column_letters(index)
        if not text or not text.isprintable():
            return letters
        return text[:40] if self.cells.count(self.cells[index]) == 1 else f"{text} ({letters})"

    def samples(self, index: int) -> list[str]:
        """Return a column's first cells that are not blank, skipping rows with one cell unless all are like that."""
        rows = [cells for cells in self._below if sum(map(bool, cells)) > 1] or self._below
        return [text for cells in rows if index < len(cells) and not is_blank(text := self.grid.clean(cells[index]))]

    def _most_cells_pass(self, index: int, test: Callable[[str], object], if_empty: bool) -> bool:
        """Check whether at least half of a column's samples pass the test."""
        samples = self.samples(index)
        return 2 * sum(bool(test(text)) for text in samples) >= len(samples) if samples else if_empty

    def _place_named(self) -> None:
        columns = self.layout.columns
        found: dict[str, list[tuple[int, int]]] = {}
        for index, fields in self.fields_by_column.items():
            fitting = [
                (field, rank) for field, rank in fields if self._most_cells_pass(index, columns[field].fits, True)
            ]
            for field, rank in fitting[:1]:
                found.setdefault(field, []).append((rank, index))
        for field, ranked in found.items():
            best = [index for rank, index in ranked if rank == min(ranked)[0] or columns[field].several]
            self.field_columns[field] = best if columns[field].several else self._prefer_whole_season(best)
        used = {index for indexes in self.field_columns.values() for index in indexes}
        for index, ((field, _), *_) in self.fields_by_column.items():
            if index not in used and field not in self.field_columns:
                example, meaning = quote_cell(self.samples(index)[0]), columns[field].meaning
                self.remarks.append(
                    f"column {self.label(index)} holds {example}, so it is not {meaning} and is ignored"
                )

    def _prefer_whole_season(self, duplicates: list[int]) -> list[int]:
        """Choose among columns with the same header under different headings, such as W under Overall and Home."""
        # A heading that spans columns is in the first of them.
        headings = {index: tidy(next(filter(None, reversed(self.above[: index + 1])), "")) for index in duplicates}
        if len(set(headings.values())) == 1:
            return duplicates
        kept = next((index for index in duplicates if comparison_key(headings[index]) in _WHOLE_SEASON), duplicates[0])
        self.remarks.append(f"{self.label(kept)} is used, and the other columns with that name are ignored")
        return [kept]

    def _place_unheaded(self) -> None:
        """Find the columns of fields that no header names, by the pattern of their contents."""
        for field, column in self.layout.columns.items():
            for index in range(len(self.cells)) if column.unheaded else ():
                is_open = field not in self.field_columns and index not in (
                    *self.fields_by_column,
                    *self.guessed.values(),
                )
                if is_open and self._most_cells_pass(index, re.compile(column.unheaded).search, False):
                    self.field_columns[field], self.guessed[field] = [index], index
                    self.remarks.append(
                        f"column {self.label(index)} is read as {column.meaning}, based on its contents"
                    )


def find_headers(file_name: str, grids: Sequence[Grid], layout: Layout) -> list[Header]:
    """Return the best header, followed by the headers of any other tabs that have the same kind of table."""
    likeliest, failures = [], []
    for grid in grids:
        try:
            if top := list(islice(grid.filled(), _HEADER_ROWS + _SAMPLE_ROWS)):
                likeliest.append(max(_candidates(grid, layout, top), key=attrgetter("ranking")))
        except FileError as failure:
            failures.append(failure)  # this grid may just have the wrong separator
    likeliest.sort(key=attrgetter("ranking"), reverse=True)
    headers = [header for header in likeliest if layout.has_required_fields(header.field_columns)]
    if not headers and not failures and (plain_list := _list_of_names(likeliest, layout)):
        return [plain_list]
    if not headers:
        raise failures[0] if failures else _no_header_error(file_name, layout, likeliest)
    tabs = [header for header in headers if header.grid.tab]
    return (
        sorted(tabs, key=lambda one: [comparison_key(one.grid.tab or "") != title for title in layout.tabs])
        or headers[:1]
    )


def _list_of_names(likeliest: Sequence[Header], layout: Layout) -> Header | None:
    """Supply the header of a file that is one column of names, if names are all that the layout needs."""
    tops = [list(islice(header.grid.filled(), _HEADER_ROWS)) for header in likeliest]
    is_one_column = not any(any(map(tidy, cells[1:])) for top in tops for _, cells in top)
    if not (tops and len(tops[0]) > 1 and is_one_column and layout.has_required_fields(["name"])):
        return None
    header = Header(likeliest[0].grid, layout, [(0, ["name"]), *tops[0]], 0)
    header.position = -1  # before the first row
    header.remarks.append("there is no header, so every row is read as a name")
    return header if header.field_columns else None


def _candidates(grid: Grid, layout: Layout, top: Rows) -> Iterator[Header]:
    """Yield each of the first rows as a possible header, stopping at the first that clearly is one."""
    for position in range(min(len(top), _HEADER_ROWS)):
        yield (header := Header(grid, layout, top, position))
        if header.ranking[1]:
            return


def _no_header_error(file_name: str, layout: Layout, likeliest: Sequence[Header]) -> FileError:
    if not likeliest:
        return FileError(f"{file_name} is empty; fill it in and save it again.")
    nearest, needed = likeliest[0], layout.needs[0]
    if nearest.fields_by_column:
        missing = " or ".join(field for field in needed if field not in nearest.field_columns)
        where = f"row {nearest.row}" + (f" ({nearest.remarks[0]})" if nearest.remarks and not nearest.guessed else "")
        return FileError(f"{file_name} has no {missing} column in its header, {where}; add or rename one.")
    start = quote_cell(", ".join(filter(None, map(tidy, nearest.cells))))
    advice = f"add a row on top that names the columns, with at least {' and '.join(needed)}"
    return FileError(f"{file_name} has no header row (row {nearest.row} is {start}); {advice}.")
