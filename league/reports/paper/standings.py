"""Choose what the printed standings show: the same tables and notes as the screen, plus the cross-tables."""

from typing import NamedTuple

from league.competition.situation import Situation
from league.reports.views.document import Block, Notes, Table
from league.reports.views.selection import EVERYTHING, Selection
from league.reports.views.standings.cross_table import KEY, cross_tables
from league.reports.views.standings.standings_tables import standings_view


class Group(NamedTuple):
    """Holds a group's standings and its cross-table, which stay on one page."""

    standings: Table
    results: Table


def standings_blocks(situation: Situation, selection: Selection = EVERYTHING) -> list[Block | Group]:
    """Return the standings' blocks. Cross-tables are added only if no filter other than `until` is set."""
    blocks = standings_view(situation, selection).blocks
    crosses = cross_tables(situation)
    if not crosses or selection._replace(until=None) != EVERYTHING:
        return [*blocks]
    names = list(situation.standings.tables)
    groups = [
        Group(block, crosses[name]._replace(title="")) if name in crosses and isinstance(block, Table) else block
        for name, block in zip(names, blocks, strict=False)
    ]
    return [*groups, Notes("", [KEY]), *blocks[len(names) :]]
