"""Every competition in a line, from the kept summaries."""

from collections.abc import Iterable

from league.reports.views.document import Cell, Column, Document, Notes, Row, Table, plain_row
from league.store.heads import Listed
from league.text import printable


def list_view(competitions: Iterable[Listed]) -> Document:
    columns = [Column("Name", False), Column("What", False), Column("Teams"), Column("Played"), Column("Status", False)]
    rows = [_row(one) for one in competitions]
    return Document("", "", [Table("", columns, rows) if rows else Notes("", ["No competitions yet."])])


def _row(listed: Listed) -> Row:
    if summary := listed.summary:
        return plain_row(Cell(listed.name, True), *(summary[key] for key in ("title", "teams", "played", "progress")))
    return plain_row(Cell(printable(listed.name), True), "", "", "", "Damaged")
