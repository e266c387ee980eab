"""The one reader behind every file: the rows under the header, without the clutter around them."""

import datetime
import marshal
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Any, TypeVar

from league import limits
from league.importing.cells import CellError, quoted, tidy
from league.importing.delimited import SEPARATORS
from league.importing.grid import NO_VALUE, too_many_rows
from league.importing.headers import find_headers
from league.importing.layout import Layout, Named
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
    table: "Table"
    number: int
    cells: dict[int, str]  # by column, and only those that the layout knows
    raw: list[str]  # all its cells, as they are in the file
    lone: str | None  # its text, if the row holds just one, as a heading does
    date: datetime.date | None = None  # of a game, once the rows around it have settled them
    stage: str | None = None

    @property
    def is_faulty(self) -> bool:
        return self.number in self.table.faulty_rows

    def texts(self, field: str) -> dict[int, str]:
        """By column, those of a field's cells that hold anything."""
        return {index: text for index in self.table.places.get(field, ()) if (text := self.cells[index])}

    def text(self, field: str) -> str:
        for index in self.table.places.get(field, ()):
            if text := self.cells[index]:
                return text
        return ""

    def value(self, field: str, parse: Callable[[str], T]) -> T | None:
        """None where the field is empty, or wrong and now recorded as a fault."""
        try:
            return parse(text) if (text := self.text(field)) else None
        except CellError as error:
            self.fault(min(self.texts(field)), str(error))
            return None

    def values(self, parsers: Mapping[str, Callable[[str], Any]]) -> dict[str, Any]:
        return {field: self.value(field, parse) for field, parse in parsers.items()}

    def fault(self, column: str | int, problem: str) -> None:
        """Record a fault in a field, or in a column given by its index."""
        place = self.table.places.get(column, [column])[0] if isinstance(column, str) else column
        self.table.reading.fault(self.number, place if isinstance(place, str) else self.table.label(place), problem)
        self.table.faulty_rows.add(self.number)


class Table:
    """A reader makes a record of each of its `rows`, with the row's number as `row`, and hands them to `finish`."""

    def __init__(self, upload: Upload, kind: str, may_be_long: bool = False) -> None:
        """Read the file's rows. A file that `may_be_long`, as a list of games may, is allowed more of them."""
        self.reading: Reading[Any] = Reading(upload.name)
        header, *others = find_headers(upload.name, grids_of(upload, self.reading.notices), Layout(kind))
        self.header, self.places = header, dict(header.places)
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
        last = self._body[-1][0] if self._body else header.row  # nobody sees the empty rows after it
        self.reading.skip("empty", last - header.position - 1 - len(self._body))
        self.dates = {date for _, date, _ in self._body if "date" in self.places}

    def _read_body(self, may_be_long: bool) -> list[tuple[int, str, bytes]]:
        """Return each row's number, date and cells. Most of a long history is not wanted, so the cells stay packed."""
        date_at = self.places.get("date", [0])[0]
        body: list[tuple[int, str, bytes]] = []
        unread, most = self.header.body(), limits.FILE_ROWS if may_be_long else limits.SHORT_FILE_ROWS
        while batch := list(islice(unread, _ROWS_AT_A_TIME)):
            body += [(number, self._clean(_cell(raw, date_at)), marshal.dumps(raw)) for number, raw in batch]
            if len(body) > most:
                raise too_many_rows(self.reading.file, most)
            allow_more_time(len(batch) * _SECONDS_PER_ROW)
        return body

    def rows(self, is_in_season: Mapping[str, bool] = {}) -> Iterator[Row]:
        """Yield the rows, but for those whose date is known not to be in season. A heading goes with the rows above it.

        They come one at a time, so that a long file of nonsense is refused after its first faults.
        """
        is_wanted = True
        for number, date, packed in self._body:
            is_wanted = is_in_season.get(date, is_wanted)
            if not is_wanted and (date in is_in_season or self._row(number, marshal.loads(packed)).lone):
                self.reading.skip("of other seasons")
                continue
            row = self._row(number, marshal.loads(packed))
            header_fields = self._as_header(row)
            if reason := self._why_skipped(row, header_fields):
                self.reading.skip(reason)
            elif misshapen := self._misshapen(row, header_fields):
                row.fault(*misshapen)
            else:
                yield row

    def finish(self, records: Iterable[Any]) -> Reading[Any]:
        """The reading, with those of the records whose row has no fault."""
        reading, header = self.reading, self.header
        records = list(records)  # making them finds the last faults
        reading.faults.sort()
        reading.rows = [record for record in records if record.row not in self.faulty_rows]
        meanings = {one: header.layout.columns[field].meaning for field, own in self.places.items() for one in own}
        first = self._known_cells(reading.rows[0].row) if reading.rows else {}
        for index, cell in enumerate(header.cells):
            if cell.strip() or index in meanings:
                example = first.get(index) or "".join(header.samples(index)[:1])
                reading.columns.append(ColumnRead(self.label(index), meanings.get(index), quoted(example)[1:-1]))
        return reading

    def _known_cells(self, number: int) -> dict[int, str]:
        return next(self._row(number, marshal.loads(packed)).cells for own, _, packed in self._body if own == number)

    def _row(self, number: int, raw: list[str]) -> Row:
        cells = {at: self._clean(raw[at]) if at < len(raw) else "" for own in self.places.values() for at in own}
        first, *others = {*map(str.strip, raw)} - {""}
        return Row(table=self, number=number, cells=cells, raw=raw, lone=None if others else self._clean(first))

    def _why_skipped(self, row: Row, header_fields: dict[int, str]) -> str | None:
        header, raw = self.header, row.raw
        filled = [*filter(None, map(self._clean, raw))]
        if raw == header.cells or (raw == header.above and not row.lone):
            return "repeated header"
        if header_fields and header_fields == _fields(header.named):
            if not header.guessed:
                return "repeated header"
            row.lone = row.cells[min(header.guessed.values())] or "-"  # as "Western Conference, W, L"
        if all(map(_RULE.fullmatch, filled)):
            return "divider"
        if _TOTAL.fullmatch(filled[0]) and not any(map(str.isalpha, "".join(filled[1:]))):
            return "total"
        return "note" if (len(filled) == 1 and _NOTE.match(filled[0])) or all(map(_UNIT.fullmatch, filled)) else None

    def _misshapen(self, row: Row, header_fields: dict[int, str]) -> tuple[int, str] | None:
        """The column at fault, and why."""
        header, raw = self.header, row.raw
        width = len(header.cells)
        if header_fields and header_fields != _fields(header.named) and header.layout.suffices(header_fields.values()):
            return min(header.named), f"this header's columns differ from those in row {header.row}; keep one order"
        if header.grid.tab is None and any(map(tidy, raw[width:])):
            return width, "the row has more cells than the header; put quotes around text with a comma"
        # Prose puts a space after its commas.
        if len(raw) == 1 < len(self.places) <= 1 + max(raw[0].count(m) - raw[0].count(m + " ") for m in SEPARATORS):
            return 0, "the whole row is in one cell; separate its cells as in the header"
        if NO_VALUE in row.cells.values():
            index = next(index for index, text in row.cells.items() if text == NO_VALUE)
            return index, "this formula was saved without its value; open the file in a spreadsheet and save it again"
        for field, own in self.places.items():
            if own[1:] and not header.layout.columns[field].several and len({*row.texts(field).values()}) > 1:
                one, other, *_ = map(quoted, sorted({*row.texts(field).values()}))
                return own[0], f"two columns with this header hold {one} and {other}; remove one"
        return None

    def _as_header(self, row: Row) -> dict[int, str]:
        """The fields that it would name. Teams may be called "Home" and "Away", but a header has no numbers."""
        has_number = any(text[:1].isdigit() for text in row.cells.values())
        return {} if has_number else _fields(self.header.layout.named(row.raw)[0])


def _cell(raw: list[str], index: int) -> str:
    return raw[index] if index < len(raw) else ""


def _fields(named: Named) -> dict[int, str]:
    return {index: fields[0][0] for index, fields in named.items()}
