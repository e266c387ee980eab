"""Read the tables in a web page. Some sites also offer such a page as an .xls file."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from league.edition import IS_WEB_EDITION
from league.errors import FileError
from league.importing.grid import Grid
from league.isolation import allow_more_time

_WIDEST = 256
_UNSEEN_TAGS = ["script", "style"]
_SECONDS_PER_CELL = 0.000_006  # about three times what one takes to read


# A table as its rows, and a row as the text and the attributes of each cell.
_Table = Iterable[Iterable[tuple[str, Mapping[str, str | None]]]]


class _Cell(NamedTuple):
    text: str
    columns: int
    last_row: int


def page_grids(file_name: str, text: str) -> list[Grid]:
    """Return one grid for all the tables of each width, since a page may have a table for each conference or day."""
    innermost_tables = _tables_by_tinyhtml5 if IS_WEB_EDITION else _tables_by_selectolax
    allow_more_time(text.lower().count("<td") * _SECONDS_PER_CELL)
    by_width: dict[int, list[list[str]]] = defaultdict(list)
    for table in innermost_tables(re.sub("(?i)<br", " <br", text)):
        rows, width = _read_table(table)
        if rows:
            by_width[width] += rows
    if not by_width:
        raise FileError(f"{file_name} is a web page or XML with no table in it; copy the table itself into a file.")
    return [Grid(rows.__iter__) for rows in by_width.values()]


def _tables_by_selectolax(html: str) -> Iterator[_Table]:
    from selectolax.lexbor import LexborHTMLParser

    page = LexborHTMLParser(html)
    page.strip_tags(_UNSEEN_TAGS)
    for table in page.css("table:not(:has(table))"):
        yield (
            ((cell.text(), cell.attributes) for cell in row.iter() if cell.tag in ("td", "th"))
            for row in table.css("tr")
        )


def _tables_by_tinyhtml5(html: str) -> Iterator[_Table]:
    """Parse in pure Python, which is far slower, because selectolax does not run in a browser."""
    import tinyhtml5

    # tinyhtml5 would move a template's rows into its table. As a style, the template stays hidden.
    page = tinyhtml5.parse(re.sub(r"(?i)<(/?)template(?=[\s>])", r"<\1style", html), namespace_html_elements=False)
    # A comment's tag is a function, and a tag inside a drawing begins with its namespace.
    unseen = [one for one in page.iter() if callable(one.tag) or one.tag.rpartition("}")[2] in _UNSEEN_TAGS]
    for element in unseen:
        element.text = None
    for table in page.iter("table"):
        if table.find(".//table") is None:
            yield (
                (("".join(cell.itertext()), cell.attrib) for cell in row if cell.tag in ("td", "th"))
                for row in table.iter("tr")
            )


def _read_table(table: _Table) -> tuple[list[list[str]], int]:
    """Return the rows and their width. A merged cell is repeated in each of its rows, in its first column only."""
    rows: list[list[str]] = []
    width = 0
    from_above: dict[int, _Cell] = {}  # by column, the cells that reach down into the next row
    for number, row in enumerate(table):
        cells, column = dict(from_above), 0
        for text, attributes in row:
            while column in cells:
                column += cells[column].columns
            if column < _WIDEST:
                across, down = _span(attributes.get("colspan")), _span(attributes.get("rowspan"))
                cells[column] = _Cell(text, across, last_row=number + down - 1)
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
