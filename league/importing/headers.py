"""Finding the header row, and judging each column by its header and by what it holds."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from operator import attrgetter

from league.errors import FileError
from league.importing.cells import column_letters, is_blank, key, quoted, tidy
from league.importing.grid import Grid
from league.importing.layout import Layout

_HEADER_ROWS = 300  # filled rows in which the header is looked for: a pasted page starts with its menus
_SAMPLE_ROWS = 40
_WHOLE_SEASON = ("overall", "total", "totals", "all", "season")  # above the W and L that count

Rows = list[tuple[int, list[str]]]  # with their numbers


class Header:
    """One of a grid's first rows, taken as its header."""

    def __init__(self, grid: Grid, layout: Layout, top: Rows, position: int) -> None:
        self.grid, self.layout, self.position = grid, layout, position
        self.row, self.cells = top[position]
        self.above = top[position - 1][1] if position else []
        self.named, self.site = layout.named(self.cells)
        self.places: dict[str, list[int]] = {}  # each field's columns
        self.guessed: dict[str, int] = {}  # those known by their cells alone
        self.remarks: list[str] = []  # what was not as the headers say
        if self.named:
            self._below = [cells for _, cells in top[position + 1 :][:_SAMPLE_ROWS] if cells != self.cells]
            self._place_named()
        if self.places:
            self._place_unheaded()

    @property
    def merit(self) -> tuple[bool, bool, int]:
        """A title such as "Teams", or a row of headings above the header, may name a field too."""
        suffices, named = self.layout.suffices(self.places), len(self.places) - len(self.guessed)
        return suffices, suffices and named > 1 and self.guessed.keys().isdisjoint(self.layout.needs[0]), named

    def body(self) -> Iterator[tuple[int, list[str]]]:
        """The filled rows under it, with their numbers."""
        return islice(self.grid.filled(), self.position + 1, None)

    def label(self, index: int) -> str:
        """A column as a message names it: by its header, with its letter where that is not enough."""
        text = tidy(self.cells[index]) if index < len(self.cells) else ""
        letters = column_letters(index)
        if not text or not text.isprintable():
            return letters
        return text[:40] if self.cells.count(self.cells[index]) == 1 else f"{text} ({letters})"

    def samples(self, index: int) -> list[str]:
        """A column's first cells, without blanks or, unless all rows are so, headings that have a row to themselves."""
        rows = [cells for cells in self._below if sum(map(bool, cells)) > 1] or self._below
        return [text for cells in rows if index < len(cells) and not is_blank(text := self.grid.clean(cells[index]))]

    def _holds(self, index: int, test: Callable[[str], object], if_empty: bool) -> bool:
        samples = self.samples(index)
        return 2 * sum(bool(test(text)) for text in samples) >= len(samples) if samples else if_empty

    def _place_named(self) -> None:
        columns = self.layout.columns
        found: dict[str, list[tuple[int, int]]] = {}
        for index, fields in self.named.items():
            fitting = [(field, rank) for field, rank in fields if self._holds(index, columns[field].fits, True)]
            for field, rank in fitting[:1]:
                found.setdefault(field, []).append((rank, index))
        for field, ranked in found.items():
            best = [index for rank, index in ranked if rank == min(ranked)[0] or columns[field].several]
            self.places[field] = best if columns[field].several else self._of_the_whole_season(best)
        used = {index for indexes in self.places.values() for index in indexes}
        for index, ((field, _), *_) in self.named.items():
            if index not in used and field not in self.places:
                example, meaning = quoted(self.samples(index)[0]), columns[field].meaning
                self.remarks.append(f"column {self.label(index)} holds {example}, so it is not {meaning}")

    def _of_the_whole_season(self, twins: list[int]) -> list[int]:
        """Of columns with one header under different headings, such as W under Overall and under Home, just one."""
        # A heading that spans columns is in the first of them.
        headings = {index: tidy(next(filter(None, reversed(self.above[: index + 1])), "")) for index in twins}
        if len(set(headings.values())) == 1:
            return twins
        kept = next((index for index in twins if key(headings[index]) in _WHOLE_SEASON), twins[0])
        self.remarks.append(f"{self.label(kept)} is read, and not the other columns of that name")
        return [kept]

    def _place_unheaded(self) -> None:
        for field, column in self.layout.columns.items():
            for index in range(len(self.cells)) if column.unheaded else ():
                is_open = field not in self.places and index not in (*self.named, *self.guessed.values())
                if is_open and self._holds(index, re.compile(column.unheaded).search, False):
                    self.places[field], self.guessed[field] = [index], index
                    self.remarks.append(f"column {self.label(index)} is taken for {column.meaning}, by what it holds")


def find_headers(file_name: str, grids: Sequence[Grid], layout: Layout) -> list[Header]:
    """The header to read by, followed by those of any other tabs with the same kind of table."""
    likeliest, failures = [], []
    for grid in grids:
        try:
            if top := list(islice(grid.filled(), _HEADER_ROWS + _SAMPLE_ROWS)):
                likeliest.append(max(_candidates(grid, layout, top), key=attrgetter("merit")))
        except FileError as failure:
            failures.append(failure)  # it may only be the wrong separator
    likeliest.sort(key=attrgetter("merit"), reverse=True)
    headers = [header for header in likeliest if layout.suffices(header.places)]
    if not headers and not failures and (plain_list := _list_of_names(likeliest, layout)):
        return [plain_list]
    if not headers:
        raise failures[0] if failures else _no_header(file_name, layout, likeliest)
    tabs = [header for header in headers if header.grid.tab]
    return sorted(tabs, key=lambda one: [key(one.grid.tab or "") != title for title in layout.tabs]) or headers[:1]


def _list_of_names(likeliest: Sequence[Header], layout: Layout) -> Header | None:
    """Supply the header of a file that is one column of names, if names are all that the layout needs."""
    tops = [list(islice(header.grid.filled(), _HEADER_ROWS)) for header in likeliest]
    is_one_column = not any(any(map(tidy, cells[1:])) for top in tops for _, cells in top)
    if not (tops and len(tops[0]) > 1 and is_one_column and layout.suffices(["name"])):
        return None
    header = Header(likeliest[0].grid, layout, [(0, ["name"]), *tops[0]], 0)
    header.position = -1  # before the first row
    header.remarks.append("there is no header, so every row is taken for a name")
    return header if header.places else None


def _candidates(grid: Grid, layout: Layout, top: Rows) -> Iterator[Header]:
    for position in range(min(len(top), _HEADER_ROWS)):
        yield (header := Header(grid, layout, top, position))
        if header.merit[1]:
            return


def _no_header(file_name: str, layout: Layout, likeliest: Sequence[Header]) -> FileError:
    if not likeliest:
        return FileError(f"{file_name} is empty; fill it in and save it again.")
    nearest, needed = likeliest[0], layout.needs[0]
    if nearest.named:
        missing = " or ".join(field for field in needed if field not in nearest.places)
        where = f"row {nearest.row}" + (f" ({nearest.remarks[0]})" if nearest.remarks and not nearest.guessed else "")
        return FileError(f"{file_name} has no {missing} column in its header, {where}; add or rename one.")
    start = quoted(", ".join(filter(None, map(tidy, nearest.cells))))
    advice = f"add a row on top that names the columns, with at least {' and '.join(needed)}"
    return FileError(f"{file_name} has no header row (row {nearest.row} is {start}); {advice}.")
