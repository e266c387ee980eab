"""Tables in a fixed-width font. Those with the same columns are fitted together, so that they line up."""

from collections.abc import Sequence
from typing import NamedTuple

from league.reports.views.document import Cell, Header, Table
from league.reports.writers.text_style import TextStyle, pad, shortened, width_of, with_mark

_LONG_NAME = 30  # a longer one is cut before it may cost a column
_SHORTEST_NAME = 12  # that a narrow terminal may cut one to


class Fit(NamedTuple):
    widths: dict[int, int]  # of the columns that are kept, by index
    short: frozenset[int] = frozenset()  # the columns whose cells take their short forms
    gap: int = 2

    @property
    def total(self) -> int:
        return sum(self.widths.values()) + self.gap * (len(self.widths) - 1)


def fit_tables(tables: Sequence[Table], room: int | None) -> Fit:
    """What gives way, in order: dates' years, optional columns, names for codes, the gaps, the ends of words."""
    columns = tables[0].columns
    fit = _measured(tables, frozenset())
    if room is None or fit.total <= room:
        return fit
    optional = frozenset(index for index, column in enumerate(columns) if column.optional)
    for short in (optional, frozenset(range(len(columns)))):
        fit = _measured(tables, short)
        if fit.total > room:
            fit = fit._replace(widths={index: min(width, _LONG_NAME) for index, width in fit.widths.items() if width})
        for dropped in _in_order_of_going(columns):
            if fit.total > room:
                fit = fit._replace(widths={index: width for index, width in fit.widths.items() if index not in dropped})
        if fit.total <= room:
            return fit
    fit = fit._replace(gap=1)
    while fit.total > room and max(fit.widths.values()) > _SHORTEST_NAME:
        fit.widths[max(fit.widths, key=fit.widths.__getitem__)] -= 1
    return fit


def table_lines(table: Table, style: TextStyle, fit: Fit) -> list[str]:
    """One that is too wide even so goes on below, each part with the first column again."""
    first, *others = fit.widths
    parts = [fit._replace(widths={first: fit.widths[first]})]
    for index in others:
        if style.width and parts[-1].total + fit.gap + fit.widths[index] > style.width:
            parts.append(fit._replace(widths={first: fit.widths[first]}))
        parts[-1].widths[index] = fit.widths[index]
    return [line for part in parts for line in ("", *_lines(table, style, part))][1:]


def _lines(table: Table, style: TextStyle, fit: Fit) -> list[str]:
    def line(cells: list[Cell]) -> str:
        return (
            (" " * fit.gap)
            .join(
                pad(
                    shortened(_text(cells[index], index in fit.short), width),
                    width,
                    table.columns[index].numeric,
                    style.stress(cells[index].strong, cells[index].followed),
                )
                for index, width in fit.widths.items()
            )
            .rstrip()
        )

    lines = [line([Cell(column.heading) for column in table.columns]), "─" * fit.total]
    for row in table.rows:
        lines += [line(row.cells), "╌" * fit.total] if row.rule_below else [line(row.cells)]
    return lines


def _text(cell: Cell, short: bool) -> str:
    return with_mark((short and cell.short) or cell.text, cell.followed)


def _measured(tables: Sequence[Table], short: frozenset[int]) -> Fit:
    widths = {}
    for index, column in enumerate(tables[0].columns):
        texts = {_text(row.cells[index], index in short) for table in tables for row in table.rows}
        widths[index] = max(map(width_of, [column.heading, *texts]))
    return Fit(widths, short)


def _in_order_of_going(columns: Sequence[Header]) -> list[set[int]]:
    optional = [(index, column.worth) for index, column in enumerate(columns) if column.optional]
    worths = sorted({worth for _, worth in optional} - {0})
    singly = [{index} for index, worth in reversed(optional) if not worth]
    return singly + [{index for index, own in optional if own == worth} for worth in worths]
