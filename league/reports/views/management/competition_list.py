"""List every competition, one to a row, from the stored summaries."""

from collections.abc import Callable, Iterable

from league.reports.views.columns import Column, always, make_table
from league.reports.views.document import Document, Notes
from league.store.heads import ListedCompetition
from league.text import printable


def list_view(competitions: Iterable[ListedCompetition]) -> Document:
    columns: list[Column[ListedCompetition]] = [
        Column("name", "Name", "Its name in commands", lambda row: printable(row.name), numeric=False, strong=always),
        Column("title", "What", "The kind of season or tournament", _from_summary("title"), numeric=False),
        Column("teams", "Teams", "The number of teams", _from_summary("teams")),
        Column("played", "Played", "Games played", _from_summary("played")),
        Column("progress", "Status", "How far it has progressed", _from_summary("progress", "Damaged"), numeric=False),
    ]
    table = make_table("", columns, competitions)
    return Document("", "", [table if table.rows else Notes("", ["No leagues yet."])])


def _from_summary(key: str, if_damaged: str = "") -> Callable[[ListedCompetition], object]:
    return lambda listed: listed.summary[key] if listed.summary else if_damaged
