"""A competition's teams from a user's file."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from engine.errors import InputError
from engine.rules.matchup import SEASON_GAMES
from league import limits
from league.competition.facts import Entrant
from league.competition.naming import closest_matches, fold, name_key
from league.errors import FaultyFileError, UnknownTeamError
from league.importing.layout import Layout
from league.importing.reading import Reading, Understanding, understanding
from league.importing.team_names import inexact_names
from league.importing.teams_file import TeamRow, read_teams
from league.isolation import run_reader
from league.notices import warning
from league.real_leagues.teams import made_up, names_whole_team, parse_team, split_year, with_full_year, with_record
from league.setup.entrants import check_count
from league.text import a_few, checked_name
from league.uploads import Upload

_AVERAGE_WINS = SEASON_GAMES // 2
_GIVE_WINS = f"give them out of {SEASON_GAMES}, or for a real team put its year in the name, like '1996 Bulls'"
_OF_WINS = [Layout("teams").columns[field].meaning for field in ("wins", "record")]


def teams_from_file(
    upload: Upload,
    most: int,
    *,
    aligned: bool,
    league: str | None = None,
    known: Callable[[TeamRow], Entrant | None] = lambda row: None,
) -> tuple[list[Entrant], Understanding]:
    """Conferences and divisions are read only if `aligned`. `known` gives the team of a row that needs no record."""
    reading = run_reader(partial(read_teams, upload), [upload])
    if len(reading.rows) > most:
        check_count(len(reading.rows), most)
    teams, completed, inexact = [], [], {}
    average: list[str] = []
    wins_column = next((column.header for column in reading.columns if column.meaning in _OF_WINS), None)
    is_list_of_names = all(column.meaning for column in reading.columns)  # or an unread column may hold the wins
    first_rows: dict[tuple[str, str], int] = {}
    for row in reading.rows:
        try:
            spelling = _spelling(row)
            own = known(row)
            if own is None and row.wins is None and not names_whole_team(spelling):
                if wins_column:
                    reading.fault(row.row, wins_column, f"{row.name} has no wins; {_GIVE_WINS}.")
                    continue
                if is_list_of_names:
                    own = made_up(row.name, _AVERAGE_WINS, None)
                    average.append(own.name)
            team = own or _team(row, spelling, league)
        except InputError as error:
            reading.fault(row.row, "name", str(error))
            continue
        if team.origin and not own and fold(split_year(spelling)[1]) not in map(fold, _real_spellings(team)):
            inexact[spelling] = team.name
        if team.origin and not own and row.wins is not None and row.losses is None:
            completed.append(f"{team.name} {team.wins}-{team.losses}")
        team = team._replace(
            code=_label(reading, row, "code") or team.code,
            roles=row.roles or team.roles,
            pace=row.pace or team.pace,
            owner=_label(reading, row, "owner") or team.owner,
        )
        if aligned:
            team = team._replace(
                conference=_label(reading, row, "conference"), division=_label(reading, row, "division")
            )
        for column, text in (("name", team.name), ("code", team.code)):
            first = first_rows.setdefault((column, name_key(text)), row.row)
            if text and first != row.row:
                reading.fault(row.row, column, f"{text} is in row {first} too; remove or change one.")
                break
        teams.append(team)
    if reading.faults:
        raise FaultyFileError(reading.faults)
    if completed:
        reading.guess(f"wins with no losses are those of real teams: {a_few(completed, 4)}")
    if average:
        why = f"{upload.name} gives no wins, so these are average teams, with {_AVERAGE_WINS} each: {a_few(average)}."
        reading.notices.append(warning("guess", why))
    return teams, understanding([reading], inexact_names(inexact))


def _spelling(row: TeamRow) -> str:
    """As a real team would be typed."""
    has_year_apart = row.season and not re.search(r"\d{4}|:", row.name)
    return f"{row.season} {row.name}" if has_year_apart else with_full_year(row.name)


def _team(row: TeamRow, spelling: str, league: str | None) -> Entrant:
    if row.wins is None:
        return _named(spelling, league)
    if row.season and row.losses is None:  # a column of years may be the user's own league's, so the wins must fit too
        with suppress(InputError):
            if (team := _named(spelling, league)).origin and team.wins == row.wins:
                return team
    return with_record(row.name, row.wins, row.losses, league)


def _named(spelling: str, league: str | None) -> Entrant:
    team = parse_team(spelling, league)
    if team.origin and not closest_matches(split_year(spelling)[1], {0: _real_spellings(team)}, whole_words=True):
        raise UnknownTeamError(f"'{spelling}' is only part of a name; did you mean {team.name}?")
    return team


def _real_spellings(team: Entrant) -> tuple[str, str]:
    """A real team's code and name, without their year."""
    return split_year(team.origin or "")[1], split_year(team.name)[1]


def _label(reading: Reading[TeamRow], row: TeamRow, column: str) -> str | None:
    if text := getattr(row, column):
        try:
            return checked_name(text, column, limits.CODE_LENGTH if column == "code" else limits.NAME_LENGTH)
        except InputError as error:
            reading.fault(row.row, column, str(error))
    elif column in ("conference", "division") and any(getattr(other, column) for other in reading.rows):
        reading.fault(row.row, column, f"{row.name} has no {column} though others do; fill it in.")
    return None
