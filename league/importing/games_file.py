"""A schedule or a results file to one record a game."""

import re
from collections.abc import Collection, Iterable
from datetime import date
from functools import partial

from league import limits
from league.errors import FileError
from league.importing.cells import CellError, is_blank, number_pair, whole_number
from league.importing.game_cells import GameCells, GameRow, StagedRow, parse_points
from league.importing.game_log import read_game_log
from league.importing.reading import Reading
from league.importing.real_season import Season
from league.importing.table import Row, Table
from league.importing.team_names import TeamNames
from league.uploads import Upload

_SIDES = ("visitor", "home")
_POINTS = ("visitor_points", "home_points")
_parse_score = partial(number_pair, most=limits.POINTS)


def read_games(
    upload: Upload,
    teams: TeamNames,
    *,
    scores: bool,
    season: Season | None = None,
    known_dates: Collection[date] = (),
    ignored_stages: Collection[str] = (),
) -> Reading[GameRow]:
    """The games in a file. Faults in rows are returned; trouble with the whole file raises FileError or LimitError.

    Rows of `ignored_stages`, or of another real `season`, are skipped and counted. `known_dates` settle day-first
    against month-first where the file does not.
    """
    table = Table(upload, "results" if scores else "schedule")
    is_log = not all(side in table.places for side in _SIDES)
    if scores and not ("points" in table.places if is_log else _place_points(table)):
        wanted = "a pts column" if is_log else "columns headed visitor_points and home_points"
        raise FileError(f"{upload.name} does not show which columns hold the two scores; give it {wanted}.")
    cells = GameCells(table, teams, known_dates, season)
    if season:
        season.keep_own_rows(table, cells.day, teams, real=not scores or bool(table.reading.site))
    rows = cells.staged_rows(("matchup", "team") if is_log else _SIDES, ignored_stages)
    return table.finish(read_game_log(cells, list(rows)) if is_log else _read_list(cells, rows))


def _place_points(table: Table) -> bool:
    """Give columns headed only "PTS" or "Score" to the teams, in the teams' order. False if that cannot be done."""
    places = table.places
    unowned = places.pop("points", [])
    if any(field in places for field in _POINTS):
        return all(field in places for field in _POINTS)
    if len(unowned) == 1:
        places["score"] = unowned
    elif len(unowned) == 2:
        for side, index in zip(sorted(_SIDES, key=places.__getitem__), unowned, strict=True):
            places[f"{side}_points"] = [index]
    return len(unowned) in (1, 2)


def _read_list(cells: GameCells, rows: Iterable[StagedRow]) -> list[GameRow]:
    table = cells.table
    games: dict[object, GameRow] = {}
    for row, stage in rows:
        if reason := _why_no_game(cells, row):
            table.reading.skip(reason)
            continue
        visitor, home = cells.team(row, "visitor"), cells.team(row, "home")
        if visitor is not None and visitor == home:
            table.fault(row, "home", "a team cannot play itself; correct one of the two")
        day, score, number = cells.date(row), _score(cells, row), table.value(row, "game", _game_number)
        if visitor is not None and home is not None:
            lines = None if is_blank(lines_text := table.text(row, "lines")) else lines_text
            game = GameRow(row.number, visitor, home, day, *score, stage, number, lines)
            identity = (table.text(row, "game_id") or row.number, game._replace(row=0))
            table.reading.skip("repeated", games.setdefault(identity, game) is not game)
    return list(games.values())


def _why_no_game(cells: GameCells, row: Row) -> str | None:
    """Why a row that is not a game is no fault either."""
    table = cells.table
    teams = [table.text(row, side) for side in _SIDES]
    is_empty = all(map(is_blank, teams)) and all(is_blank(table.text(row, field)) for field in (*_POINTS, "score"))
    if is_empty and not any(map(cells.teams.knows, filter(None, teams))):
        return "without teams"
    return "bye" if any(team.lower() == "bye" and not cells.teams.knows(team) for team in teams) else None


def _score(cells: GameCells, row: Row) -> tuple[int | None, int | None]:
    table = cells.table
    if "score" in table.places:
        first, second = table.value(row, "score", _parse_score) or (None, None)
        cells.check_score(row, "score", first, second)
        return (first, second) if table.places["visitor"] < table.places["home"] else (second, first)
    visitor, home = (table.value(row, field, parse_points) for field in _POINTS)
    missing = "visitor_points" if visitor is None else "home_points"
    if (visitor is None) != (home is None) and is_blank(table.text(row, missing)):
        table.fault(row, missing, "only the other team has a score; give both, or neither if it is unplayed")
    cells.check_score(row, "home_points", visitor, home)
    return visitor, home


def _game_number(text: str) -> int | None:
    number = whole_number(re.sub(r"(?i)^(?:game)?[ #]*(?=\d|$)", "", text), limits.GAMES)
    if number == 0:
        raise CellError("games are numbered from 1; correct it, or delete the column")
    return number
