"""A schedule or a results file to one record a game."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from datetime import timedelta
from functools import lru_cache, partial

from league import limits
from league.competition.facts import Entrant
from league.errors import FileError
from league.importing.cells import CellError, is_blank, key, number_pair, whole_number
from league.importing.dates import DateColumn, Days, small_hours
from league.importing.game_log import MATCHUP, read_game_log
from league.importing.game_row import GameRow, Side, game_between, side
from league.importing.layout import VOCABULARY, keyword, keyword_cell
from league.importing.reading import Reading
from league.importing.real_season import WantedSeason
from league.importing.table import Row, Table
from league.importing.team_names import TeamNames
from league.isolation import run_reader
from league.notices import Notice
from league.uploads import Upload, told_apart

_SIDES = ("visitor", "home")
_POINTS = ("visitor_points", "home_points")
_SCORES = (*_POINTS, "score", "points")
_BEFORE_NUMBER = re.compile(r"^(?:game)?[ #]*(?=\d|$)", re.I)
_CUP = re.compile(r"\bcup\b|in-season tournament", re.I)
# At a cell's start, since a reason or a new date may follow. "Postponed from Jan 4" marks the make-up game.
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
    """Read files that count as one, as `read_games` does but safely. The notices list the inexact team names."""
    read = partial(read_games, scores=scores, season=season, known_dates=known_dates, ignored_stages=ignored_stages)
    return run_reader(partial(_read_each, read, told_apart(uploads), TeamNames(entrants)), uploads)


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
    """The games in a file. Faults in rows are returned; trouble with the whole file raises FileError or LimitError.

    Rows of `ignored_stages`, or of another real `season`, are skipped and counted. `known_dates` settle day-first
    against month-first where the file does not.
    """
    table = Table(upload, "results" if scores else "schedule", may_be_long=True)
    is_log = not all(side in table.places for side in _SIDES)
    if scores and not ("points" in table.places if is_log else _place_points(table.places)):
        wanted = "a pts column" if is_log else "columns headed visitor_points and home_points"
        raise FileError(f"{upload.name} does not show which columns hold the two scores; give it {wanted}.")
    dates = DateColumn(table.dates, known_dates, season.days if season else (), table.header.grid.day_zero)
    rows: Iterable[Row] = (
        season.own_rows(table, dates.days, teams, real=not scores or bool(table.reading.site))
        if season
        else table.rows()
    )
    rows = _staged(table, _dated(table, rows, dates), teams, season if table.reading.site else None)
    games = _game_rows(rows, teams, dates, ignored_stages)
    return table.finish(read_game_log([*games], teams) if is_log else _read_list(games, teams))


def _game_rows(
    rows: Iterable[Row], teams: TeamNames, dates: DateColumn, ignored_stages: Collection[str]
) -> Iterator[Row]:
    """Yield the rows that are games to read, and count the others as skipped."""
    for row in rows:
        if reason := row.stage if row.stage in (*EXHIBITIONS, *ignored_stages) else _why_no_game(row, teams):
            row.table.reading.skip(reason)
            continue
        if not (row.date or row.lone or is_blank(row.text("date"))):
            row.date = row.value("date", dates.parse)  # which tells what is wrong with it
        yield row


def _place_points(places: dict[str, list[int]]) -> bool:
    """Give columns headed only "PTS" or "Score" to the teams, in the teams' order. False if that cannot be done."""
    unowned = places.pop("points", [])
    if any(field in places for field in _POINTS):
        return all(field in places for field in _POINTS)
    if len(unowned) == 1:
        places["score"] = unowned
    elif len(unowned) == 2:
        for own, index in zip(sorted(_SIDES, key=places.__getitem__), unowned, strict=True):
            places[f"{own}_points"] = [index]
    return len(unowned) in (1, 2)


def _dated(table: Table, rows: Iterable[Row], dates: DateColumn) -> Iterator[Row]:
    """Yield the rows, each with its date if it has a good one."""
    late = small_hours(dates.days)
    if not late and "time" in table.places:
        rows = list(rows)
        late = small_hours({row.text("time") for row in rows})
    if late:
        table.reading.guess("the times are taken for UTC: a game between midnight and 6 is of the day before")
    for row in rows:
        if day := dates.days.get(text := row.text("date")):
            row.date = day - timedelta(1) if late and (text in late or row.text("time") in late) else day
        yield row


def _staged(table: Table, rows: Iterable[Row], teams: TeamNames, season: WantedSeason | None) -> Iterator[Row]:
    """The rows but for headings, each with its stage. Only a site's dates are sure to be those of the `season`."""
    section = "playoffs" if named_stage(table.title) == "playoffs" else None
    games_on: Counter[object] = Counter()
    if season:
        rows = list(rows)
        games_on.update(row.date for row in rows)
    has_all_teams = games_on.total() > 2 * len(games_on)
    for row in rows:
        if row.lone and not _names_a_team(row, row.lone, teams):
            section = stage_under(row.lone, section)
            table.reading.skip("divider")
            continue
        row.stage = stage_of(row) or section
        if season and not row.stage:
            # The cup's other games count in the standings. Its final has a day to itself, if all teams are there.
            is_final = games_on[row.date] == 1 and has_all_teams and _CUP.search(row.text("notes"))
            row.stage = "cup final" if is_final else season.stage_on(row.date)
        yield row


def _names_a_team(row: Row, lone: str, teams: TeamNames) -> bool:
    """A lone team or matchup is a game with something missing, and any other lone text is a heading."""
    names = match.group(1, 3) if (match := MATCHUP.fullmatch(lone)) else (lone,)
    return lone in map(row.text, (*_SIDES, "matchup", "team")) and any(map(teams.knows, names))


def _why_no_game(row: Row, teams: TeamNames) -> str | None:
    """Why a row that is not a game is no fault either."""
    if reason := _why_called_off(row):
        return reason
    names = [*filter(None, map(row.text, (*_SIDES, "matchup", "opponent")))]
    strangers = [name for name in names if (is_blank(name) or name.lower() == "bye") and not teams.knows(name)]
    if "bye" in map(str.lower, strangers):
        return "bye"
    is_empty = strangers == names and all(is_blank(row.text(field)) for field in _SCORES)
    return "without teams" if is_empty else None


def _why_called_off(row: Row) -> str | None:
    """Return "postponed" or "canceled" if a cell says so and there is no score. Sites put it in any column."""
    if not _CALLED_OFF.search("\n".join(row.raw)):  # a quick way out for nearly every row
        return None
    team_columns = {index for field in (*_SIDES, "matchup", "team", "opponent") for index in row.texts(field)}
    mark = _CALLED_OFF.search("\n".join(cell for index, cell in enumerate(row.raw) if index not in team_columns))
    if not mark or any(re.match("0*[1-9]", row.text(field)) for field in _SCORES):
        return None
    return "postponed" if mark["postponed"] else "canceled"


def _read_list(rows: Iterable[Row], teams: TeamNames) -> Iterable[GameRow]:
    games: dict[object, GameRow] = {}
    for row in rows:
        number, lines = row.value("game", _game_number), row.text("lines")
        if game := game_between(*_sides(row, teams), team_field="home"):
            game = game._replace(game=number, lines=None if is_blank(lines) else lines)
            identity = (row.text("game_id") or row.number, game._replace(row=0))
            row.table.reading.skip("repeated", games.setdefault(identity, game) is not game)
    return games.values()


def _sides(row: Row, teams: TeamNames) -> tuple[Side, Side]:
    visitor, home, places = teams.named(row, "visitor"), teams.named(row, "home"), row.table.places
    if "score" not in places:
        return side(visitor, row, "visitor_points"), side(home, row, "home_points")
    score = row.value("score", lambda text: number_pair(text, limits.POINTS)) or (None, None)
    visitor_points, home_points = score if places["visitor"] < places["home"] else reversed(score)
    return Side(visitor, visitor_points, row, "score"), Side(home, home_points, row, "score")


def _game_number(text: str) -> int | None:
    number = whole_number(_BEFORE_NUMBER.sub("", text), limits.GAMES)
    if number == 0:
        raise CellError("games are numbered from 1; correct it, or delete the column")
    return number


EXHIBITIONS = ("preseason", "all-star", "cup final")  # which count for nothing
# In free text, "Final" is more likely a game's status, and "Group A" a cup played within the season.
_IN_NOTES = ("regular", "play-in", "playoffs", "tiebreaker", "preseason")


@lru_cache(maxsize=256)  # saves a fifth of the time for a file with a stage in every row
def named_stage(text: str) -> str | None:
    """Whatever years, numbers and ornaments go with its name."""
    return keyword("stage", re.sub(r"^\d*(the)?\d*(nba|baa)?|\d|(games?|schedule|results)\d*$", "", key(text[:80])))


def stage_under(heading: str, current: str | None) -> str | None:
    """One such as "November" changes nothing."""
    stage = named_stage(heading) or named_stage(re.split(r"[:,(]| [-–—] ", heading)[0])
    if stage == "final" and current not in ("winners", "losers"):
        return "playoffs"  # only double elimination has a stage called final
    return stage or current


def stage_of(row: Row) -> str | None:
    noted = (stage for stage in map(named_stage, row.texts("notes").values()) if stage in _IN_NOTES)
    if stage := row.value("stage", lambda text: named_stage(text) or keyword_cell("stage", text)) or next(noted, None):
        return stage
    if "playoff" in row.table.places:
        return keyword("mark", row.text("playoff")) or "playoffs"
    # NBA.com's ids are such as 0022200005 (the WNBA's start with 10) and 22022.
    # A spreadsheet drops the leading zeros, or adds .0.
    game, season = (row.text(field).partition(".")[0] for field in ("game_id", "season_id"))
    match = re.fullmatch(r"(?:[01]0)?([1-6])\d{7}", game) or re.fullmatch(r"([1-6])(?:19|20)\d\d", season)
    return VOCABULARY["ids"]["stages"][match[1]] if match else None
