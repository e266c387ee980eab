"""Read the rows under a file's header, skipping titles, totals, notes and repeated headers. Every reader uses this."""

import datetime
import marshal
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Any, TypeVar

from league import limits
from league.importing.cells import CellError, quote_cell, tidy
from league.importing.delimited import SEPARATORS
from league.importing.grid import NO_VALUE, too_many_rows
from league.importing.headers import find_headers
from league.importing.layout import FieldsByColumn, Layout
from league.importing.reading import ColumnRead, Reading
from league.importing.source import grids_of
from league.isolation import allow_more_time
from league.uploads import Upload

T = TypeVar("T")

_ROWS_AT_A_TIME = 1_000
_SECONDS_PER_ROW = 0.000_25  # about three times what the slowest kinds of row take to read
_RULE = re.compile(r"[-=_*–—:+|~% ]+|```\w*")
_UNIT = re.compile(r"\([^()]{1,12}\)")  # a row such as "(pts)" under the header
_TOTAL = re.compile(r"(?:(?:grand |league )?totals?|league average):?", re.I)
_NOTE = re.compile(
    r"#+ |// |\* |©|(?:sources?|notes?|total):|(?:exported|generated|printed|provided by|(?:last )?updated)\b", re.I
)


@dataclass(eq=False, slots=True)
class Row:
    """Holds one row of a table, and reads its cells by field."""

    table: "Table"
    number: int
    cells: dict[int, str]  # by column index, for the columns that were recognized
    raw: list[str]  # all its cells, as they are in the file
    only_text: str | None  # the row's text, if it has only one, as a heading does
    date: datetime.date | None = None  # a game's date and stage are set later, since they depend on the other rows
    stage: str | None = None

    @property
    def is_faulty(self) -> bool:
        return self.number in self.table.faulty_rows

    def texts(self, field: str) -> dict[int, str]:
        """Return a field's cells that are not empty, by column index."""
        return {index: text for index in self.table.field_columns.get(field, ()) if (text := self.cells[index])}

    def text(self, field: str) -> str:
        """Return a field's first cell that is not empty, or ""."""
        for index in self.table.field_columns.get(field, ()):
            if text := self.cells[index]:
                return text
        return ""

    def value(self, field: str, parse: Callable[[str], T]) -> T | None:
        """Parse a field. Return None if it is empty, or if it is invalid, which is recorded as a fault."""
        try:
            return parse(text) if (text := self.text(field)) else None
        except CellError as error:
            self.fault(min(self.texts(field)), str(error))
            return None

    def values(self, parsers: Mapping[str, Callable[[str], Any]]) -> dict[str, Any]:
        return {field: self.value(field, parse) for field, parse in parsers.items()}

    def fault(self, column: str | int, problem: str) -> None:
        """Record a fault in a field, or in a column given by its index."""
        place = self.table.field_columns.get(column, [column])[0] if isinstance(column, str) else column
        self.table.reading.fault(self.number, place if isinstance(place, str) else self.table.label(place), problem)
        self.table.faulty_rows.add(self.number)


class Table:
    """Holds the table in one file. A reader makes a record from each of `rows`, and passes the records to `finish`.

    Each record must have its row's number in a field called `row`.
    """

    def __init__(self, upload: Upload, kind: str, may_be_long: bool = False) -> None:
        """Read the file's rows. `may_be_long` allows more rows, for a list of games."""
        self.reading: Reading[Any] = Reading(upload.name)
        header, *others = find_headers(upload.name, grids_of(upload, self.reading.notices), Layout(kind))
        self.header, self.field_columns = header, dict(header.field_columns)
        self.label = header.label
        self._clean = lru_cache(16_384)(header.grid.clean)  # most cells repeat: it saves a sixth of a long file's time
        self.title = next(filter(None, map(self._clean, header.above)), "")
        self.faulty_rows: set[int] = set()
        self.reading.site = header.site.name if header.site else ""
        for remark in filter(None, [*header.remarks, header.site and header.site.assumes]):
            self.reading.guess(remark)
        self.reading.skip("title", max(header.position, 0))
        self.reading.skip("on another sheet", sum(1 for other in others for _ in other.body()))
        self._body = self._read_body(may_be_long)
        last = self._body[-1][0] if self._body else header.row  # empty rows at the end are not counted
        self.reading.skip("empty", last - header.position - 1 - len(self._body))
        self.dates = {date for _, date, _ in self._body if "date" in self.field_columns}

    def _read_body(self, may_be_long: bool) -> list[tuple[int, str, bytes]]:
        """Return each row's number, date and cells. The cells are packed to save memory, since many rows go unused."""
        date_at = self.field_columns.get("date", [0])[0]
        body: list[tuple[int, str, bytes]] = []
        unread, most = self.header.body(), limits.FILE_ROWS if may_be_long else limits.SHORT_FILE_ROWS
        while batch := list(islice(unread, _ROWS_AT_A_TIME)):
            body += [(number, self._clean(_cell(raw, date_at)), marshal.dumps(raw)) for number, raw in batch]
            if len(body) > most:
                raise too_many_rows(self.reading.file, most)
            allow_more_time(len(batch) * _SECONDS_PER_ROW)
        return body

    def rows(self, is_in_season: Mapping[str, bool] = {}) -> Iterator[Row]:
        """Yield the rows, skipping those whose date is outside the season, and the headings that follow those.

        Rows are read lazily, so that a long file full of faults is refused early.
        """
        is_wanted = True
        for number, date, packed in self._body:
            is_wanted = is_in_season.get(date, is_wanted)
            if not is_wanted and (date in is_in_season or self._row(number, marshal.loads(packed)).only_text):
                self.reading.skip("of other seasons")
                continue
            row = self._row(number, marshal.loads(packed))
            header_fields = self._as_header(row)
            if reason := self._why_skipped(row, header_fields):
                self.reading.skip(reason)
            elif shape_fault := self._shape_fault(row, header_fields):
                row.fault(*shape_fault)
            else:
                yield row

    def finish(self, records: Iterable[Any]) -> Reading[Any]:
        """Return the finished reading, with the records whose rows have no fault."""
        reading, header = self.reading, self.header
        records = list(records)  # the records may be lazy, and making them can record more faults
        reading.faults.sort()
        reading.rows = [record for record in records if record.row not in self.faulty_rows]
        meanings = {
            one: header.layout.columns[field].meaning for field, own in self.field_columns.items() for one in own
        }
        first = self._known_cells(reading.rows[0].row) if reading.rows else {}
        for index, cell in enumerate(header.cells):
            if cell.strip() or index in meanings:
                example = first.get(index) or "".join(header.samples(index)[:1])
                reading.columns.append(ColumnRead(self.label(index), meanings.get(index), quote_cell(example)[1:-1]))
        return reading

    def _known_cells(self, number: int) -> dict[int, str]:
        return next(self._row(number, marshal.loads(packed)).cells for own, _, packed in self._body if own == number)

    def _row(self, number: int, raw: list[str]) -> Row:
        cells = {at: self._clean(raw[at]) if at < len(raw) else "" for own in self.field_columns.values() for at in own}
        first, *others = {*map(str.strip, raw)} - {""}
        return Row(table=self, number=number, cells=cells, raw=raw, only_text=None if others else self._clean(first))

    def _why_skipped(self, row: Row, header_fields: dict[int, str]) -> str | None:
        header, raw = self.header, row.raw
        filled = [*filter(None, map(self._clean, raw))]
        if raw == header.cells or (raw == header.above and not row.only_text):
            return "repeated header"
        if header_fields and header_fields == _fields(header.fields_by_column):
            if not header.guessed:
                return "repeated header"
            row.only_text = row.cells[min(header.guessed.values())] or "-"  # such as "Western Conference, W, L"
        if all(map(_RULE.fullmatch, filled)):
            return "divider"
        if _TOTAL.fullmatch(filled[0]) and not any(map(str.isalpha, "".join(filled[1:]))):
            return "total"
        return "note" if (len(filled) == 1 and _NOTE.match(filled[0])) or all(map(_UNIT.fullmatch, filled)) else None

    def _shape_fault(self, row: Row, header_fields: dict[int, str]) -> tuple[int, str] | None:
        """Return the column and the problem if the row does not fit the header, or else None."""
        header, raw = self.header, row.raw
        width = len(header.cells)
        if (
            header_fields
            and header_fields != _fields(header.fields_by_column)
            and header.layout.has_required_fields(header_fields.values())
        ):
            return min(
                header.fields_by_column
            ), f"this header's columns differ from those in row {header.row}; use one order"
        if header.grid.tab is None and any(map(tidy, raw[width:])):
            return width, "the row has more cells than the header; put quotes around text with a comma"
        if len(raw) == 1 and 1 < len(self.field_columns) <= 1 + _count_separators(raw[0]):
            return 0, "the whole row is in one cell; separate its cells as in the header"
        if NO_VALUE in row.cells.values():
            index = next(index for index, text in row.cells.items() if text == NO_VALUE)
            return index, "this formula was saved without its value; open the file in a spreadsheet and save it again"
        for field, own in self.field_columns.items():
            if own[1:] and not header.layout.columns[field].several and len({*row.texts(field).values()}) > 1:
                one, other, *_ = map(quote_cell, sorted({*row.texts(field).values()}))
                return own[0], f"two columns with this header hold {one} and {other}; remove one"
        return None

    def _as_header(self, row: Row) -> dict[int, str]:
        """Return the fields that a row would name as a header.

        A row with a number in it names none, since it may be a game between teams called "Home" and "Away".
        """
        has_number = any(text[:1].isdigit() for text in row.cells.values())
        return {} if has_number else _fields(self.header.layout.match_header(row.raw)[0])


def _cell(raw: list[str], index: int) -> str:
    return raw[index] if index < len(raw) else ""


def _count_separators(text: str) -> int:
    """Count the most common separator in a text. One with a space after it is ignored, since that is prose."""
    return max(text.count(mark) - text.count(mark + " ") for mark in SEPARATORS)


def _fields(named: FieldsByColumn) -> dict[int, str]:
    return {index: fields[0][0] for index, fields in named.items()}
