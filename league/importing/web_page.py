"""The tables of a web page, which is also what some sites hand out as an .xls file."""

from collections import defaultdict
from html.parser import HTMLParser

from league.errors import FileError
from league.importing.grid import Grid

_WIDEST = 256


def page_grids(file_name: str, text: str) -> list[Grid]:
    """Tables of one width are taken together: a page has one for each conference, or for each day."""
    parser = _Tables()
    try:
        parser.feed(text)
    except AssertionError:  # how the parser gives up on a malformed declaration
        parser.tables = []
    by_width: dict[int, list[list[str]]] = defaultdict(list)
    for rows in filter(None, parser.tables):
        by_width[max(map(len, rows))] += rows
    if not by_width:
        raise FileError(f"{file_name} is a web page or XML with no table in it; copy the table itself into a file.")
    return [Grid(rows.__iter__) for rows in by_width.values()]


class _Tables(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tables: list[list[list[str]]] = [[]]
        self._in_cell = False
        self._spans: dict[int, range] = {}  # by column, the rows that its last cell reaches down into

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        rows = self.tables[-1]
        if tag == "table":
            self.tables.append([])
            self._spans, self._in_cell = {}, False
        elif tag == "tr":
            rows.append([])
            self._in_cell = False
        elif tag in ("td", "th") and rows and len(row := rows[-1]) < _WIDEST:
            while len(rows) in self._spans.get(len(row), ()):
                row.append("".join(rows[self._spans[len(row)].start - 2][len(row) : len(row) + 1]))
            sizes = {name: min(int(size[:4]), _WIDEST) for name, size in attrs if size and size.isdecimal()}
            self._spans[len(row)] = range(len(rows) + 1, len(rows) + sizes.get("rowspan", 1))
            self._column, self._in_cell = len(row), True
            row += [""] * max(1, sizes.get("colspan", 1))
        elif tag == "br":
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        self._in_cell &= tag not in ("td", "th", "tr", "table")

    def handle_data(self, data: str) -> None:
        if self._in_cell and not self.cdata_elem:
            self.tables[-1][-1][self._column] += data
