"""Read a teams file into one record per team."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from engine.rules.matchup import ROLES
from league import limits
from league.colors import Colors, parse_colors
from league.errors import OptionError
from league.importing import cells
from league.importing.cells import CellError, comparison_key, is_blank, name_cell, quote_cell
from league.importing.layout import keyword_cell
from league.importing.reading import Reading
from league.importing.table import Row, Table
from league.uploads import Upload

_HEADING = re.compile(r"([^\d:]+) (conference|division)", re.I)
_MARKS = re.compile(r"(?: ?\*)?(?: ?\(\d\d?\))?$")  # how standings mark a playoff team and its seed
_SEASON = re.compile(r"(\d{4}(?:[-–/]\d\d(?:\d\d)?)?)(?:[.,]0+)?")
_NA = ("NA", "NAN", "TBA")
_REGION = re.compile(r"eur?|europe|emea|asia|apac|.*america.*|sa|latam|oce|oceania|africa|world|intl?", re.I)
_PACES = range(30, 201)
_count = partial(cells.whole_number, most=limits.RECORD_GAMES)
_record = partial(cells.number_pair, most=limits.RECORD_GAMES)


class TeamRow(NamedTuple):
    """Holds one team from a file. `wins` is None if only a name is given, and `roles` is None if no role is rated."""

    row: int
    name: str
    wins: int | None = None
    losses: int | None = None
    code: str | None = None
    conference: str | None = None
    division: str | None = None
    roles: tuple[str, ...] | None = None
    season: str | None = None
    pace: int | None = None
    owner: str | None = None
    formerly: str | None = None
    colors: str | None = None  # as `Colors` writes them


def read_teams(upload: Upload) -> Reading[TeamRow]:
    """Read the teams in a file. Faults in rows are returned; a bad file as a whole raises FileError or LimitError."""
    table = Table(upload, "teams")
    rows = list(_rows_with_headings(table))
    na_fields = set(_fields_where_na_is_a_name([row for row, _ in rows]))
    teams = _without_marks(table, [_team(row, headings, na_fields) for row, headings in rows])
    return table.finish(_unify_spellings(_unify_spellings(teams, "conference"), "division"))


def _rows_with_headings(table: Table) -> Iterator[tuple[Row, dict[str, str]]]:
    """Yield each team's row, with the conference and division from the headings above it."""
    headings: dict[str, str] = {}
    rows = list(table.rows())
    # The title counts as a heading only if there are others, since it may be just the league's name.
    texts = [row.only_text or ("" if row.text("wins") else row.text("name")) for row in rows]
    on_top = [
        table.title if any(map(_HEADING.fullmatch, texts)) else "",
        table.header.label(table.field_columns["name"][0]),
    ]
    for text, row in zip([*on_top, *texts], [None, None, *rows], strict=True):
        if heading := _HEADING.fullmatch(text):
            above = headings if heading[2].lower() == "division" else {}
            headings = above | {heading[2].lower(): heading[1]}
        elif row:
            yield row, headings
    for field in sorted(headings.keys() - table.field_columns.keys()):
        table.reading.guess(f"each team's {field} is taken from the heading above it")


def _without_marks(table: Table, teams: list[TeamRow]) -> list[TeamRow]:
    """Remove playoff stars and seeds from the names, unless that would make two names the same.

    A column headed `name` is left alone: the user wrote it, so a star there is part of the name.
    """
    plain = [team._replace(name=_MARKS.sub("", team.name, 1)) for team in teams]
    marked = [(team.name, bare.name) for team, bare in zip(teams, plain, strict=True) if team != bare]
    is_own = comparison_key(table.header.label(table.field_columns["name"][0])) == "name"
    if is_own or not marked or len({bare.name for bare in plain} - {""}) < len({team.name for team in teams}):
        return teams
    table.reading.guess("stars and seeds are removed from the names, so {} is {}".format(*map(quote_cell, marked[0])))
    return plain


def _unify_spellings(teams: list[TeamRow], field: str) -> list[TeamRow]:
    """Give each value of a field its most common spelling, so that "West", "west" and "West." are one conference."""
    usual: dict[str, str] = {}
    spellings: dict[str | None, Any] = {None: None}
    for name, _ in Counter(filter(None, (getattr(team, field) for team in teams))).most_common():
        spellings[name] = usual.setdefault(unicodedata.normalize("NFKC", name).casefold().rstrip("."), name)
    return [team._replace(**{field: spellings[getattr(team, field)]}) for team in teams]


def _team(row: Row, headings: dict[str, str], na_fields: set[str]) -> TeamRow:
    if not row.text("name"):
        row.fault("name", "the team has no name; give it one or delete the row")
    values: dict[str, Any] = headings | {field: value for field, value in row.values(_CELLS).items() if value}
    values |= {field: row.text(field) for field in na_fields if row.text(field).upper() in _NA}
    ratings = [row.value(role, partial(keyword_cell, "rating")) for role in ROLES]
    if any(rating is not None for rating in ratings):
        values["roles"] = tuple(rating or "" for rating in ratings)
    return TeamRow(row.number, values.pop("name", ""), *_wins_and_losses(row), colors=_colors(row), **values)


def _colors(row: Row) -> str | None:
    """Read a team's colors from one column or two."""
    colors, second = row.value("colors", _colors_cell), row.value("second_color", _colors_cell)
    if colors and second:
        return str(Colors(colors.first, second.first))
    if second and is_blank(row.text("colors")):
        row.fault("second_color", "there is a second color but no first; give both, or neither")
    return str(colors) if colors else None


def _colors_cell(text: str) -> Colors | None:
    try:
        return None if is_blank(text) else parse_colors(text)
    except OptionError as error:
        raise CellError(str(error).removesuffix(".")) from None


def _wins_and_losses(row: Row) -> tuple[int | None, int | None]:
    field = "wins" if row.text("wins") or "record" not in row.table.field_columns else "record"
    text, losses = row.text(field), row.value("losses", _count)
    if is_blank(text) and losses is not None:
        row.fault(field, "there are losses but no wins; give the wins too")
    if cells.is_record(text) or (field == "record" and not text.isdecimal()):
        wins, losses = row.value(field, _record) or (None, losses)
    else:
        wins = row.value(field, _count)
    has_games = any(map(str.isdigit, row.text("games")))  # a column G may hold guards, and "played" a yes or no
    if wins is not None and losses is None and has_games and (games := row.value("games", _count)) is not None:
        losses = games - wins
        if losses < 0:
            row.fault("games", f"{games} games are too few for {wins} wins; correct one of them")
    if (wins or 0) + (losses or 0) > limits.RECORD_GAMES:
        row.fault(field, f"wins and losses add up to more than the limit of {limits.RECORD_GAMES:,} games")
    return wins, losses


def _optional(text: str, longest: int = limits.NAME_LENGTH) -> str | None:
    return None if is_blank(text) else name_cell(text, longest)


def _fields_where_na_is_a_name(rows: list[Row]) -> Iterator[str]:
    """Yield the fields in which NA does not mean "none": it is one team's code, or North America among regions."""
    codes = Counter(row.text("code").upper() for row in rows)
    if all(codes[code] <= 1 for code in _NA):
        yield "code"
    for field in ("conference", "division"):
        if any(_REGION.fullmatch(row.text(field)) for row in rows):
            yield field


def _pace(text: str) -> int | None:
    figure = cells.decimal_number(text)
    if figure is not None and int(figure + 0.5) not in _PACES:
        raise CellError(f"{quote_cell(text)} is not a pace; give the team's points a game, {_PACES[0]} to {_PACES[-1]}")
    return None if figure is None else int(figure + 0.5)


_CELLS: dict[str, Callable[[str], Any]] = {
    "name": name_cell,
    "code": partial(_optional, longest=limits.CODE_LENGTH),
    "season": lambda text: (season := _SEASON.fullmatch(text)) and season[1],
    "pace": _pace,
    **dict.fromkeys(("conference", "division", "owner", "formerly"), _optional),
}
