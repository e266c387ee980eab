"""The one reader behind every file: the rows under the header, without the clutter around them."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from league import limits
from league.importing.cells import CellError, quoted, tidy
from league.importing.delimited import SEPARATORS
from league.importing.grid import too_many_rows
from league.importing.headers import Header, Layout, find_headers
from league.importing.reading import Reading
from league.importing.source import open_grids
from league.uploads import Upload

T = TypeVar("T")

_RULE = re.compile(r"[-=_*–—:+|~% ]+|```\w*")
_UNIT = re.compile(r"\([^()]{1,12}\)")  # a row such as "(pts)" under the header
_TOTAL = re.compile(r"(?:(?:grand |league )?totals?|league average):?", re.I)
_NOTE = re.compile(
    r"#+ |// |\* |©|(?:sources?|notes?|total):|(?:exported|generated|printed|provided by|(?:last )?updated)\b", re.I
)


class Row(NamedTuple):
    """One row under the header."""

    number: int
    cells: dict[int, str]  # by column, and only those that the layout knows
    lone: str | None  # its text, if the row holds just one, as a divider does


class Table:
    """A file's rows. Faults and skipped rows are recorded in `reading`."""

    def __init__(self, header: Header, layout: Layout, reading: Reading[Any]) -> None:
        self.rows: list[Row] = []
        self.title = ""  # the last text above the header
        self.places = dict(header.places)
        self.reading = reading
        self._header = header
        self._layout = layout
        self._label = lru_cache(maxsize=None)(header.label)
        self._key_column = next(header.places[need[0]][0] for need in layout.needs if need[0] in header.places)

    def text(self, row: Row, field: str) -> str:
        """A field's text; empty where the file has no such column."""
        for index in self.places.get(field, ()):
            if text := row.cells[index]:
                return text
        return ""

    def value(self, row: Row, field: str, parse: Callable[[str], T]) -> T | None:
        """A field's value; None where it is empty, or wrong and now recorded as a fault."""
        for index in self.places.get(field, ()):
            if text := row.cells[index]:
                try:
                    return parse(text)
                except CellError as error:
                    self.fault(row, index, str(error))
                    break
        return None

    def fault(self, row: Row, column: str | int, problem: str) -> None:
        """Record a fault in a field, or in a column given by its index."""
        place = self.places.get(column, [column])[0] if isinstance(column, str) else column
        self.reading.fault(row.number, place if isinstance(place, str) else self._label(place), problem)

    def load(self, file_name: str) -> None:
        """Go through the grid once, keeping only the cells that will be needed."""
        header, reading = self._header, self.reading
        wanted = [index for columns in header.places.values() for index in columns]
        twins = [cols for field, cols in header.places.items() if len(cols) > 1 and field not in self._layout.several]
        width = len(header.cells)
        # Team names and dates repeat, so most cells have been seen before.
        clean = lru_cache(maxsize=4096)(header.grid.clean)
        names_field = lru_cache(maxsize=4096)(self._layout.field_of)
        may_be_clutter = lru_cache(maxsize=4096)(lambda first: _clutter([first]))
        count = gap = 0
        for number, raw in enumerate(header.grid.rows(), 1):
            texts = list(map(clean, raw))
            filled = list(filter(None, texts))
            if not filled:
                gap += 1  # counted when a filled row follows, as nobody sees the empty rows at the end
                continue
            if gap:
                reading.skip("empty", gap)
                gap = 0
            if number <= header.row:
                if number < header.row:
                    reading.skip("title")
                    self.title = filled[0]
                continue
            count += 1
            if count > limits.FILE_ROWS:
                raise too_many_rows(file_name)
            extra = len(texts) - width
            if extra < 0:
                texts += [""] * -extra
            cells = {index: texts[index] for index in wanted}
            row = Row(number, cells, filled[0] if filled.count(filled[0]) == len(filled) else None)
            if names_field(cells[self._key_column]) and self._repeats_header(row, raw):
                continue
            if may_be_clutter(filled[0]) and (reason := _clutter(filled)):
                reading.skip(reason)
            elif extra > 0 and header.grid.title is None and any(texts[width:]):
                self.fault(row, width, "the row has more cells than the header; put quotes around text with a comma")
            elif len(raw) == 1 and self._is_unsplit(raw[0]):
                self.fault(row, 0, "the whole row is in one cell; separate its cells as in the header")
            elif not twins or self._twins_agree(row, twins):
                self.rows.append(row)

    def _repeats_header(self, row: Row, raw: list[str]) -> bool:
        places = self._layout.places(raw)
        # Teams may be called "Home" and "Away", but then the rest of the row is not a header's.
        if not self._layout.suffices(places) or any(text[:1].isdigit() for text in row.cells.values()):
            return False
        if places == self._header.places:
            self.reading.skip("repeated header")
        else:
            problem = f"this header's columns differ from those in row {self._header.row}; keep one order throughout"
            self.fault(row, self._key_column, problem)
        return True

    def _is_unsplit(self, text: str) -> bool:
        columns = len(self._header.places)
        # Prose puts a space after its commas.
        return columns > 1 and any(text.count(mark) - text.count(mark + " ") >= columns - 1 for mark in SEPARATORS)

    def _twins_agree(self, row: Row, twins: list[list[int]]) -> bool:
        for columns in twins:
            texts = sorted({row.cells[index] for index in columns} - {""})
            if len(texts) > 1:
                problem = f"two columns with this header hold {quoted(texts[0])} and {quoted(texts[1])}; remove one"
                self.fault(row, columns[0], problem)
                return False
        return True


def read_table(upload: Upload, layout: Layout, reading: Reading[Any]) -> Table:
    """The table in a CSV, TSV or xlsx file."""
    with open_grids(upload, reading.notices) as grids:
        header, *others = find_headers(upload.name, grids, layout)
        table = Table(header, layout, reading)
        table.load(upload.name)
        for other in others:
            filled = (number for number, cells in enumerate(other.grid.rows(), 1) if any(map(tidy, cells)))
            reading.skip("on another sheet", sum(number > other.row for number in filled))
    return table


def _clutter(filled: list[str]) -> str | None:
    """Why a row with these texts is no part of the table, if it is not."""
    first = filled[0]
    if _RULE.fullmatch(first) and all(map(_RULE.fullmatch, filled)):
        return "divider"
    if _TOTAL.fullmatch(first) and not any(letter.isalpha() for text in filled[1:] for letter in text):
        return "total"
    if (len(filled) == 1 and _NOTE.match(first)) or (_UNIT.fullmatch(first) and all(map(_UNIT.fullmatch, filled[1:]))):
        return "note"
    return None
