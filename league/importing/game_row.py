"""What both kinds of games file share, a row a game and a row a team: a game is made of two sides."""

import datetime
from typing import NamedTuple

from league import limits
from league.importing.cells import is_blank, whole_number
from league.importing.table import Row


class GameRow(NamedTuple):
    """One game, with its teams as entrant ids. None stands for what the file does not say."""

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
    """A team and its points, with the row and the field in which those are, or should be."""

    team: int | None
    points: int | None
    row: Row
    field: str


def side(team: int | None, row: Row, field: str) -> Side:
    return Side(team, row.value(field, lambda text: whole_number(text, limits.POINTS)), row, field)


def game_between(visitor: Side, home: Side, team_field: str) -> GameRow | None:
    """None if a row of theirs has a fault, here or earlier."""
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
