"""The tables of a web page, which is also what some sites hand out as an .xls file."""

import re
from collections import defaultdict

from selectolax.lexbor import LexborHTMLParser, LexborNode

from league.errors import FileError
from league.importing.grid import Grid

_WIDEST = 256


def page_grids(file_name: str, text: str) -> list[Grid]:
    """Tables of one width are taken together: a page has one for each conference, or for each day."""
    page = LexborHTMLParser(re.sub("(?i)<br", " <br", text))
    page.strip_tags(["script", "style"])
    by_width: dict[int, list[list[str]]] = defaultdict(list)
    for rows in filter(None, map(_rows, page.css("table:not(:has(table))"))):
        by_width[max(map(len, rows))] += rows
    if not by_width:
        raise FileError(f"{file_name} is a web page or XML with no table in it; copy the table itself into a file.")
    return [Grid(rows.__iter__) for rows in by_width.values()]


def _rows(table: LexborNode) -> list[list[str]]:
    """A cell that spans rows is in each of them, and one that spans columns in the first."""
    rows: list[dict[int, str]] = [{} for _ in table.css("tr")]
    for number, line in enumerate(table.css("tr")):
        free = (column for column in range(_WIDEST) if column not in rows[number])
        for cell, column in zip(line.css("td, th"), free, strict=False):
            for row in rows[number : number + _span(cell, "rowspan")]:
                row |= dict.fromkeys(range(column, column + _span(cell, "colspan")), "") | {column: cell.text()}
    return [[row.get(column, "") for column in range(max(row, default=-1) + 1)] for row in rows]


def _span(cell: LexborNode, way: str) -> int:
    size = (cell.attributes.get(way) or "")[:4]
    return min(int(size) or 1, _WIDEST) if size.isdecimal() else 1
