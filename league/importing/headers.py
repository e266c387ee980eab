"""Finding the header row and telling which column holds what."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from league.errors import FileError
from league.importing.cells import key, quoted, tidy
from league.importing.grid import HEADER_ROWS, Grid

_ASIDE = re.compile(r"\([^()%]*\)|\[[^\[\]%]*\]|\.\d$")  # "Date (ET)", and "PTS.1" for a second "PTS"
_LONGEST_HEADER = 60


class Layout:
    """The columns of one kind of file."""

    def __init__(
        self,
        aliases: Mapping[str, Iterable[str]],
        *,
        needs: Sequence[Sequence[str]],
        several: Iterable[str] = (),
        tabs: Sequence[str] = (),
    ) -> None:
        """`aliases` lists each field's headers, best first, and a header row has all the fields of one of `needs`.

        Fields in `several` keep every column that names them, and others only the best. `tabs` are the titles to
        prefer in a workbook.
        """
        self._fields = {key(name): (field, rank) for field in aliases for rank, name in enumerate(aliases[field])}
        self.needs = needs
        self.several = frozenset(several)
        self.tabs = tabs

    def field_of(self, header: str) -> tuple[str, int] | None:
        """The field that a header names, and how good a name it is."""
        if not header or len(header) > _LONGEST_HEADER:
            return None
        return self._fields.get(key(header)) or self._fields.get(key(_ASIDE.sub("", header)))

    def places(self, cells: Sequence[str]) -> dict[str, list[int]]:
        """The columns of each field, if these cells were the header."""
        found: dict[str, list[tuple[int, int]]] = {}
        for index, cell in enumerate(cells):
            if named := self.field_of(cell):
                found.setdefault(named[0], []).append((named[1], index))
        places = {}
        for field, columns in found.items():
            best = min(columns)[0]
            places[field] = [index for rank, index in columns if rank == best or field in self.several]
        return places

    def suffices(self, places: Mapping[str, object]) -> bool:
        """Whether these are the fields of a header row."""
        return any(all(field in places for field in fields) for fields in self.needs)


class Header(NamedTuple):
    """A header row, and the grid that has it."""

    grid: Grid
    row: int
    cells: list[str]
    places: dict[str, list[int]]

    def label(self, index: int) -> str:
        """A column as a fault names it: by its header, with its letter where that is not enough."""
        text = tidy(self.cells[index]) if index < len(self.cells) else ""
        letters, number = "", index + 1
        while number:
            number, digit = divmod(number - 1, 26)
            letters = chr(ord("A") + digit) + letters
        if not text or not text.isprintable():
            return letters
        return text if self.cells.count(self.cells[index]) == 1 else f"{text} ({letters})"


def find_headers(file_name: str, grids: Sequence[Grid], layout: Layout) -> list[Header]:
    """The header to read by, followed by those of any other tabs with the same kind of table."""
    likeliest: list[Header] = []
    failures: list[FileError] = []
    for grid in grids:
        try:
            if header := _likeliest_header(grid, layout):
                likeliest.append(header)
        except FileError as failure:
            if grid.title is not None:
                raise
            failures.append(failure)  # it may only be the wrong separator
    likeliest.sort(key=lambda header: -len(header.places))
    headers = [header for header in likeliest if layout.suffices(header.places)]
    if not headers:
        raise failures[0] if failures else _no_header(file_name, layout, likeliest)
    if headers[0].grid.title is None:
        return headers[:1]
    preferred = {title: rank for rank, title in enumerate(layout.tabs)}
    return sorted(headers, key=lambda header: preferred.get(key(header.grid.title or ""), len(preferred)))


def _likeliest_header(grid: Grid, layout: Layout) -> Header | None:
    """The row that names most fields: a title such as "Teams" may name one too."""
    filled = ((number, cells) for number, cells in enumerate(grid.rows(), 1) if "".join(cells).strip())
    best, best_merit = None, (False, -1)
    for number, cells in islice(filled, HEADER_ROWS):
        places = layout.places(cells)
        merit = (layout.suffices(places), len(places))
        if merit > best_merit:
            best, best_merit = Header(grid, number, cells, places), merit
        if merit[0] and len(places) > 1:
            break
    return best


def _no_header(file_name: str, layout: Layout, likeliest: Sequence[Header]) -> FileError:
    if not likeliest:
        return FileError(f"{file_name} is empty; fill it in and save it again.")
    nearest = likeliest[0]
    if nearest.places:
        missing = " or ".join(field for field in layout.needs[0] if field not in nearest.places)
        return FileError(f"{file_name} has no {missing} column in its header, row {nearest.row}; add or rename one.")
    start = quoted(", ".join(filter(None, map(tidy, nearest.cells))))
    return FileError(
        f"{file_name} has no header row (row {nearest.row} is {start}); "
        f"add a row on top that names the columns, with at least {' and '.join(layout.needs[0])}."
    )
