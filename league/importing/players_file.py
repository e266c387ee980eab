"""Read a players file into one card draft per row."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from league.competition.card_drafts import CardDraft
from league.importing.cells import decimal_number, is_blank, name_cell, whole_number
from league.importing.layout import keyword, keyword_cell
from league.importing.reading import Reading
from league.importing.table import Table
from league.uploads import Upload

_LARGEST = 9_999  # a smaller number that no card can have is reported later, with the team's other faults


class PlayerRow(NamedTuple):
    row: int
    team: str
    draft: CardDraft

    @property
    def is_coach(self) -> bool:
        return "coach" in (self.draft.role, self.draft.position)


def read_players(upload: Upload, *, needs_team: bool) -> Reading[PlayerRow]:
    """Read the players in a file. A row with a faulty cell is kept, so that its team can still be checked."""
    table, players = Table(upload, "players" if needs_team else "roster"), []
    for row in table.rows():
        values = row.values(CELLS)
        values["name"] = values["name"] or (row.text("name") and f"The player in row {row.number}")
        players.append(PlayerRow(row=row.number, team=row.text("team"), draft=CardDraft(**values)))
    reading = table.finish(players)
    reading.rows = players
    return reading


def _position(text: str) -> str | None:
    """Parse a position. If there are two, as in G-F, use the first."""
    return keyword("position", re.split("[-/,]", text)[0]) or keyword_cell("position", text)


def _percentage(text: str) -> int | None:
    return whole_number(text.removesuffix("%").strip(), _LARGEST)


def _person(text: str) -> int | None:
    """Return a real player's number. Anything else in that column means a player who has none."""
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else None


# The parser for each field of a draft. Each raises a CellError for invalid text.
CELLS: Mapping[str, Callable[[str], Any]] = {
    "name": name_cell,
    "position": _position,
    "role": partial(keyword_cell, "role"),
    "rating": partial(keyword_cell, "rating"),
    "share": lambda text: decimal_number(text.removesuffix("%").strip()),
    "average": decimal_number,
    **dict.fromkeys(("plays", "threes", "free_throws", "boards", "passes"), _percentage),
    "person": _person,
    "formerly": lambda text: None if is_blank(text) else name_cell(text),
}
