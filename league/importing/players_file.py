"""Read a players file into one typed card per row."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from league import limits
from league.competition.typed_cards import TypedCard
from league.importing.cells import decimal_number, is_blank, name_cell, quote_cell, whole_number
from league.importing.dates import DateColumn
from league.importing.layout import keyword, keyword_cell
from league.importing.player_figures import FigureColumns, minutes_cell, percent_cell
from league.importing.reading import Reading
from league.importing.table import Row, Table
from league.uploads import Upload

_LARGEST = 9_999  # a smaller number that no card can have is reported later, with the team's other faults
_SUM_OF_PLAYERS = re.compile(r"(?:(?:team|league|opponents?) )?(?:totals?|averages?):?|team|opponents?", re.I)
# Sites put these after a name: a star for an honor or a trade, the player's id, or a note such as (TW) for two-way.
# A post may have the name between pairs of stars, for bold.
_MARKS = re.compile(r"^\*\*|(?: ?(?:[*†]|\\\w+|\(TW\)))+$")
_POSITION_AFTER_NAME = re.compile(r"(.+?),? \(?((?:[PS]?[GF]|C)(?:[-/](?:[PS]?[GF]|C))?)\)?")
_ROOKIE = ("r", "rookie")
_DATES = ("joins", "leaves")


class PlayerRow(NamedTuple):
    row: int
    team: str
    typed_card: TypedCard
    games: int | None = None
    headings: Mapping[str, str] = {}  # what the file calls each field's column

    @property
    def is_coach(self) -> bool:
        return "coach" in (self.typed_card.role, self.typed_card.position)


def read_players(upload: Upload, *, needs_team: bool) -> Reading[PlayerRow]:
    """Read the players in a file. A row with a faulty cell is kept, so that its team can still be checked."""
    table, players = Table(upload, "players" if needs_team else "roster"), []
    rows = list(_rows_of_players(table))
    figures, parsers = FigureColumns(table, rows), _parsers(table, rows)
    headings = {field: table.label(own[0]) for field, own in table.field_columns.items()}
    for row, (name, position) in zip(rows, _names_and_positions(table, rows), strict=True):
        games = row.value("games", partial(whole_number, most=limits.RECORD_GAMES))
        values = figures.read(row, games)
        values |= {field: value for field, value in row.values(parsers).items() if value is not None}
        values.setdefault("position", position)
        typed_card = TypedCard(name=_checked_name(row, name), **values)
        players.append(PlayerRow(row.number, row.text("team"), typed_card, games, headings))
    reading = table.finish(players)
    reading.rows = players
    return reading


def _rows_of_players(table: Table) -> Iterator[Row]:
    for row in table.rows():
        if _SUM_OF_PLAYERS.fullmatch(_whole_name(row)):
            table.reading.skip("total")
        else:
            yield row


def _whole_name(row: Row) -> str:
    """Return a player's name, joined if the file has it in two columns."""
    first, name, last = row.text("first_name"), row.text("name"), row.text("last_name")
    if first and last and not name:
        return f"{first} {last}"
    return " ".join(filter(None, ["" if first in name else first, name, "" if last in name else last]))


def _names_and_positions(table: Table, rows: Sequence[Row]) -> list[tuple[str, str | None]]:
    """Return each row's name without the marks that sites add, and the position if that follows most of the names."""
    names = [_whole_name(row) for row in rows]
    if "share" in table.field_columns:  # only hmb's own files have it, and their names are as the user wants them
        return [(name, None) for name in names]
    plain = [_MARKS.sub("", name[: 2 * limits.NAME_LENGTH]) or name for name in names]
    matches = [_POSITION_AFTER_NAME.fullmatch(name) for name in plain]
    has_positions = 3 * sum(map(bool, matches)) > 2 * len(matches)
    found = [
        (match[1].rstrip("*"), _position(match[2])) if match and has_positions else (name, None)
        for name, match in zip(plain, matches, strict=True)
    ]
    if changed := [(name, clean) for name, (clean, _) in zip(names, found, strict=True) if name != clean]:
        what = "the position is taken from the end of each name" if has_positions else "marks are removed from names"
        table.reading.guess("{}, so {} is {}".format(what, *map(quote_cell, changed[0])))
    return found


def _checked_name(row: Row, name: str) -> str:
    """Return the name. If it is invalid, record the fault and return a stand-in, so that it is reported only once."""
    field = next((field for field in ("name", "first_name", "last_name") if row.text(field)), None)
    return "" if field is None else row.value(field, lambda _: name_cell(name)) or f"The player in row {row.number}"


def _parsers(table: Table, rows: Sequence[Row]) -> dict[str, Callable[[str], Any]]:
    """Return the parser of each column that this table has, apart from the names and the figures of a stat line."""
    parsers = dict(_CARD_CELLS)
    # A card counts a rookie's season as 1. Sites count the seasons before this one, and write R or 0 for a rookie.
    if any(row.text("experience").lower() in (*_ROOKIE, "0") for row in rows):
        parsers["experience"] = _experience_after
    days = DateColumn([text for row in rows for field in _DATES if not is_blank(text := row.text(field))])
    parsers |= dict.fromkeys(_DATES, lambda text: None if is_blank(text) else days.parse(text).isoformat())
    return {field: parse for field, parse in parsers.items() if field in table.field_columns}


def _position(text: str) -> str | None:
    """Parse a position. If there are two, as in G-F, use the first."""
    return keyword("position", re.split("[-/,]", text)[0]) or keyword_cell("position", text)


def _percentage(text: str) -> int | None:
    return whole_number(text.removesuffix("%").strip(), _LARGEST)


def _age(text: str) -> int | None:
    """Parse an age. Sites may add the days or a fraction, as in 27-123 or 27.3."""
    return whole_number(re.sub(r"(?<=^\d\d)(?:-\d{3}|[.,]\d+)$", "", text), _LARGEST)


def _experience_after(text: str) -> int | None:
    """Parse a number of earlier seasons, and return which season this is."""
    earlier = 0 if text.lower() in _ROOKIE else whole_number(text, _LARGEST)
    return None if earlier is None else earlier + 1


def _person(text: str) -> int | None:
    """Return a real player's number. Anything else in that column means a player who has none."""
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else None


_CARD_CELLS: Mapping[str, Callable[[str], Any]] = {
    "position": _position,
    "role": partial(keyword_cell, "role"),
    "rating": partial(keyword_cell, "rating"),
    "share": percent_cell,
    **dict.fromkeys(("plays", "threes", "free_throws", "boards", "passes", "stay"), _percentage),
    "person": _person,
    "formerly": lambda text: None if is_blank(text) else name_cell(text),
    "age": _age,
    "experience": partial(whole_number, most=_LARGEST),
    "worth": decimal_number,
}
# The parser for each field of a typed card, when it is typed by itself. Each raises a CellError for invalid text.
CELLS: Mapping[str, Callable[[str], Any]] = {
    **_CARD_CELLS,
    "name": name_cell,
    "minutes": minutes_cell,
    **dict.fromkeys(("average", "rebounds", "offensive_rebounds", "assists"), decimal_number),
    **dict.fromkeys(("steals", "blocks", "turnovers", "fouls"), decimal_number),
    **dict.fromkeys(("two_percent", "three_percent", "free_throw_percent"), percent_cell),
}
