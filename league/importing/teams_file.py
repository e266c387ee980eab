"""A teams file to one record a team."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from engine.matchup import ROLES
from league import limits
from league.importing.cells import CellError, is_blank, key, number_pair, quoted, whole_number
from league.importing.headers import Layout
from league.importing.reading import Reading
from league.importing.table import Row, Table, read_table
from league.uploads import Upload

_LAYOUT = Layout(
    {
        "name": ("name", "team name", "full name", "team", "club", "club name", "teams", "names", "franchise"),
        "wins": ("wins", "w", "won", "win", "games won", "victories", "total wins"),
        "losses": ("losses", "l", "lost", "loss", "games lost", "defeats", "total losses"),
        "record": ("record", "w-l", "won-lost", "win-loss", "overall"),
        "code": ("code", "team code", "abbreviation", "team abbreviation", "abbr", "abbrev", "team abbr", "tm"),
        "conference": ("conference", "conf", "conference name"),
        "division": ("division", "div", "division name"),
        "season": ("season", "year"),
        **{role: (role, role.replace("center", "centre")) for role in ROLES},
    },
    needs=[("name",)],
    tabs=("teams", "standings"),
)
_RATINGS = {"icon": "icon", "prospect": "prospect", "neither": "", "none": "", "no": "", "normal": ""}
_count = partial(whole_number, most=limits.RECORD_GAMES)
_record = partial(number_pair, most=limits.RECORD_GAMES)


class TeamRow(NamedTuple):
    """One team. `wins` is None where only a name is given, and `roles` where the row rates none."""

    row: int
    name: str
    wins: int | None
    losses: int | None
    code: str | None
    conference: str | None
    division: str | None
    roles: tuple[str, ...] | None


def read_teams(upload: Upload) -> Reading[TeamRow]:
    """The teams in a file. Faults in rows are returned; trouble with the whole file raises FileError or LimitError."""
    reading: Reading[TeamRow] = Reading(upload.name)
    table = read_table(upload, _LAYOUT, reading)
    teams = [_team(table, row) for row in table.rows]
    conferences = _usual_spellings(team.conference for team in teams)
    divisions = _usual_spellings(team.division for team in teams)
    reading.keep_sound(
        [team._replace(conference=conferences[team.conference], division=divisions[team.division]) for team in teams]
    )
    return reading


def _usual_spellings(names: Iterable[str | None]) -> dict[str | None, str | None]:
    """Each name's commonest spelling, so that "West", "west" and "West." are one conference."""
    usual: dict[str, str] = {}
    spellings: dict[str | None, str | None] = {None: None}
    for name, _ in Counter(filter(None, names)).most_common():
        folded = unicodedata.normalize("NFKC", name).casefold().rstrip(".")
        spellings[name] = usual.setdefault(folded, name)
    return spellings


def _team(table: Table, row: Row) -> TeamRow:
    if not table.text(row, "name"):
        table.fault(row, "name", "the team has no name; give it one or delete the row")
    name = table.value(row, "name", _name) or ""
    wins, losses = _wins_and_losses(table, row)
    season = table.text(row, "season")
    if wins is None and re.fullmatch(r"\d{4}(-\d\d(\d\d)?)?", season) and not re.search(r"\d{4}|:", name):
        name = f"{season} {name}"  # the spelling of a real team
    ratings = [table.value(row, role, _rating) for role in ROLES]
    return TeamRow(
        row.number,
        name,
        wins,
        losses,
        table.value(row, "code", partial(_optional, longest=limits.CODE_LENGTH)),
        table.value(row, "conference", _optional),
        table.value(row, "division", _optional),
        None if all(rating is None for rating in ratings) else tuple(rating or "" for rating in ratings),
    )


def _wins_and_losses(table: Table, row: Row) -> tuple[int | None, int | None]:
    faults = len(table.reading.faults)
    field = "wins" if table.text(row, "wins") or "record" not in table.places else "record"
    losses = table.value(row, "losses", _count)
    if field == "record" or (losses is None and re.fullmatch(r"\d+ ?[-–] ?\d+", table.text(row, field))):
        wins, losses = table.value(row, field, _record) or (None, losses)
    else:
        wins = table.value(row, field, _count)
    if wins is None and losses is not None and len(table.reading.faults) == faults:
        table.fault(row, field, "there are losses but no wins; give the wins too")
    elif (wins or 0) + (losses or 0) > limits.RECORD_GAMES:
        table.fault(row, field, f"wins and losses add up to more than the limit of {limits.RECORD_GAMES:,} games")
    return wins, losses


def _name(text: str, longest: int = limits.NAME_LENGTH) -> str:
    if len(text) > longest:
        raise CellError(f"{quoted(text)} is longer than {longest} characters; shorten it")
    if any(unicodedata.category(letter) in ("Cc", "Cs") or letter == "\ufffd" for letter in text):
        raise CellError(f"{quoted(text)} holds a character that cannot be shown; type it again")
    if text in ("#REF!", "#NAME?", "#VALUE!", "#N/A", "#ERROR!"):
        raise CellError(f"{quoted(text)} is a spreadsheet's error; type the text itself")
    return text


def _optional(text: str, longest: int = limits.NAME_LENGTH) -> str | None:
    # NA may be a code, or North America.
    return None if is_blank(text) and text.upper() not in ("NA", "NAN", "TBA") else _name(text, longest)


def _rating(text: str) -> str | None:
    rating = _RATINGS.get(key(text))
    if rating is None and not is_blank(text):
        raise CellError(f"{quoted(text)} is not a rating; use icon, prospect or neither")
    return rating
