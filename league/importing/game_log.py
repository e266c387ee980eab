"""NBA.com's game logs, which have a row for each team in a game, to one record a game."""

import re
from datetime import date
from typing import NamedTuple

from league import limits
from league.importing.cells import CellError, is_blank, quoted, whole_number
from league.importing.game_cells import GameCells, GameRow, parse_points
from league.importing.table import Row

_MATCHUP = re.compile(r"(.+?)( ?@ ?| at | vs?\.? )(.+)", re.I)


class _Matchup(NamedTuple):
    own: str
    other: str
    at_home: bool


class _Side(NamedTuple):
    row: Row
    matchup: _Matchup
    team: int | None
    date: date | None
    points: int | None
    stage: str | None
    sound: bool


def read_game_log(cells: GameCells) -> list[GameRow]:
    """The games in order of date, since a log may list them by team or newest first."""
    table = cells.table
    games: dict[object, list[_Side]] = {}
    codes: dict[str, int] = {}  # NBA.com's codes are not always ours, but other rows put a name to them
    for row, stage in cells.staged_rows(("matchup",)):
        if side := _side(cells, row, stage):
            teams = frozenset((side.matchup.own.lower(), side.matchup.other.lower()))
            identity = table.text(row, "game_id").lstrip("0") or side.date or table.text(row, "date")
            games.setdefault((identity, teams), []).append(side)
            if side.team is not None:
                codes[side.matchup.own] = side.team
    merged = []
    for sides in games.values():
        faults = len(table.reading.faults)
        if all(side.sound for side in sides):
            game = _merge(cells, sides, codes)
            if game and len(table.reading.faults) == faults:
                merged.append(game)
    return sorted(merged, key=lambda game: game.date or date.max)


def _matchup(text: str) -> _Matchup:
    match = _MATCHUP.fullmatch(text) if len(text) <= 3 * limits.NAME_LENGTH else None
    if match is None:
        raise CellError(f'{quoted(text)} is not a matchup; write "HOU @ ATL" or "ATL vs. HOU"')
    return _Matchup(match[1], match[3], at_home="v" in match[2].lower())


def _side(cells: GameCells, row: Row, stage: str | None) -> _Side | None:
    table = cells.table
    faults = len(table.reading.faults)
    day, points = cells.date(row), table.value(row, "points", parse_points)
    try:
        matchup = _matchup(table.text(row, "matchup"))
    except CellError as error:
        table.fault(row, "matchup", str(error))
        return None
    team = cells.team(row, "team") if table.text(row, "team") else _coded_team(cells, row, matchup.own)
    return _Side(row, matchup, team, day, points, stage, sound=len(table.reading.faults) == faults)


def _coded_team(cells: GameCells, row: Row, code: str) -> int | None:
    found = cells.lookup(code)
    if isinstance(found, str):
        cells.table.fault(row, "matchup", found)
        return None
    return found


def _merge(cells: GameCells, sides: list[_Side], codes: dict[str, int]) -> GameRow | None:
    table, first, last = cells.table, sides[0], sides[-1]
    other: int | None
    if len(sides) > 2:
        table.fault(last.row, "matchup", f"the game of row {first.row.number} has more than two rows; keep one a team")
        return None
    if len(sides) == 1:
        code = first.matchup.other
        other = codes[code] if code in codes else _coded_team(cells, first.row, code)
        other_points = _points_from_margin(cells, first)
    else:
        other, other_points = last.team, last.points
        if first.matchup.at_home == last.matchup.at_home:
            problem = f'of this row and row {first.row.number}, one must have "@" (the visitor) and the other "vs."'
            table.fault(last.row, "matchup", problem)
        if first.date != last.date:
            table.fault(last.row, "date", f"row {first.row.number} gives this game another date; correct one of them")
        if (first.points is None) != (last.points is None):
            table.fault((first if first.points is None else last).row, "points", "only the other team has a score")
    if first.team is None or other is None:
        return None
    if first.team == other:
        table.fault(last.row, "matchup", "a team cannot play itself; correct one of the two")
    cells.check_score(last.row, "points", first.points, other_points)
    pair = [(first.team, first.points), (other, other_points)]
    (visitor, visitor_points), (home, home_points) = reversed(pair) if first.matchup.at_home else pair
    return GameRow(first.row.number, visitor, home, first.date, visitor_points, home_points, first.stage, None, None)


def _points_from_margin(cells: GameCells, side: _Side) -> int | None:
    """The opponent's points, in a log that has only one team's rows."""
    if side.points is None:
        return None
    text = cells.table.text(side.row, "margin")
    if is_blank(text):
        cells.table.fault(side.row, "matchup", "the other team's row is missing; add it, so that both have a score")
        return None
    margin = cells.table.value(side.row, "margin", _signed)
    if margin is not None and not 0 <= side.points - margin <= limits.POINTS:
        cells.table.fault(side.row, "margin", f"{quoted(text)} does not fit a score of {side.points}; correct it")
    return None if margin is None else side.points - margin


def _signed(text: str) -> int:
    size = whole_number(text.lstrip("-−"), limits.POINTS) or 0
    return -size if text.startswith(("-", "−")) else size
