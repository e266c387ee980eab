"""A teams file to one record a team."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from engine.matchup import ROLES
from league import limits
from league.importing import cells
from league.importing.cells import CellError, is_blank, key, name_cell, quoted
from league.importing.layout import keyword_cell
from league.importing.reading import Reading
from league.importing.table import Row, Table
from league.uploads import Upload

_HEADING = re.compile(r"([^\d:]+) (conference|division)", re.I)
_MARKS = re.compile(r"(?: ?\*)?(?: ?\(\d\d?\))?$")  # as standings have, for a playoff team and its seed
_PACES = range(30, 201)
_count = partial(cells.whole_number, most=limits.RECORD_GAMES)
_record = partial(cells.number_pair, most=limits.RECORD_GAMES)


class TeamRow(NamedTuple):
    """One team. `wins` is None where only a name is given, and `roles` where the row rates none."""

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


def read_teams(upload: Upload) -> Reading[TeamRow]:
    """The teams in a file. Faults in rows are returned; trouble with the whole file raises FileError or LimitError."""
    table = Table(upload, "teams")
    teams = _without_marks(table, [_team(table, row, headings) for row, headings in _under_headings(table)])
    return table.finish(_spelled_alike(_spelled_alike(teams, "conference"), "division"))


def _under_headings(table: Table) -> Iterator[tuple[Row, dict[str, str]]]:
    """Each team's row, with the conference and the division that the headings above it name."""
    headings: dict[str, str] = {}
    # A title alone may be just the league's name.
    texts = [row.lone or ("" if table.text(row, "wins") else table.text(row, "name")) for row in table.rows]
    on_top = [table.title if any(map(_HEADING.fullmatch, texts)) else "", table.header.label(table.places["name"][0])]
    for text, row in zip([*on_top, *texts], [None, None, *table.rows], strict=True):
        if heading := _HEADING.fullmatch(text):
            above = headings if heading[2].lower() == "division" else {}
            headings = above | {heading[2].lower(): heading[1]}
        elif row:
            yield row, headings
    for field in sorted(headings.keys() - table.places.keys()):
        table.reading.guess(f"each team's {field} is taken from the heading above it")


def _without_marks(table: Table, teams: list[TeamRow]) -> list[TeamRow]:
    """A column headed `name` is the user's own, where a star is part of the name."""
    plain = [team._replace(name=_MARKS.sub("", team.name, 1)) for team in teams]
    marked = [(team.name, bare.name) for team, bare in zip(teams, plain, strict=True) if team != bare]
    is_own = key(table.header.label(table.places["name"][0])) == "name"
    if is_own or not marked or len({bare.name for bare in plain} - {""}) < len({team.name for team in teams}):
        return teams
    table.reading.guess("stars and seeds are left off the names, so {} is {}".format(*map(quoted, marked[0])))
    return plain


def _spelled_alike(teams: list[TeamRow], field: str) -> list[TeamRow]:
    """With each name in its commonest spelling, so that "West", "west" and "West." are one conference."""
    usual: dict[str, str] = {}
    spellings: dict[str | None, Any] = {None: None}
    for name, _ in Counter(filter(None, (getattr(team, field) for team in teams))).most_common():
        spellings[name] = usual.setdefault(unicodedata.normalize("NFKC", name).casefold().rstrip("."), name)
    return [team._replace(**{field: spellings[getattr(team, field)]}) for team in teams]


def _team(table: Table, row: Row, headings: dict[str, str]) -> TeamRow:
    if not table.text(row, "name"):
        table.fault(row, "name", "the team has no name; give it one or delete the row")
    wins, losses = _wins_and_losses(table, row)
    ratings = [table.value(row, role, partial(keyword_cell, "rating")) for role in ROLES]
    season = re.fullmatch(r"(\d{4}(?:[-–/]\d\d(?:\d\d)?)?)(?:[.,]0+)?", table.text(row, "season"))
    return TeamRow(
        row=row.number,
        name=table.value(row, "name", name_cell) or "",
        wins=wins,
        losses=losses,
        code=table.value(row, "code", partial(_optional, longest=limits.CODE_LENGTH)),
        conference=table.value(row, "conference", _optional) or headings.get("conference"),
        division=table.value(row, "division", _optional) or headings.get("division"),
        roles=None if all(rating is None for rating in ratings) else tuple(rating or "" for rating in ratings),
        season=season[1] if season else None,
        pace=table.value(row, "pace", _pace),
        owner=table.value(row, "owner", _optional),
        formerly=table.value(row, "formerly", _optional),
    )


def _wins_and_losses(table: Table, row: Row) -> tuple[int | None, int | None]:
    field = "wins" if table.text(row, "wins") or "record" not in table.places else "record"
    text, losses = table.text(row, field), table.value(row, "losses", _count)
    if not cells.is_not_record(text) or (field == "record" and not text.isdecimal()):
        wins, losses = table.value(row, field, _record) or (None, losses)
    else:
        wins = table.value(row, field, _count)
    if is_blank(text) and losses is not None:
        table.fault(row, field, "there are losses but no wins; give the wins too")
    elif (wins or 0) + (losses or 0) > limits.RECORD_GAMES:
        table.fault(row, field, f"wins and losses add up to more than the limit of {limits.RECORD_GAMES:,} games")
    return wins, losses


def _optional(text: str, longest: int = limits.NAME_LENGTH) -> str | None:
    # NA may be a code, or North America.
    return None if is_blank(text) and text.upper() not in ("NA", "NAN", "TBA") else name_cell(text, longest)


def _pace(text: str) -> int | None:
    figure = cells.decimal_number(text)
    if figure is not None and int(figure + 0.5) not in _PACES:
        raise CellError(f"{quoted(text)} is not a pace; give the team's points a game, {_PACES[0]} to {_PACES[-1]}")
    return None if figure is None else int(figure + 0.5)
