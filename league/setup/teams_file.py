"""Read a competition's teams from a user's file."""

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
from league.importing.reading import ImportSummary, Reading, summarize_readings
from league.importing.team_names import inexact_names
from league.importing.teams_file import TeamRow, read_teams
from league.isolation import run_reader
from league.notices import warning
from league.real_leagues.teams import (
    has_year_or_record,
    made_up_team,
    parse_team,
    split_year,
    team_with_record,
    with_full_year,
)
from league.setup.entrants import check_count
from league.text import join_few, validate_name
from league.uploads import Upload

_AVERAGE_WINS = SEASON_GAMES // 2
_GIVE_WINS = f"give them out of {SEASON_GAMES}, or for a real team put its year in the name, like '1996 Bulls'"
_WINS_MEANINGS = [Layout("teams").columns[field].meaning for field in ("wins", "record")]


def teams_from_file(
    upload: Upload,
    most: int,
    *,
    aligned: bool,
    league: str | None = None,
    known: Callable[[TeamRow], Entrant | None] = lambda row: None,
) -> tuple[list[Entrant], ImportSummary]:
    """Return the teams in a file, and how the file was read.

    Conferences and divisions are read only if `aligned` is true. `known` may return the team for a row, which then
    needs no record.
    """
    reading = run_reader(partial(read_teams, upload), [upload])
    if len(reading.rows) > most:
        check_count(len(reading.rows), most)
    teams, completed, inexact = [], [], {}
    average: list[str] = []
    wins_column = next((column.header for column in reading.columns if column.meaning in _WINS_MEANINGS), None)
    is_list_of_names = all(column.meaning for column in reading.columns)  # an unread column might hold the wins
    first_rows: dict[tuple[str, str], int] = {}
    for row in reading.rows:
        try:
            spelling = _spelling(row)
            known_team = known(row)
            if known_team is None and row.wins is None and not has_year_or_record(spelling):
                if wins_column:
                    reading.fault(row.row, wins_column, f"{row.name} has no wins; {_GIVE_WINS}.")
                    continue
                if is_list_of_names:
                    known_team = made_up_team(row.name, _AVERAGE_WINS, None)
                    average.append(known_team.name)
            team = known_team or _team_of_row(row, spelling, league)
        except InputError as error:
            reading.fault(row.row, "name", str(error))
            continue
        if team.origin and not known_team and fold(split_year(spelling)[1]) not in map(fold, _real_spellings(team)):
            inexact[spelling] = team.name
        if team.origin and not known_team and row.wins is not None and row.losses is None:
            completed.append(f"{team.name} {team.wins}-{team.losses}")
        team = team._replace(
            code=_read_label(reading, row, "code") or team.code,
            roles=row.roles or team.roles,
            pace=row.pace or team.pace,
            owner=_read_label(reading, row, "owner") or team.owner,
            colors=row.colors or team.colors,
        )
        if aligned:
            team = team._replace(
                conference=_read_label(reading, row, "conference"), division=_read_label(reading, row, "division")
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
        reading.guess(f"rows with wins but no losses were matched to these real teams: {join_few(completed, 4)}")
    if average:
        why = (
            f"{upload.name} gives no wins, so these are average teams, with {_AVERAGE_WINS} each: {join_few(average)}."
        )
        reading.notices.append(warning("guess", why))
    return teams, summarize_readings([reading], inexact_names(inexact))


def _spelling(row: TeamRow) -> str:
    """Return a row's name and year in the form in which a user would type a real team."""
    has_year_apart = row.season and not re.search(r"\d{4}|:", row.name)
    return f"{row.season} {row.name}" if has_year_apart else with_full_year(row.name)


def _team_of_row(row: TeamRow, spelling: str, league: str | None) -> Entrant:
    if row.wins is None:
        return _parse_whole_name(spelling, league)
    if row.season and row.losses is None:  # the years may be those of the user's own league, so check the wins too
        with suppress(InputError):
            if (team := _parse_whole_name(spelling, league)).origin and team.wins == row.wins:
                return team
    return team_with_record(row.name, row.wins, row.losses, league)


def _parse_whole_name(spelling: str, league: str | None) -> Entrant:
    """Parse a team's name. A real team must be named in whole words."""
    team = parse_team(spelling, league)
    if team.origin and not closest_matches(split_year(spelling)[1], {0: _real_spellings(team)}, whole_words=True):
        raise UnknownTeamError(f"'{spelling}' is only part of a name; did you mean {team.name}?")
    return team


def _real_spellings(team: Entrant) -> tuple[str, str]:
    """Return a real team's code and name, without the year."""
    return split_year(team.origin or "")[1], split_year(team.name)[1]


def _read_label(reading: Reading[TeamRow], row: TeamRow, column: str) -> str | None:
    """Return the validated text in one column of a row, or None. A problem is recorded as a fault of the reading."""
    if text := getattr(row, column):
        try:
            return validate_name(text, column, limits.CODE_LENGTH if column == "code" else limits.NAME_LENGTH)
        except InputError as error:
            reading.fault(row.row, column, str(error))
    elif column in ("conference", "division") and any(getattr(other, column) for other in reading.rows):
        reading.fault(row.row, column, f"{row.name} has no {column} though others do; fill it in.")
    return None
