"""Make the tables of the record books, for a season and for a dynasty."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from league.reports.views.columns import Column, adjust, make_table
from league.reports.views.document import Cell, Table
from league.reports.views.wording import more_text
from league.stats.player_statistics import Statistic

_EMPTY = Cell("")


class RecordRow(NamedTuple):
    """Holds one row of a record book."""

    title: str  # the record's name, which only the row of its best mark has
    mark: str
    team: Cell
    when: Cell
    player: Cell = _EMPTY
    season: Cell = _EMPTY  # only in a dynasty's record book
    more: int = 0  # how many tied marks the list has no room for


def high_title(statistic: Statistic) -> str:
    return f"Most {statistic.noun}"


def records_table(title: str, records: Iterable[RecordRow], when_heading: str = "When") -> Table:
    rows = list(_with_tie_counts(records))
    has_players, has_seasons = any(row.player.text for row in rows), any(row.season.text for row in rows)
    columns: list[Column[RecordRow]] = [
        Column("record", "Record", "The kind of record", lambda row: row.title, numeric=False),
        Column("mark", "Mark", "The figure that was reached", lambda row: row.mark),
        Column("player", "Player", "Who reached it", lambda row: row.player, shown=has_players, numeric=False),
        Column("team", "Team", "The team that reached it, or the player's team", lambda row: row.team, numeric=False),
        Column(
            "season",
            "Season",
            "The season in which it was reached",
            lambda row: row.season,
            shown=has_seasons,
            numeric=False,
        ),
        Column(
            "when",
            when_heading,
            "The game or games in which it was reached",
            lambda row: row.when,
            numeric=False,
            optional=has_seasons,
        ),
    ]
    holder = "player" if has_players else "team"
    return make_table(title, adjust(columns, "record", "mark", holder, strong=lambda row: bool(row.title)), rows)


def split_by_record(table: Table) -> list[Table]:
    """Split a table of records into one for each record, which has the record's name as its title."""
    parts: list[Table] = []
    for row in table.rows:
        if name := table.cell(row, "record").text:
            parts.append(Table(name, table.columns, []))
        parts[-1].rows.append(row)
    return [part.without(["record"]) for part in parts]


def _with_tie_counts(records: Iterable[RecordRow]) -> Iterator[RecordRow]:
    """Yield the rows. After a row whose ties were left out, add a row that counts them."""
    for row in records:
        yield row
        if row.more:
            tied, count = RecordRow("", row.mark, _EMPTY, _EMPTY), Cell(more_text(row.more))
            yield tied._replace(player=count) if row.player.text else tied._replace(team=count)
