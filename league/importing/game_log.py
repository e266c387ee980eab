"""Game logs, which have a row for each team in a game, to one record a game."""

import re
from typing import NamedTuple

from league import limits
from league.importing.cells import is_blank, quoted, whole_number
from league.importing.game_cells import GameCells, GameRow, StagedRow, parse_points
from league.importing.layout import keyword_cell
from league.importing.table import Row

_MATCHUP = re.compile(r"(.+?)( ?@ ?| at | vs?\.? )(.+)", re.I)


class _Side(NamedTuple):
    row: Row
    stage: str | None
    team: int
    other: int
    floor: str | None  # "home", "away", or nothing if it is neutral
    points: int | None


def read_game_log(cells: GameCells, rows: list[StagedRow]) -> list[GameRow]:
    """The games in order of date, since a log may list them by team or newest first."""
    table = cells.table
    for row, _ in rows:  # NBA.com's codes are not always ours, but a team's own rows put a name to its code
        if code := _MATCHUP.fullmatch(table.text(row, "matchup")[: 3 * limits.NAME_LENGTH]):
            cells.teams.learn(code[1], (row.cells[index] for index in table.places.get("team", ())))
    games: dict[tuple[object, frozenset[int]], list[_Side]] = {}
    unread = set()
    for row, stage in rows:
        identity = table.text(row, "game_id").lstrip("0") or cells.day(row) or table.text(row, "date")
        if side := _side(cells, row, stage):
            games.setdefault((identity, frozenset((side.team, side.other))), []).append(side)
        else:
            unread.add(identity)
    # A row that could not be read is not also told as missing.
    merged = (_merge(cells, sides) for (identity, _), sides in games.items() if sides[1:] or identity not in unread)
    return sorted(filter(None, merged), key=lambda game: game.date.toordinal() if game.date else 0)


def _side(cells: GameCells, row: Row, stage: str | None) -> _Side | None:
    table, faults = cells.table, len(cells.table.reading.faults)
    if "matchup" in table.places:
        text = table.text(row, "matchup")
        if not (match := _MATCHUP.fullmatch(text[: 3 * limits.NAME_LENGTH])):
            table.fault(row, "matchup", f'{quoted(text)} is not a matchup; write "HOU @ ATL" or "ATL vs. HOU"')
            return None
        team = cells.team(row, "team") if table.text(row, "team") else cells.team(row, "matchup", match[1])
        other = cells.team(row, "matchup", match[3])
        floor: str | None = "home" if "v" in match[2].lower() else "away"
    else:
        team, other = cells.team(row, "team"), cells.team(row, "opponent")
        floor = table.value(row, "floor", lambda text: keyword_cell("floor", text, optional=False))
    points = table.value(row, "points", parse_points)
    if team is None or other is None or len(table.reading.faults) > faults:
        return None
    return _Side(row, stage, team, other, floor, points)


def _merge(cells: GameCells, sides: list[_Side]) -> GameRow | None:
    table, first, last = cells.table, sides[0], sides[-1]
    faults, day = len(table.reading.faults), cells.date(first.row)
    column, number = "matchup" if "matchup" in table.places else "floor", first.row.number
    if len(sides) > 2:
        table.fault(last.row, column, f"the game of row {number} has more than two rows; keep one a team")
    elif first.team == first.other:
        table.fault(last.row, column, "a team cannot play itself; correct one of the two")
    elif first is not last:
        if first.floor and first.floor == last.floor:
            table.fault(last.row, column, f'of this row and row {number}, one must have "@" or A, and one "vs." or H')
        if day != cells.date(last.row):
            table.fault(last.row, "date", f"row {number} gives this game another date; correct one of them")
        if (first.points is None) != (last.points is None):
            table.fault((first if first.points is None else last).row, "points", "only the other team has a score")
    other_points = _opponents_points(cells, first, column) if first is last else last.points
    cells.check_score(last.row, "points", first.points, other_points)
    if len(table.reading.faults) > faults:
        return None
    pair = [(first.team, first.points), (first.other, other_points)]
    (visitor, visitor_points), (home, home_points) = pair if first.floor == "away" else reversed(pair)
    return GameRow(number, visitor, home, day, visitor_points, home_points, first.stage)


def _opponents_points(cells: GameCells, side: _Side, column: str) -> int | None:
    """In a log that has only one team's row for the game."""
    table, row = cells.table, side.row
    if side.points is None:
        return None
    if not is_blank(table.text(row, "opponent_points")):
        return table.value(row, "opponent_points", parse_points)
    if is_blank(text := table.text(row, "margin")):
        table.fault(row, column, "the other team's row is missing; add it, so that both have a score")
        return None
    size = table.value(row, "margin", lambda text: whole_number(text.lstrip("-−"), limits.POINTS))
    points = None if size is None else side.points + (size if text.startswith(("-", "−")) else -size)
    if points is not None and not 0 <= points <= limits.POINTS:
        table.fault(row, "margin", f"{quoted(text)} does not fit a score of {side.points}; correct it")
    return points
