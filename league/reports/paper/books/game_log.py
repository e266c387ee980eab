"""A team's many games in narrow columns. Each is one line with tabs, which is set many times faster than cells."""

from math import ceil
from typing import NamedTuple

from league.reports.graphics.metrics import ems
from league.reports.paper.sizes import GUTTER
from league.reports.views.document import Table

_LARGEST, _SMALLEST, _MOST_ROWS = 8.5, 6.2, 30
_USUAL_ROWS = 22  # a short season has fewer, wider columns
_SHORT_HEADINGS = {"opponent": "Opp.", "record": "W-L"}
_PADDING = 0.55  # ems


class LogLines(NamedTuple):
    """One game, or several in a row that went the same way, a line each."""

    text: str
    won: bool
    rule_below: bool


class GameLog(NamedTuple):
    heading: str
    bands: list[list[list[LogLines]]]  # each of columns side by side
    width: float  # of a column
    size: float
    tab: float  # ems from one stop to the next


def log_in_columns(log: Table, width: float) -> GameLog:
    """Tab stops are evenly spaced, so the widest of the table's columns, its result, goes last."""
    log = log.only(sorted(log.keys, key=lambda key: key == "result"))
    rows = [[cell.text for cell in row.cells] for row in log.rows]
    tab = max(ems(text, True) for row in rows for text in row[:-1]) + _PADDING
    needed = tab * (len(log.columns) - 1) + max(ems(row[-1], True) for row in rows) + _PADDING
    wanted = min(4, max(2, ceil(len(rows) / _USUAL_ROWS)))
    count = max(1, min(wanted, int((width + GUTTER) / (needed * _SMALLEST + GUTTER))))
    across = (width - GUTTER * (count - 1)) / count
    size = min(_LARGEST, across / needed)
    lines = [
        LogLines("\t".join(texts), won=any(cell.strong for cell in row.cells), rule_below=row.rule_below)
        for texts, row in zip(rows, log.rows, strict=True)
    ]
    length = ceil(len(lines) / count / ceil(len(lines) / (count * _MOST_ROWS)))
    columns = [_joined(lines[start : start + length]) for start in range(0, len(lines), length)]
    return GameLog(
        heading="\t".join(_SHORT_HEADINGS.get(column.key, column.heading) for column in log.columns),
        bands=[columns[start : start + count] for start in range(0, len(columns), count)],
        width=across,
        size=size,
        tab=tab + (across / size - needed) / len(log.columns),
    )


def _joined(games: list[LogLines]) -> list[LogLines]:
    runs = games[:1]
    for game in games[1:]:
        if game.won == runs[-1].won and not runs[-1].rule_below:
            runs[-1] = game._replace(text=f"{runs[-1].text}\n{game.text}")
        else:
            runs.append(game)
    return runs
