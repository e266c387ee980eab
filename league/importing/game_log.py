"""Read game logs, which have one row for each team in a game, into one record per game."""

import re
from collections import defaultdict
from functools import partial
from typing import NamedTuple

from league import limits
from league.importing.cells import CellError, is_blank, quote_cell, whole_number
from league.importing.game_row import GameRow, Side, game_between, read_side
from league.importing.layout import keyword_cell
from league.importing.table import Row
from league.importing.team_names import TeamNames

MATCHUP = re.compile(r"(.{1,240}?)( ?@ ?| at | vs?\.? )(.+)", re.I)


class _TeamRow(NamedTuple):
    """Holds what one team's row says about a game."""

    own: Side
    other: int | None
    floor: str | None


def read_game_log(rows: list[Row], teams: TeamNames) -> list[GameRow]:
    """Return the games in order of date, since a log may list them by team or newest first."""
    for row in rows:  # NBA.com's codes can differ from ours, so learn each one from the team's name in its row
        if match := MATCHUP.fullmatch(row.text("matchup")):
            teams.learn(match[1], row.texts("team").values())
    games: dict[tuple[object, frozenset[int | None]], list[_TeamRow]] = defaultdict(list)
    unread = set()  # games with a faulty row, which must not also be reported as missing that row
    for row in rows:
        identity, team_row = row.text("game_id").lstrip("0") or row.date, _read_team_row(row, teams)
        if team_row and not row.is_faulty:
            games[identity, frozenset((team_row.own.team, team_row.other))].append(team_row)
        else:
            unread.add(identity)
    merged = (
        _merge(team_rows) for (identity, _), team_rows in games.items() if team_rows[1:] or identity not in unread
    )
    return sorted(filter(None, merged), key=lambda game: game.date.toordinal() if game.date else 0)


def _read_team_row(row: Row, teams: TeamNames) -> _TeamRow | None:
    if "matchup" not in row.table.field_columns:
        own = read_side(teams.read_team(row, "team"), row, "points")
        floor = row.value("floor", partial(keyword_cell, "floor"))
        return _TeamRow(own, teams.read_team(row, "opponent"), floor)
    if match := MATCHUP.fullmatch(text := row.text("matchup")):
        team = teams.read_team(row, "team") if row.text("team") else teams.read_team(row, "matchup", match[1])
        floor = "home" if "v" in match[2].lower() else "away"
        return _TeamRow(read_side(team, row, "points"), teams.read_team(row, "matchup", match[3]), floor)
    row.fault("matchup", f'{quote_cell(text)} is not a matchup; write "HOU @ ATL" or "ATL vs. HOU"')
    return None


def _merge(team_rows: list[_TeamRow]) -> GameRow | None:
    """Combine the rows of one game, and record a fault if they disagree."""
    (own, opponent, floor), (other, _, other_floor) = team_rows[0], team_rows[-1]
    column, number = "matchup" if "matchup" in own.row.table.field_columns else "floor", own.row.number
    if len(team_rows) == 1:
        other = _opponent_side(opponent, own, column)
    elif len(team_rows) > 2:
        other.row.fault(column, f"the game of row {number} has more than two rows; keep one for each team")
    elif floor == other_floor and floor in ("home", "away"):
        other.row.fault(column, f'of this row and row {number}, one must have "@" or A, and one "vs." or H')
    elif own.row.date != other.row.date:
        other.row.fault("date", f"row {number} gives this game another date; correct one of them")
    return game_between(own, other, column) if floor == "away" else game_between(other, own, column)


def _opponent_side(team: int | None, own: Side, column: str) -> Side:
    """Return the opponent's side of a game for which the log has only one team's row."""
    row, points = own.row, own.points
    if points is None or not is_blank(row.text("opponent_points")):
        return read_side(team, row, "opponent_points")
    if is_blank(row.text("margin")):
        row.fault(column, "the other team's row is missing; add it, so that both have a score")
    return Side(team, row.value("margin", lambda margin: _subtract_margin(points, margin)), row, "points")


def _subtract_margin(points: int, margin: str) -> int:
    """Return the opponent's points, given a team's points and its margin."""
    size = whole_number(margin.lstrip("-−"), limits.POINTS) or 0
    if not 0 <= (others := points + (size if margin.startswith(("-", "−")) else -size)) <= limits.POINTS:
        raise CellError(f"{quote_cell(margin)} does not fit a score of {points}; correct it")
    return others
