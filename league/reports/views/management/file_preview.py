"""Show how imported files were understood, so that the user can check them before anything is saved."""

from collections.abc import Sequence
from typing import Any

from league.competition.facts import Game
from league.competition.games.row_matching import MatchedRow
from league.competition.situation import Situation
from league.importing.game_row import GameRow
from league.importing.reading import ColumnRead, Reading
from league.reports.views.columns import Column, make_table
from league.reports.views.document import Block, Notes
from league.reports.views.games.game_titles import game_text
from league.reports.views.wording import day_text
from league.text import count_of, join_few

_GAMES_SHOWN = 6
_COLUMNS_READ: list[Column[ColumnRead]] = [
    Column("header", "Column", "The heading in the file", lambda row: row.header, numeric=False),
    Column("meaning", "Read as", "How the column was understood", lambda row: row.meaning, numeric=False),
    Column("example", "For example", "One of its cells", lambda row: row.example, numeric=False),
]


def column_blocks(files: Sequence[Reading[Any]]) -> list[Block]:
    """Return a table of how each file's columns were read. Files with the same layout share one table."""
    by_layout: dict[object, list[Reading[Any]]] = {}
    for file in files:
        by_layout.setdefault(tuple((column.header, column.meaning) for column in file.columns), []).append(file)
    blocks: list[Block] = []
    for group in by_layout.values():
        first, records = group[0], [record for file in group for record in file.rows]
        rows = count_of(len(records), "game" if all(isinstance(one, GameRow) for one in records) else "row")
        title = f"{join_few([file.file for file in group], 3)}: {rows}" + (f", from {first.site}" if first.site else "")
        blocks.append(make_table(title, _COLUMNS_READ, [column for column in first.columns if column.meaning]))
        if ignored := [column.header for column in first.columns if not column.meaning]:
            blocks.append(Notes("", [f"Not read: {join_few(ignored, 12)}."]))
    return blocks


def placed_blocks(placed: Sequence[MatchedRow], after: Situation) -> list[Block]:
    """Return a table of the first and the last few results that an import adds."""
    games = sorted(
        (
            after.by_number[one.game.number]
            for one in placed
            if one.changes_result and one.game.number in after.by_number
        ),
        key=lambda game: game.playing_order,
    )
    half = _GAMES_SHOWN // 2
    shown = games if len(games) <= _GAMES_SHOWN else games[:half] + games[-half:]
    title = "Results" if shown is games else f"The first and last of {len(games):,} results"
    columns: list[Column[Game]] = [
        Column("game", "Game", "The game's number", lambda game: game.number, order="lowest"),
        Column(
            "date",
            "Day",
            "The day of the game",
            day_text,
            numeric=False,
            order="lowest",
            sort_value=lambda game: game.day,
        ),
        Column("result", "Result", "The teams and their points", lambda game: game_text(after, game), numeric=False),
    ]
    return [make_table(title, columns, shown)] if shown else []
