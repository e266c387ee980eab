"""Build a game from its two sides, for files with one row per game and for files with one row per team."""

import datetime
from typing import NamedTuple

from league import limits
from league.importing.cells import is_blank, whole_number
from league.importing.table import Row


class GameRow(NamedTuple):
    """Holds one game from a file, with its teams as entrant ids. A field is None if the file does not give it."""

    row: int
    visitor: int
    home: int
    date: datetime.date | None = None
    visitor_points: int | None = None
    home_points: int | None = None
    stage: str | None = None
    game: int | None = None
    lines: str | None = None


class Side(NamedTuple):
    """Holds one team and its points, with the row and field from which the points were read."""

    team: int | None
    points: int | None
    row: Row
    field: str


def read_side(team: int | None, row: Row, field: str) -> Side:
    """Read a team's points from a field of the row."""
    return Side(team, row.value(field, lambda text: whole_number(text, limits.POINTS)), row, field)


def game_between(visitor: Side, home: Side, team_field: str) -> GameRow | None:
    """Check two sides and return their game. Return None if either row has a fault, found now or earlier."""
    if home.team is not None and home.team == visitor.team:
        home.row.fault(team_field, "a team cannot play itself; correct one of the two")
    if (points := home.points) is not None and points == visitor.points:
        home.row.fault(home.field, f"{points}-{points} is a tie; give the final score, or none if it is unplayed")
    for one, other in ((visitor, home), (home, visitor)):
        if one.points is None and other.points is not None and is_blank(one.row.text(one.field)):
            one.row.fault(one.field, "only the other team has a score; give both, or neither if it is unplayed")
    if visitor.team is None or home.team is None or visitor.row.is_faulty or home.row.is_faulty:
        return None
    row = min(visitor.row, home.row, key=lambda row: row.number)
    return GameRow(row.number, visitor.team, home.team, row.date, visitor.points, home.points, row.stage)
