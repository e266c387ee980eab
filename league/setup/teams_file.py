"""A competition's teams from a user's file."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from engine.errors import InputError
from engine.matchup import SEASON_GAMES
from league import limits
from league.competition.facts import Entrant
from league.competition.naming import closest_matches, fold, name_key
from league.errors import FaultyFileError, UnknownTeamError
from league.history.teams import made_up, parse_team, split_year
from league.importing.reading import Reading, Understanding, understanding
from league.importing.team_names import inexact_names
from league.importing.teams_file import TeamRow, read_teams
from league.isolation import run_reader
from league.setup.entrants import check_count
from league.text import a_few, checked_name
from league.uploads import Upload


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
    first_rows: dict[tuple[str, str], int] = {}
    for row in reading.rows:
        try:
            spelling = _spelling(row)
            own = known(row)
            team = own or _team(row, spelling, league)
        except InputError as error:
            reading.fault(row.row, "name", str(error))
            continue
        if team.origin and not own and fold(split_year(spelling)[1]) not in map(fold, _real_spellings(team)):
            inexact[spelling] = team.name
        if team.origin and not own and row.wins is not None:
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
    return teams, understanding([reading], inexact_names(inexact))


def _spelling(row: TeamRow) -> str:
    """As a real team would be typed."""
    return f"{row.season} {row.name}" if row.season and not re.search(r"\d{4}|:", row.name) else row.name


def _team(row: TeamRow, spelling: str, league: str | None) -> Entrant:
    if row.wins is None:
        return _named(spelling, league)
    if row.losses is None:  # not every real season had 82 games
        with suppress(InputError):
            if (
                (team := _named(spelling, league)).origin
                and team.wins == row.wins
                and (row.season or team.losses != SEASON_GAMES - row.wins)
            ):
                return team
    return made_up(row.name, row.wins, row.losses)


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
