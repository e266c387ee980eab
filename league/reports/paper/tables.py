"""Fit a table to the page by choosing its font size and column widths, and by splitting it as a last resort."""

from collections.abc import Sequence
from typing import NamedTuple

from league.reports.graphics.metrics import ems
from league.reports.views.document import Table

LARGEST, SMALLEST = 9.5, 6.5
_HEADING_SCALE = 0.85  # as in base.css
_PADDING = 0.7  # ems; a cell's left and right padding together
_INDENT = 0.7  # extra padding where a column of words follows a column of figures
_CHIP = 1.15  # extra padding for a team's colors, as in base.css
_WRAP_AT = 16  # ems: longer names wrap rather than shrink the whole table
_WRAP_SOONER = 10  # ems: used instead if that avoids splitting the table
_MOST_REPEATED = 3  # each part of a split table repeats the leading columns, up to the one that names the row


class FittedTable(NamedTuple):
    table: Table
    size: float
    widths: list[float]  # in points
    classes: list[str]  # the CSS classes of each column's cells


def fit_table(
    table: Table, width: float, alike: Sequence[Table] = (), largest: float = LARGEST, chips: bool = False
) -> list[FittedTable]:
    """Fit a table to `width`, in several parts that each repeat the team if it is too wide.

    Its columns line up with those of the tables in `alike` that have the same layout. With `chips`, a table that
    lists teams leaves room for their colors.
    """
    natural = _natural_widths([table, *(other for other in alike if other.layout == table.layout)])
    chip_at = _column_of_teams(table) if chips else None
    if chip_at is not None:
        natural[chip_at] += _CHIP
    needed = _needed_widths(natural)
    narrower = _needed_widths(natural, _WRAP_SOONER)
    if sum(narrower) * SMALLEST <= width < sum(needed) * SMALLEST:
        needed = narrower
    parts = _split_columns(table, needed, width / SMALLEST)
    size = min(largest, *(width / sum(needed[index] for index in part) for part in parts))
    fitted = []
    for part in parts:
        piece = table.only(table.keys[index] for index in part)
        widths = _stretch_widths(piece, [needed[i] * size for i in part], [natural[i] * size for i in part], width)
        classes = [_class_of(piece, at) + " with-chip" * (index == chip_at) for at, index in enumerate(part)]
        fitted.append(FittedTable(piece, size, widths, classes))
    return fitted


def fits(table: Table, width: float, size: float) -> bool:
    """Tell whether the table fits `width` at this font size without being split."""
    return sum(_needed_widths(_natural_widths([table]))) * size <= width


def _column_of_teams(table: Table) -> int | None:
    """Return the index of the column of names, if the rows are teams."""
    names = [table.cell(row, "name") for row in table.rows] if "name" in table.keys else []
    return table.keys.index("name") if any(cell.team is not None and not cell.player for cell in names) else None


def _class_of(table: Table, index: int) -> str:
    if table.columns[index].numeric:
        return "figure real" if table.columns[index].key.startswith("real_") else "figure"
    return "words indented" if index and table.columns[index - 1].numeric else "words"


def _natural_widths(tables: Sequence[Table]) -> list[float]:
    """Return each column's width in ems if only the headings wrap."""
    widths = []
    for index, column in enumerate(tables[0].columns):
        cells = {(row.cells[index].text, row.cells[index].strong) for table in tables for row in table.rows}
        lines = [ems(line, strong) for text, strong in cells for line in text.split("\n")]
        words = [ems(word, True) * _HEADING_SCALE for word in column.heading.split()]
        indent = _INDENT if "indented" in _class_of(tables[0], index) else 0
        widths.append(max([0.5, *lines, *words]) + _PADDING + indent + 0.05)
    return widths


def _needed_widths(natural: Sequence[float], wrap_at: float = _WRAP_AT) -> list[float]:
    return [min(width, wrap_at) for width in natural]


def _split_columns(table: Table, needed: Sequence[float], room: float) -> list[list[int]]:
    """Return the column indexes of each part of the table. The parts are about equally wide."""
    if sum(needed) <= room:
        return [list(range(len(needed)))]
    repeated = 1 + next((index for index, column in enumerate(table.columns[:_MOST_REPEATED]) if not column.numeric), 0)
    rest, spare = sum(needed[repeated:]), room - sum(needed[:repeated]) - max(needed[repeated:])
    share = rest / (rest // max(spare, 1) + 1)
    parts: dict[int, list[int]] = {}
    for index in range(repeated, len(needed)):
        parts.setdefault(int(sum(needed[repeated:index]) / share), list(range(repeated))).append(index)
    return list(parts.values())


def _stretch_widths(table: Table, needed: list[float], natural: list[float], width: float) -> list[float]:
    """Widen the columns to fill `width`.

    Spare room goes first to text that would wrap. The rest is shared equally, except that a leading rank and columns
    without a heading get little.
    """
    wanted = sum(natural) - sum(needed)
    granted = min(1.0, (width - sum(needed)) / wanted) if wanted else 0
    widths = [least + granted * (most - least) for least, most in zip(needed, natural, strict=True)]
    shares = [float(bool(column.heading)) or 0.2 for column in table.columns]
    if table.columns[0].numeric:
        shares[0] = 0.01
    spare = (width - sum(widths)) / sum(shares)
    return [one + spare * share for one, share in zip(widths, shares, strict=True)]
