"""Make a report's table, JSON and spreadsheet from a single list of its columns.

The terminal, the pages, the PDFs and the posts all draw the table.
"""

import datetime
from collections.abc import Callable, Iterable, Sequence
from enum import Flag, auto
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from league.reports.views.document import Cell, Header, Order, Row, Table, Worksheet

T = TypeVar("T")  # what one row is about, such as a team or a game


class Output(Flag):
    """Says which outputs include a column."""

    TABLE = auto()
    JSON = auto()
    SHEET = auto()


TABLE, JSON, SHEET = Output.TABLE, Output.JSON, Output.SHEET


def plain_text(value: object) -> str:
    return "" if value is None else str(value)


class Column(NamedTuple, Generic[T]):
    """Describes one fact about each row of a report. Only the first four fields are required."""

    key: str  # its name in code, templates, JSON and spreadsheets, so it must never change
    heading: str
    description: str  # the heading's tooltip
    value: Callable[[T], Any]  # returns a number, text, a date or None, or a Cell for text with a link
    format: Callable[[Any], str] = plain_text  # turns the value, even None, into the table's text
    outputs: Output = TABLE | JSON | SHEET

    # These fields apply to the table alone.
    shown: bool = True  # false if the column means nothing in this competition
    numeric: bool = True  # aligned to the right
    optional: bool = False  # true if it may be dropped when space is short
    # A priority above zero makes the column optional. The lowest is dropped first, and equal ones are dropped together.
    priority: int = 0
    squeezes: bool = False  # if true, the gaps are narrowed and its cells shortened before any column is dropped
    strong: Callable[[T], bool] | None = None  # returns true for the rows in which it is bold
    cell: Callable[[T], Cell] | None = None  # replaces `format` where the cell needs more than the value
    order: Order | None = None  # which rows a page puts first; by default the highest figure, or the alphabet for text
    sort_value: Callable[[T], float | str | None] | None = None  # what a page sorts by, where the text would mislead

    # These apply to the spreadsheet alone.
    sheet_heading: str = ""  # if empty, the key is used
    sheet_format: Callable[[Any], Any] | None = None  # rounds the value


def make_table(title: str, columns: Iterable[Column[T]], rows: Iterable[T]) -> Table:
    shown = [column for column in columns if column.shown and TABLE in column.outputs]
    return Table(title, list(map(_header, shown)), [Row([_cell(column, row) for column in shown]) for row in rows])


def make_json(columns: Iterable[Column[T]], rows: Iterable[T]) -> list[dict[str, Any]]:
    included = [column for column in columns if JSON in column.outputs]
    return [{column.key: _json_value(column, row) for column in included} for row in rows]


def make_sheet(title: str, columns: Iterable[Column[T]], rows: Iterable[T], order: str) -> Worksheet:
    """Return a worksheet.

    `order` lists the keys whose positions users' scripts rely on, separated by spaces. Other columns come after those.
    """
    included = move_to_front([column for column in columns if SHEET in column.outputs], *order.split())
    headers = [column.sheet_heading or column.key for column in included]
    return Worksheet(title, headers, [[_sheet_value(column, row) for column in included] for row in rows])


def pick(columns: Iterable[Column[T]], *keys: str) -> list[Column[T]]:
    """Return the columns with these keys, in this order."""
    by_key = {column.key: column for column in columns}
    return [by_key[key] for key in keys]


def omit(columns: Iterable[Column[T]], *keys: str) -> list[Column[T]]:
    """Return the columns without those that have these keys."""
    return [column for column in columns if column.key not in keys]


def move_to_front(columns: Sequence[Column[T]], *keys: str) -> list[Column[T]]:
    """Return the columns with these keys first, and then the others."""
    return pick(columns, *keys) + omit(columns, *keys)


def adjust(columns: Iterable[Column[T]], *keys: str, **fields: Any) -> list[Column[T]]:
    """Return the columns, with these fields replaced in those that have these keys."""
    return [column._replace(**fields) if column.key in keys else column for column in columns]


def read_from(columns: Iterable[Column[T]], part: Callable[[Any], T]) -> list[Column[Any]]:
    """Adapt columns to a different kind of row. `part` takes such a row and returns what the columns read.

    The new row type is `Any`, because mypy cannot infer a lambda's argument when the result is unpacked into a list.
    """

    def adapt(read: Callable[[T], Any] | None) -> Any:
        return read and (lambda row: read(part(row)))

    adapted: list[Column[Any]] = [
        one._replace(
            value=adapt(one.value), strong=adapt(one.strong), cell=adapt(one.cell), sort_value=adapt(one.sort_value)
        )
        for one in columns
    ]
    return adapted


def sorted_by(rows: Iterable[T], column: Column[T], ascending: bool) -> list[T]:
    """Sort rows by a column: words by the alphabet, and figures with the missing ones last."""
    if not column.numeric:
        return sorted(rows, key=lambda row: str(_plain_value(column, row)).casefold(), reverse=not ascending)
    sign = 1 if ascending else -1
    return sorted(rows, key=lambda row: (1, 0) if (value := column.value(row)) is None else (0, sign * value))


def always(_: object) -> bool:
    """Return true, for a column that is bold in every row."""
    return True


def _header(column: Column[T]) -> Header:
    is_optional = column.optional or column.priority > 0
    return Header(
        column.key,
        column.heading,
        column.description,
        column.numeric,
        is_optional,
        column.priority,
        column.squeezes,
        column.order,
    )


def _cell(column: Column[T], row: T) -> Cell:
    value = (column.cell or column.value)(row)
    cell = value if isinstance(value, Cell) else _text_cell(column.format(value))
    if column.sort_value:
        cell = cell._replace(sort_value=column.sort_value(row))
    return cell._replace(strong=True) if column.strong and column.strong(row) else cell


@lru_cache(maxsize=4096)
def _text_cell(text: str) -> Cell:
    """Return a cell of plain text. The same few figures fill most tables, so their cells are shared."""
    return Cell(text)


def _plain_value(column: Column[T], row: T) -> Any:
    value = column.value(row)
    return value.text or None if isinstance(value, Cell) else value


def _json_value(column: Column[T], row: T) -> Any:
    value = _plain_value(column, row)
    return value.isoformat() if isinstance(value, datetime.date) else value


def _sheet_value(column: Column[T], row: T) -> Any:
    value = _plain_value(column, row)
    return column.sheet_format(value) if column.sheet_format and value is not None else value
