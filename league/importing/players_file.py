"""A players file to one draft of a card a row."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from engine.cards import CENTER, FORWARD, GUARD
from engine.matchup import ROLES
from league.competition.card_drafts import CardDraft
from league.importing.cells import CellError, decimal_number, is_blank, key, name_cell, quoted, whole_number
from league.importing.layout import Column, Layout
from league.importing.reading import Reading
from league.importing.table import Table
from league.importing.teams_file import rating_cell
from league.uploads import Upload

COACH = "coach"

_COLUMNS = {
    "name": Column("the player's name", ("name", "player name", "full name", "player", "players", "names")),
    "team": Column("the team", ("team", "team name", "club", "code", "team code", "tm")),
    "position": Column("the position", ("position", "pos")),
    "role": Column("the role on the charts", ("role",)),
    "rating": Column("icon or prospect", ("rating", "experience")),
    "plays": Column("the percentage of games played", ("plays", "plays %")),
    "share": Column("the percentage of the team's points", ("share", "share %")),
    "average": Column("points a game", ("average", "ppg", "points a game", "points per game", "avg", "points", "pts")),
    "threes": Column("the percentage of points from threes", ("threes", "threes %")),
    "free_throws": Column("the percentage of points from free throws", ("free throws", "free throws %")),
    "boards": Column("the percentage of the team's rebounds", ("boards", "boards %")),
    "passes": Column("the percentage of the team's assists", ("passes", "passes %")),
}
_POSITIONS = {
    **dict.fromkeys(("g", "pg", "sg", "guard", "pointguard", "shootingguard"), GUARD),
    **dict.fromkeys(("f", "sf", "pf", "forward", "smallforward", "powerforward"), FORWARD),
    **dict.fromkeys(("c", "center", "centre"), CENTER),
}
_ROLES = {
    **{key(spelling): role for role in ROLES for spelling in (role, role.replace("center", "centre"))},
    **dict.fromkeys(("coach", "headcoach"), COACH),
    **dict.fromkeys(("none", "no"), ""),
}
_LARGEST = 9_999  # what is merely impossible for a card is told with the team's other faults


class PlayerRow(NamedTuple):
    row: int
    team: str
    draft: CardDraft

    @property
    def is_coach(self) -> bool:
        return COACH in (self.draft.role, self.draft.position)


def read_players(upload: Upload, *, needs_team: bool) -> Reading[PlayerRow]:
    """A row with a faulty cell is kept without it, so that its team's other faults are found too."""
    layout = Layout(_COLUMNS, needs=[("name", "team") if needs_team else ("name",)], tabs=("players", "rosters"))
    table, players = Table(upload, layout), []
    for row in table.rows:
        values: dict[str, Any] = {field: table.value(row, field, parse) for field, parse in CELLS.items()}
        values["name"] = values["name"] or (table.text(row, "name") and f"The player in row {row.number}")
        players.append(PlayerRow(row=row.number, team=table.text(row, "team"), draft=CardDraft(**values)))
    reading = table.finish(players)
    reading.rows = players
    return reading


def _position(text: str) -> str | None:
    """Of two, as in G-F, the first."""
    if _ROLES.get(key(text)) == COACH:
        return COACH
    position = _POSITIONS.get(key(text)) or _POSITIONS.get(key(re.split("[-/,]", text)[0]))
    if position is None and not is_blank(text):
        raise CellError(f"{quoted(text)} is not a position; use G, F or C")
    return position


def _role(text: str) -> str | None:
    role = _ROLES.get(key(text))
    if role is None and not is_blank(text):
        raise CellError(f"{quoted(text)} is not a role; use {', '.join(ROLES).replace('_', ' ')}, coach or none")
    return role


def _percentage(text: str) -> int | None:
    return whole_number(text.removesuffix("%").strip(), _LARGEST)


# How each field of a draft is read from its text. Each raises CellError.
CELLS: Mapping[str, Callable[[str], Any]] = {
    "name": name_cell,
    "position": _position,
    "role": _role,
    "rating": rating_cell,
    "share": lambda text: decimal_number(text.removesuffix("%").strip()),
    "average": decimal_number,
    **dict.fromkeys(("plays", "threes", "free_throws", "boards", "passes"), _percentage),
}
