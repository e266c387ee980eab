"""Game logs, which have a row for each team in a game, to one record a game."""

import re
from collections import defaultdict
from functools import partial
from typing import NamedTuple

from league import limits
from league.importing.cells import CellError, is_blank, quoted, whole_number
from league.importing.game_row import GameRow, Side, game_between, side
from league.importing.layout import keyword_cell
from league.importing.table import Row
from league.importing.team_names import TeamNames

MATCHUP = re.compile(r"(.{1,240}?)( ?@ ?| at | vs?\.? )(.+)", re.I)


class _Half(NamedTuple):
    own: Side
    other: int | None
    floor: str | None


def read_game_log(rows: list[Row], teams: TeamNames) -> list[GameRow]:
    """The games in order of date, since a log may list them by team or newest first."""
    for row in rows:  # NBA.com's codes are not always ours, but a team's own rows put a name to its code
        if match := MATCHUP.fullmatch(row.text("matchup")):
            teams.learn(match[1], row.texts("team").values())
    games: dict[tuple[object, frozenset[int | None]], list[_Half]] = defaultdict(list)
    unread = set()  # a row that could not be read is not also told as missing
    for row in rows:
        identity, half = row.text("game_id").lstrip("0") or row.date, _half(row, teams)
        if half and not row.is_faulty:
            games[identity, frozenset((half.own.team, half.other))].append(half)
        else:
            unread.add(identity)
    merged = (_merge(halves) for (identity, _), halves in games.items() if halves[1:] or identity not in unread)
    return sorted(filter(None, merged), key=lambda game: game.date.toordinal() if game.date else 0)


def _half(row: Row, teams: TeamNames) -> _Half | None:
    if "matchup" not in row.table.places:
        own, floor = side(teams.named(row, "team"), row, "points"), row.value("floor", partial(keyword_cell, "floor"))
        return _Half(own, teams.named(row, "opponent"), floor)
    if match := MATCHUP.fullmatch(text := row.text("matchup")):
        team = teams.named(row, "team") if row.text("team") else teams.named(row, "matchup", match[1])
        floor = "home" if "v" in match[2].lower() else "away"
        return _Half(side(team, row, "points"), teams.named(row, "matchup", match[3]), floor)
    row.fault("matchup", f'{quoted(text)} is not a matchup; write "HOU @ ATL" or "ATL vs. HOU"')
    return None


def _merge(halves: list[_Half]) -> GameRow | None:
    (own, opponent, floor), (other, _, other_floor) = halves[0], halves[-1]
    column, number = "matchup" if "matchup" in own.row.table.places else "floor", own.row.number
    if len(halves) == 1:
        other = _without_its_row(opponent, own, column)
    elif len(halves) > 2:
        other.row.fault(column, f"the game of row {number} has more than two rows; keep one a team")
    elif floor == other_floor and floor in ("home", "away"):
        other.row.fault(column, f'of this row and row {number}, one must have "@" or A, and one "vs." or H')
    elif own.row.date != other.row.date:
        other.row.fault("date", f"row {number} gives this game another date; correct one of them")
    return game_between(own, other, column) if floor == "away" else game_between(other, own, column)


def _without_its_row(team: int | None, own: Side, column: str) -> Side:
    """The opponent's side, in a log that has only one team's row for the game."""
    row, points = own.row, own.points
    if points is None or not is_blank(row.text("opponent_points")):
        return side(team, row, "opponent_points")
    if is_blank(row.text("margin")):
        row.fault(column, "the other team's row is missing; add it, so that both have a score")
    return Side(team, row.value("margin", lambda margin: _less(points, margin)), row, "points")


def _less(points: int, margin: str) -> int:
    size = whole_number(margin.lstrip("-−"), limits.POINTS) or 0
    if not 0 <= (others := points + (size if margin.startswith(("-", "−")) else -size)) <= limits.POINTS:
        raise CellError(f"{quoted(margin)} does not fit a score of {points}; correct it")
    return others
