"""Write tables in a fixed-width font. Tables with the same columns are fitted together, so that they line up."""

from collections.abc import Sequence
from typing import NamedTuple

from league.reports.views.document import Cell, Header, Table
from league.reports.writers.text_style import TextStyle, pad, shorten, width_of, with_mark

_LONG_NAME = 30  # a longer name is cut before any column is dropped
_USUAL_WIDTH = 80  # a table that squeezes aims at this where the room is not known
_SHORTEST_NAME = 12  # no name is cut shorter than this, however narrow the terminal


class Fit(NamedTuple):
    """Holds the columns that a table shows, and their widths."""

    widths: dict[int, int]  # of the columns that are kept, by index
    short: frozenset[int] = frozenset()  # the columns whose cells take their short forms
    gap: int = 2

    @property
    def total(self) -> int:
        return sum(self.widths.values()) + self.gap * (len(self.widths) - 1)


def fit_tables(tables: Sequence[Table], room: int | None) -> Fit:
    """Choose columns and widths that fit `room`.

    To save room, in order: drop the years of dates, drop optional columns, replace names with codes, narrow the gaps,
    and cut the ends of words. A table with a column that squeezes narrows the gaps and shortens that column first.
    """
    columns = tables[0].columns
    fit = _measure(tables, frozenset())
    squeezed = frozenset(index for index, column in enumerate(columns) if column.squeezes)
    if squeezed and fit.total > (room or _USUAL_WIDTH):
        fit = fit._replace(gap=1)
    if room is None or fit.total <= room:
        return fit
    optional = frozenset(index for index, column in enumerate(columns) if column.optional)
    for short in (optional | squeezed, frozenset(range(len(columns)))):
        fit = _measure(tables, short)._replace(gap=fit.gap)
        if fit.total > room:
            fit = fit._replace(widths={index: min(width, _LONG_NAME) for index, width in fit.widths.items() if width})
        for dropped in _drop_order(columns):
            if fit.total > room:
                fit = fit._replace(widths={index: width for index, width in fit.widths.items() if index not in dropped})
        if fit.total <= room:
            return fit
    fit = fit._replace(gap=1)
    while fit.total > room and max(fit.widths.values()) > _SHORTEST_NAME:
        fit.widths[max(fit.widths, key=fit.widths.__getitem__)] -= 1
    return fit


def table_lines(table: Table, style: TextStyle, fit: Fit) -> list[str]:
    """Return a table's lines. If it is still too wide, continue it below, repeating the first column in each part."""
    first, *others = fit.widths
    parts = [fit._replace(widths={first: fit.widths[first]})]
    for index in others:
        if style.width and parts[-1].total + fit.gap + fit.widths[index] > style.width:
            parts.append(fit._replace(widths={first: fit.widths[first]}))
        parts[-1].widths[index] = fit.widths[index]
    return [line for part in parts for line in ("", *_lines(table, style, part))][1:]


def _lines(table: Table, style: TextStyle, fit: Fit) -> list[str]:
    def line(cells: list[Cell]) -> str:
        texts = []
        for index, width in fit.widths.items():
            cell = cells[index]
            text = shorten(_text(cell, index in fit.short), width)
            texts.append(pad(text, width, table.columns[index].numeric, style.emphasis(cell.strong, cell.followed)))
        return (" " * fit.gap).join(texts).rstrip()

    lines = [line([Cell(column.heading) for column in table.columns]), "─" * fit.total]
    for row in table.rows:
        lines += [line(row.cells), "╌" * fit.total] if row.rule_below else [line(row.cells)]
    return lines


def _text(cell: Cell, short: bool) -> str:
    return with_mark((short and cell.short) or cell.text, cell.followed)


def _measure(tables: Sequence[Table], short: frozenset[int]) -> Fit:
    widths = {}
    for index, column in enumerate(tables[0].columns):
        texts = {_text(row.cells[index], index in short) for table in tables for row in table.rows}
        widths[index] = max(map(width_of, [column.heading, *texts]))
    return Fit(widths, short)


def _drop_order(columns: Sequence[Header]) -> list[set[int]]:
    """Return the optional columns in groups, in the order in which they are dropped.

    Those without a priority go first, one at a time from the right. The rest go by priority, lowest first.
    """
    optional = [(index, column.priority) for index, column in enumerate(columns) if column.optional]
    priorities = sorted({priority for _, priority in optional} - {0})
    singly = [{index} for index, priority in reversed(optional) if not priority]
    return singly + [
        {index for index, column_priority in optional if column_priority == priority} for priority in priorities
    ]
