"""Lay out a team's long game log in narrow columns.

Each game is one line of text with tabs, which is typeset many times faster than table cells.
"""

from math import ceil
from typing import NamedTuple

from league.reports.graphics.metrics import ems
from league.reports.paper.sizes import GUTTER
from league.reports.views.document import Table

_LARGEST, _SMALLEST, _MOST_ROWS = 8.5, 6.2, 30
_USUAL_ROWS = 18  # a short season has fewer, wider columns
_SHORT_HEADINGS = {"opponent": "Opp.", "record": "W-L"}
_PADDING = 0.55  # ems


class LogLines(NamedTuple):
    """Holds one game, or a streak of wins or losses, with a line of text for each game."""

    text: str
    won: bool
    rule_below: bool


class GameLog(NamedTuple):
    heading: str
    bands: list[list[list[LogLines]]]  # each band is a row of columns
    width: float  # of a column
    size: float  # the font size
    tab: float  # ems from one tab stop to the next


def log_in_columns(log: Table, width: float) -> GameLog:
    """Spread the log over columns that fill `width`.

    Tab stops are evenly spaced, so the result goes last because it is the widest value.
    """
    log = log.only(sorted(log.keys, key=lambda key: key == "result"))
    rows = [[cell.text for cell in row.cells] for row in log.rows]
    tab = max(ems(text, True) for row in rows for text in row[:-1]) + _PADDING
    needed = tab * (len(log.columns) - 1) + max(ems(row[-1], True) for row in rows) + _PADDING
    wanted = min(4, max(2, ceil(len(rows) / _USUAL_ROWS)))
    column_count = max(1, min(wanted, int((width + GUTTER) / (needed * _SMALLEST + GUTTER))))
    column_width = (width - GUTTER * (column_count - 1)) / column_count
    size = min(_LARGEST, column_width / needed)
    lines = [
        LogLines("\t".join(texts), won=any(cell.strong for cell in row.cells), rule_below=row.rule_below)
        for texts, row in zip(rows, log.rows, strict=True)
    ]
    band_count = ceil(len(lines) / (column_count * _MOST_ROWS))
    rows_per_column = ceil(len(lines) / column_count / band_count)
    columns = [_join_streaks(lines[start : start + rows_per_column]) for start in range(0, len(lines), rows_per_column)]
    return GameLog(
        heading="\t".join(_SHORT_HEADINGS.get(column.key, column.heading) for column in log.columns),
        bands=[columns[start : start + column_count] for start in range(0, len(columns), column_count)],
        width=column_width,
        size=size,
        tab=tab + (column_width / size - needed) / len(log.columns),
    )


def _join_streaks(games: list[LogLines]) -> list[LogLines]:
    streaks = games[:1]
    for game in games[1:]:
        if game.won == streaks[-1].won and not streaks[-1].rule_below:
            streaks[-1] = game._replace(text=f"{streaks[-1].text}\n{game.text}")
        else:
            streaks.append(game)
    return streaks
