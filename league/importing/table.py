"""The one reader behind every file: the rows under the header, without the clutter around them."""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Any, NamedTuple, TypeVar

from league import limits
from league.importing.cells import CellError, quoted, tidy
from league.importing.delimited import SEPARATORS
from league.importing.grid import NO_VALUE, too_many_rows
from league.importing.headers import find_headers
from league.importing.layout import layout_of
from league.importing.reading import ColumnRead, Reading
from league.importing.source import grids_of
from league.uploads import Upload

T = TypeVar("T")

_RULE = re.compile(r"[-=_*–—:+|~% ]+|```\w*")
_UNIT = re.compile(r"\([^()]{1,12}\)")  # a row such as "(pts)" under the header
_TOTAL = re.compile(r"(?:(?:grand |league )?totals?|league average):?", re.I)
_NOTE = re.compile(
    r"#+ |// |\* |©|(?:sources?|notes?|total):|(?:exported|generated|printed|provided by|(?:last )?updated)\b", re.I
)


class Row(NamedTuple):
    number: int
    cells: dict[int, str]  # by column, and only those that the layout knows
    lone: str | None  # its text, if the row holds just one, as a heading does


class Table:
    """A file's rows. A reader makes a record of each, with the row's number as `row`, and hands them to `finish`."""

    def __init__(self, upload: Upload, kind: str) -> None:
        self.reading: Reading[Any] = Reading(upload.name)
        self.header, *others = find_headers(upload.name, grids_of(upload, self.reading.notices), layout_of(kind))
        self.places = dict(self.header.places)
        self.rows: list[Row] = []
        self.title = ""  # the last text above the header
        self._label = cache(self.header.label)
        site = self.header.site
        self.reading.site = site.name if site else ""
        for remark in filter(None, [*self.header.remarks, site and site.assumes]):
            self.reading.guess(remark)
        self._load()
        for other in others:
            filled = (number for number, cells in enumerate(other.grid.rows(), 1) if any(map(tidy, cells)))
            self.reading.skip("on another sheet", sum(number > other.row for number in filled))

    def text(self, row: Row, field: str) -> str:
        """A field's text; empty where the file has no such column."""
        for index in self.places.get(field, ()):
            if text := row.cells[index]:
                return text
        return ""

    def value(self, row: Row, field: str, parse: Callable[[str], T]) -> T | None:
        """A field's value; None where it is empty, or wrong and now recorded as a fault."""
        try:
            return parse(text) if (text := self.text(row, field)) else None
        except CellError as error:
            self.fault(row, next(index for index in self.places[field] if row.cells[index]), str(error))
            return None

    def fault(self, row: Row, column: str | int, problem: str) -> None:
        """Record a fault in a field, or in a column given by its index."""
        place = self.places.get(column, [column])[0] if isinstance(column, str) else column
        self.reading.fault(row.number, place if isinstance(place, str) else self._label(place), problem)

    def finish(self, records: Iterable[Any]) -> Reading[Any]:
        """The reading, with those of the records whose row has no fault."""
        reading, header = self.reading, self.header
        reading.faults.sort()
        faulty = {fault.row for fault in reading.faults}
        reading.rows = [record for record in records if record.row not in faulty]
        meanings = {one: header.layout.columns[field].meaning for field, own in self.places.items() for one in own}
        first = next((row.cells for row in self.rows if reading.rows and row.number == reading.rows[0].row), {})
        for index, cell in enumerate(header.cells):
            if cell.strip() or index in meanings:
                example = first.get(index) or "".join(header.samples(index)[:1])
                reading.columns.append(ColumnRead(self._label(index), meanings.get(index), quoted(example)[1:-1]))
        return reading

    def _load(self) -> None:
        """Go through the grid once, keeping only the cells that will be needed."""
        header, reading = self.header, self.reading
        wanted = [index for columns in self.places.values() for index in columns]
        twins = [own for field, own in self.places.items() if own[1:] and not header.layout.columns[field].several]
        width = len(header.cells)
        needed = [self.places[field][0] for fields in header.layout.needs for field in fields if field in self.places]
        headed = next(index for index in (*needed, *wanted) if index not in header.guessed.values())
        remembered = lru_cache(maxsize=16_384)  # team names and dates repeat, so most cells have been seen before
        clean, may_be_clutter = remembered(header.grid.clean), remembered(lambda first: _clutter([first]))
        may_be_header = remembered(lambda text: text == header.cells[headed] or header.layout.fields_of(text[:80]))
        count = gap = 0
        for number, raw in enumerate(header.grid.rows(), 1):
            filled = list(filter(None, map(str.strip, raw)))
            first = "" if not filled else filled[0] if filled[0].isdecimal() else clean(filled[0])
            if not first and not any(map(clean, filled)):
                gap += 1  # counted when a filled row follows, as nobody sees the empty rows at the end
                continue
            reading.skip("empty", gap)
            gap = 0
            if number <= header.row:
                if number < header.row:
                    reading.skip("title")
                    self.title = first
                continue
            if (count := count + 1) > limits.FILE_ROWS:
                raise too_many_rows(reading.file)
            padded = raw + [""] * (width - len(raw))
            cells = {index: clean(padded[index]) for index in wanted}
            row = Row(number, cells, first if filled.count(filled[0]) == len(filled) else None)
            if raw == header.cells or (raw == header.above and not row.lone):
                reading.skip("repeated header")
            elif may_be_header(cells[headed]) and self._took_header(row, raw):
                pass
            elif not first[:1].isdigit() and may_be_clutter(first) and (reason := _clutter([*map(clean, filled)])):
                reading.skip(reason)
            elif len(raw) > width and header.grid.tab is None and any(map(clean, raw[width:])):
                self.fault(row, width, "the row has more cells than the header; put quotes around text with a comma")
            elif len(raw) == 1 and self._is_unsplit(raw[0]):
                self.fault(row, 0, "the whole row is in one cell; separate its cells as in the header")
            elif NO_VALUE in cells.values():
                problem = "this formula was saved without its value; open the file in a spreadsheet and save it again"
                self.fault(row, next(index for index in cells if cells[index] == NO_VALUE), problem)
            elif twins and (own := next((own for own in twins if len(_texts(row, own)) > 1), None)):
                one, other, *_ = map(quoted, _texts(row, own))
                self.fault(row, own[0], f"two columns with this header hold {one} and {other}; remove one")
            else:
                self.rows.append(row)

    def _took_header(self, row: Row, raw: list[str]) -> bool:
        header = self.header
        named, _ = header.layout.named(raw)
        fields, own = ({index: one[index][0][0] for index in one} for one in (named, header.named))
        # Teams may be called "Home" and "Away", but then the rest of the row is not a header's.
        if any(text[:1].isdigit() for text in row.cells.values()):
            return False
        if fields == own and header.guessed:  # as "Western Conference, W, L"
            self.rows.append(row._replace(lone=row.cells[min(header.guessed.values())] or "-"))
        elif fields == own:
            self.reading.skip("repeated header")
        elif header.layout.suffices(fields.values()):
            problem = f"this header's columns differ from those in row {header.row}; keep one order throughout"
            self.fault(row, min(own), problem)
        else:
            return False
        return True

    def _is_unsplit(self, text: str) -> bool:
        columns = len(self.places)
        # Prose puts a space after its commas.
        return columns > 1 and any(text.count(mark) - text.count(mark + " ") >= columns - 1 for mark in SEPARATORS)


def _texts(row: Row, columns: list[int]) -> list[str]:
    return sorted({row.cells[index] for index in columns} - {""})


def _clutter(filled: list[str]) -> str | None:
    """Why a row with these texts is no part of the table, if it is not."""
    first = filled[0]
    if all(map(_RULE.fullmatch, filled)):
        return "divider"
    if _TOTAL.fullmatch(first) and not any(letter.isalpha() for text in filled[1:] for letter in text):
        return "total"
    if (len(filled) == 1 and _NOTE.match(first)) or all(map(_UNIT.fullmatch, filled)):
        return "note"
    return None
