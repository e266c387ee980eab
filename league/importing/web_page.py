"""Read the tables in a web page. Some sites also offer such a page as an .xls file."""

import re
from collections import defaultdict
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from league.errors import FileError
from league.importing.grid import Grid
from league.isolation import allow_more_time

_WIDEST = 256
_SECONDS_PER_CELL = 0.000_006  # about three times what one takes to read


class _Cell(NamedTuple):
    text: str
    columns: int
    last_row: int


def page_grids(file_name: str, text: str) -> list[Grid]:
    """Return one grid for all the tables of each width, since a page may have a table for each conference or day."""
    page = LexborHTMLParser(re.sub("(?i)<br", " <br", text))
    page.strip_tags(["script", "style"])
    allow_more_time(text.lower().count("<td") * _SECONDS_PER_CELL)
    by_width: dict[int, list[list[str]]] = defaultdict(list)
    for table in page.css("table:not(:has(table))"):
        rows, width = _read_table(table)
        if rows:
            by_width[width] += rows
    if not by_width:
        raise FileError(f"{file_name} is a web page or XML with no table in it; copy the table itself into a file.")
    return [Grid(rows.__iter__) for rows in by_width.values()]


def _read_table(table: LexborNode) -> tuple[list[list[str]], int]:
    """Return the rows and their width. A merged cell is repeated in each of its rows, in its first column only."""
    rows: list[list[str]] = []
    width = 0
    from_above: dict[int, _Cell] = {}  # by column, the cells that reach down into the next row
    for number, row_node in enumerate(table.css("tr")):
        cells, column = dict(from_above), 0
        for node in row_node.iter():
            while column in cells:
                column += cells[column].columns
            if node.tag in ("td", "th") and column < _WIDEST:
                attributes = node.attributes
                across, down = _span(attributes.get("colspan")), _span(attributes.get("rowspan"))
                cells[column] = _Cell(node.text(), across, last_row=number + down - 1)
                width = max(width, column + across)
        texts = [""] * (max(cells, default=-1) + 1)
        for column, cell in cells.items():
            texts[column] = cell.text
        rows.append(texts)
        from_above = {column: cell for column, cell in cells.items() if cell.last_row > number}
    return rows, width


def _span(attribute: str | None) -> int:
    size = (attribute or "")[:4]
    return min(int(size) or 1, _WIDEST) if size.isdecimal() else 1
