"""This module makes the tables of the record books, for a season and for a dynasty."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from league.reports.views.columns import Column, changed, make_table
from league.reports.views.document import Cell, Table
from league.reports.views.wording import more_text
from league.stats.player_statistics import Statistic

_EMPTY = Cell("")


class RecordLine(NamedTuple):
    """This is one of the best marks of some kind."""

    title: str  # of the record; only its best mark has one
    mark: str
    team: Cell
    when: Cell
    player: Cell = _EMPTY
    season: Cell = _EMPTY  # in a dynasty
    more: int = 0  # equal marks that the list has no room for


def high_title(statistic: Statistic) -> str:
    return f"Most {statistic.noun}"


def records_table(title: str, lines: Iterable[RecordLine], when_heading: str = "When") -> Table:
    rows = list(_with_equals(lines))
    of_players, of_a_dynasty = any(line.player.text for line in rows), any(line.season.text for line in rows)
    columns: list[Column[RecordLine]] = [
        Column("record", "Record", "The kind of record", lambda line: line.title, numeric=False),
        Column("mark", "Mark", "The figure that was reached", lambda line: line.mark),
        Column("player", "Player", "Who reached it", lambda line: line.player, shown=of_players, numeric=False),
        Column("team", "Team", "The team", lambda line: line.team, numeric=False),
        Column("season", "Season", "The season", lambda line: line.season, shown=of_a_dynasty, numeric=False),
        Column(
            "when",
            when_heading,
            "The game or games in which it was reached",
            lambda line: line.when,
            numeric=False,
            optional=of_a_dynasty,
        ),
    ]
    holder = "player" if of_players else "team"
    return make_table(title, changed(columns, "record", "mark", holder, strong=lambda line: bool(line.title)), rows)


def by_record(table: Table) -> list[Table]:
    """Split a table of records into one for each record, which has the record's name as its title."""
    parts: list[Table] = []
    for row in table.rows:
        if name := table.cell(row, "record").text:
            parts.append(Table(name, table.columns, []))
        parts[-1].rows.append(row)
    return [part.without(["record"]) for part in parts]


def _with_equals(lines: Iterable[RecordLine]) -> Iterator[RecordLine]:
    """Yield the lines, and after any that has equals left out, a line that counts those."""
    for line in lines:
        yield line
        if line.more:
            equals, count = RecordLine("", line.mark, _EMPTY, _EMPTY), Cell(more_text(line.more))
            yield equals._replace(player=count) if line.player.text else equals._replace(team=count)
