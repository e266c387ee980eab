"""Read a schedule or a results file into one record per game."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from datetime import timedelta
from functools import lru_cache, partial

from league import limits
from league.competition.facts import Entrant
from league.errors import FileError
from league.importing.cells import CellError, comparison_key, is_blank, number_pair, whole_number
from league.importing.dates import DateColumn, Days, find_night_times
from league.importing.game_log import MATCHUP, read_game_log
from league.importing.game_row import GameRow, Side, game_between, read_side
from league.importing.layout import VOCABULARY, keyword, keyword_cell
from league.importing.reading import Reading
from league.importing.real_season import WantedSeason
from league.importing.table import Row, Table
from league.importing.team_names import TeamNames
from league.isolation import run_reader
from league.notices import Notice
from league.uploads import Upload, with_unique_names

_SIDES = ("visitor", "home")
_POINTS = ("visitor_points", "home_points")
_SCORES = (*_POINTS, "score", "points")
_EXHIBITIONS = ("preseason", "all-star", "cup final")  # games of these stages are skipped
# The stages that a note may name. In a note, "Final" is more likely a game's status, and "Group A" an in-season cup.
_STAGES_IN_NOTES = ("regular", "play-in", "playoffs", "tiebreaker", "preseason")
_BEFORE_NUMBER = re.compile(r"^(?:game)?[ #]*(?=\d|$)", re.I)
_CUP = re.compile(r"\bcup\b|in-season tournament", re.I)
# Match at the start of a cell, since a reason or a new date may follow. "Postponed from Jan 4" is the make-up game.
_CALLED_OFF = re.compile(
    r"^[ (]*(?:game |status_)?(?:(?P<postponed>postponed|ppd|p-p)|cancell?ed|abandoned)\b(?!.*\bfrom\b)", re.I | re.M
)


def read_game_files(
    uploads: Sequence[Upload],
    entrants: Sequence[Entrant],
    *,
    scores: bool,
    season: WantedSeason | None = None,
    known_dates: Days = (),
    ignored_stages: Collection[str] = (),
) -> tuple[list[Reading[GameRow]], list[Notice]]:
    """Run `read_games` on each file, in a separate process. The notices list the team names that matched inexactly."""
    read = partial(read_games, scores=scores, season=season, known_dates=known_dates, ignored_stages=ignored_stages)
    return run_reader(partial(_read_each, read, with_unique_names(uploads), TeamNames(entrants)), uploads)


def _read_each(
    read: Callable[[Upload, TeamNames], Reading[GameRow]], uploads: Sequence[Upload], teams: TeamNames
) -> tuple[list[Reading[GameRow]], list[Notice]]:
    return [read(upload, teams) for upload in uploads], teams.notices()


def read_games(
    upload: Upload,
    teams: TeamNames,
    *,
    scores: bool,
    season: WantedSeason | None = None,
    known_dates: Days = (),
    ignored_stages: Collection[str] = (),
) -> Reading[GameRow]:
    """Read the games in a file. Faults in rows are returned; a bad file as a whole raises FileError or LimitError.

    Rows from `ignored_stages`, or from a real season other than `season`, are skipped and counted. `known_dates` decide
    whether the day or the month comes first, if the file does not show it.
    """
    table = Table(upload, "results" if scores else "schedule", may_be_long=True)
    is_log = not all(side in table.field_columns for side in _SIDES)
    if scores and not ("points" in table.field_columns if is_log else _assign_points_columns(table.field_columns)):
        wanted = "a pts column" if is_log else "columns headed visitor_points and home_points"
        raise FileError(f"{upload.name} does not show which columns hold the two scores; give it {wanted}.")
    dates = DateColumn(table.dates, known_dates, season.days if season else (), table.header.grid.day_zero)
    has_real_dates = not scores or bool(table.reading.site)
    rows: Iterable[Row] = season.own_rows(table, dates.days, teams, has_real_dates) if season else table.rows()
    rows = _with_stages(table, _with_dates(table, rows, dates), teams, season if table.reading.site else None)
    games = _game_rows(rows, teams, dates, ignored_stages)
    return table.finish(read_game_log([*games], teams) if is_log else _read_game_list(games, teams))


def _game_rows(
    rows: Iterable[Row], teams: TeamNames, dates: DateColumn, ignored_stages: Collection[str]
) -> Iterator[Row]:
    """Yield the rows that are games to read, and count the others as skipped."""
    for row in rows:
        if reason := row.stage if row.stage in (*_EXHIBITIONS, *ignored_stages) else _why_no_game(row, teams):
            row.table.reading.skip(reason)
            continue
        if not (row.date or row.only_text or is_blank(row.text("date"))):
            row.date = row.value("date", dates.parse)  # this records what is wrong with the date
        yield row


def _assign_points_columns(field_columns: dict[str, list[int]]) -> bool:
    """Assign columns headed only "PTS" or "Score" to the teams, in order. Return whether both scores have a column."""
    unassigned = field_columns.pop("points", [])
    if any(field in field_columns for field in _POINTS):
        return all(field in field_columns for field in _POINTS)
    if len(unassigned) == 1:
        field_columns["score"] = unassigned
    elif len(unassigned) == 2:
        for own, index in zip(sorted(_SIDES, key=field_columns.__getitem__), unassigned, strict=True):
            field_columns[f"{own}_points"] = [index]
    return len(unassigned) in (1, 2)


def _with_dates(table: Table, rows: Iterable[Row], dates: DateColumn) -> Iterator[Row]:
    """Yield the rows, setting the date of each one that has a valid date."""
    night_times = find_night_times(dates.days)
    if not night_times and "time" in table.field_columns:
        rows = list(rows)
        night_times = find_night_times({row.text("time") for row in rows})
    if night_times:
        table.reading.guess(
            "the times are read as UTC, so a game between midnight and 6 a.m. counts for the day before"
        )
    for row in rows:
        if day := dates.days.get(text := row.text("date")):
            row.date = (
                day - timedelta(1) if night_times and (text in night_times or row.text("time") in night_times) else day
            )
        yield row


def _with_stages(table: Table, rows: Iterable[Row], teams: TeamNames, season: WantedSeason | None) -> Iterator[Row]:
    """Yield the rows that are not headings, setting the stage of each.

    With `season`, a row that names no stage gets it from its date. Pass it only for a known site's file, whose dates
    are real.
    """
    section = "playoffs" if _parse_stage(table.title) == "playoffs" else None
    games_on: Counter[object] = Counter()
    if season:
        rows = list(rows)
        games_on.update(row.date for row in rows)
    has_all_teams = games_on.total() > 2 * len(games_on)
    for row in rows:
        if row.only_text and not _names_a_team(row, row.only_text, teams):
            section = _stage_under(row.only_text, section)
            table.reading.skip("divider")
            continue
        row.stage = _stage_of(row) or section
        if season and not row.stage:
            # Only the cup's final is left out of the standings. In a whole league's file, it is its day's only game.
            is_final = games_on[row.date] == 1 and has_all_teams and _CUP.search(row.text("notes"))
            row.stage = "cup final" if is_final else season.stage_on(row.date)
        yield row


def _names_a_team(row: Row, only_text: str, teams: TeamNames) -> bool:
    """Check whether a row's only text is a team or a matchup. Then the row is an incomplete game, and not a heading."""
    names = match.group(1, 3) if (match := MATCHUP.fullmatch(only_text)) else (only_text,)
    return only_text in map(row.text, (*_SIDES, "matchup", "team")) and any(map(teams.knows, names))


def _why_no_game(row: Row, teams: TeamNames) -> str | None:
    """Return the reason to skip a row that is neither a game nor a mistake, such as a bye, or else None."""
    if reason := _why_called_off(row):
        return reason
    names = [*filter(None, map(row.text, (*_SIDES, "matchup", "opponent")))]
    placeholders = [name for name in names if (is_blank(name) or name.lower() == "bye") and not teams.knows(name)]
    if "bye" in map(str.lower, placeholders):
        return "bye"
    is_empty = placeholders == names and all(is_blank(row.text(field)) for field in _SCORES)
    return "without teams" if is_empty else None


def _why_called_off(row: Row) -> str | None:
    """Return "postponed" or "canceled" if a cell says so and there is no score. Sites put it in any column."""
    if not _CALLED_OFF.search("\n".join(row.raw)):  # a quick check that rules out nearly every row
        return None
    team_columns = {index for field in (*_SIDES, "matchup", "team", "opponent") for index in row.texts(field)}
    mark = _CALLED_OFF.search("\n".join(cell for index, cell in enumerate(row.raw) if index not in team_columns))
    if not mark or any(re.match("0*[1-9]", row.text(field)) for field in _SCORES):
        return None
    return "postponed" if mark["postponed"] else "canceled"


def _read_game_list(rows: Iterable[Row], teams: TeamNames) -> Iterable[GameRow]:
    """Read a file that has one row per game, skipping games that are repeated under the same id."""
    games: dict[object, GameRow] = {}
    for row in rows:
        number, lines = row.value("game", _game_number), row.text("lines")
        if game := game_between(*_sides(row, teams), team_field="home"):
            game = game._replace(game=number, lines=None if is_blank(lines) else lines)
            identity = (row.text("game_id") or row.number, game._replace(row=0))
            row.table.reading.skip("repeated", games.setdefault(identity, game) is not game)
    return games.values()


def _sides(row: Row, teams: TeamNames) -> tuple[Side, Side]:
    visitor, home, field_columns = (
        teams.read_team(row, "visitor"),
        teams.read_team(row, "home"),
        row.table.field_columns,
    )
    if "score" not in field_columns:
        return read_side(visitor, row, "visitor_points"), read_side(home, row, "home_points")
    score = row.value("score", lambda text: number_pair(text, limits.POINTS)) or (None, None)
    visitor_points, home_points = score if field_columns["visitor"] < field_columns["home"] else reversed(score)
    return Side(visitor, visitor_points, row, "score"), Side(home, home_points, row, "score")


def _game_number(text: str) -> int | None:
    number = whole_number(_BEFORE_NUMBER.sub("", text), limits.GAMES)
    if number == 0:
        raise CellError("games are numbered from 1; correct it, or delete the column")
    return number


@lru_cache(maxsize=256)  # saves a fifth of the time for a file with a stage in every row
def _parse_stage(text: str) -> str | None:
    """Return the stage that a text names, ignoring years, numbers and words such as "NBA" or "games"."""
    return keyword(
        "stage", re.sub(r"^\d*(the)?\d*(nba|baa)?|\d|(games?|schedule|results)\d*$", "", comparison_key(text[:80]))
    )


def _stage_under(heading: str, current: str | None) -> str | None:
    """Return the stage of the rows under a heading. One that names no stage, such as "November", keeps `current`."""
    stage = _parse_stage(heading) or _parse_stage(re.split(r"[:,(]| [-–—] ", heading)[0])
    if stage == "final" and current not in ("winners", "losers"):
        return "playoffs"  # only double elimination has a stage called final
    return stage or current


def _stage_of(row: Row) -> str | None:
    """Return the stage that a row gives in its stage, notes or playoff column, or else in its NBA.com id."""
    noted = (stage for stage in map(_parse_stage, row.texts("notes").values()) if stage in _STAGES_IN_NOTES)
    if stage := row.value("stage", lambda text: _parse_stage(text) or keyword_cell("stage", text)) or next(noted, None):
        return stage
    if "playoff" in row.table.field_columns:
        return keyword("mark", row.text("playoff")) or "playoffs"
    # NBA.com's ids are such as 0022200005 (the WNBA's start with 10) and 22022.
    # A spreadsheet drops the leading zeros, or adds .0.
    game, season = (row.text(field).partition(".")[0] for field in ("game_id", "season_id"))
    match = re.fullmatch(r"(?:[01]0)?([1-6])\d{7}", game) or re.fullmatch(r"([1-6])(?:19|20)\d\d", season)
    return VOCABULARY["ids"]["stages"][match[1]] if match else None
