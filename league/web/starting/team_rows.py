"""Read the teams that the user typed into a table, and suggest real teams while they type."""

import csv
import io
from contextlib import suppress
from functools import cache

from engine.errors import InputError
from league.competition.facts import Entrant
from league.competition.naming import fold
from league.errors import FaultyFileError
from league.real_leagues.leagues import league_of
from league.real_leagues.teams import (
    RealTeam,
    all_teams,
    find_real_team,
    has_year_or_record,
    parse_team,
    split_year,
    with_full_year,
)
from league.uploads import Upload
from league.web.forms.fields import InputColumn, RowsField, whole_number
from league.web.vocabulary import browser_text

TEAM_COLUMNS = (
    InputColumn("name", "Team", "team"),
    InputColumn("wins", "Wins", "number"),
    InputColumn("losses", "Losses", "number"),
)
LEAGUE_COLUMNS = (
    *TEAM_COLUMNS,
    InputColumn("conference", "Conference", extra=True, optional=True),
    InputColumn("division", "Division", extra=True, optional=True),
    InputColumn("colors", "Colors", "colors", extra=True, optional=True),
)
TEAMS_HINT = (
    "Type to find a real team of any year, like “1996 Bulls”. Or make one up, and give its wins out of 82: "
    "41 is average, and 60 a contender."
)
EXAMPLE = "Team, Wins\n1996 Bulls,\nOtters, 45"
TYPED_FILE_NAME = "your table"  # the file name under which typed rows are read
_MAX_SUGGESTIONS = 8


def parse_rows(rows: RowsField, league: str | None = None) -> list[str]:
    """Return each row in the form that `parse_team` reads, such as "Otters:45". Mark any errors beside their cells."""
    found: dict[str, str] = {}
    for place, row in rows.filled():
        if not row["wins"]:
            row["name"] = rows.rows[place]["name"] = expand_team_name(row["name"])
        if faults := _row_faults(row):
            for key, problem in faults.items():
                rows.fault(place, key, problem)
            continue
        record = "-".join(filter(None, (row["wins"], row["losses"])))
        spelling = f"{row['name']}:{record}" if record else row["name"]
        try:
            team = parse_team(spelling, league)
        except InputError as error:
            rows.fault(place, "name", browser_text(error.parts))
            continue
        if team.name in found:
            rows.fault(place, "name", f"{team.name} is in the table twice; remove or change one")
        found[team.name] = spelling
        show_record(rows, place, team)
    return list(found.values())


def expand_team_name(typed: str | None) -> str:
    """Expand a real team that was typed with a short year, so that the user sees which team `96 bulls` is."""
    typed = typed or ""
    with suppress(InputError):
        if with_full_year(typed) != typed:
            return find_real_team(typed).as_entrant_with_year().name
    return typed


def show_record(rows: RowsField, place: int, team: Entrant) -> None:
    """Show a team's wins and losses as placeholders in its row."""
    rows.implied |= {(place, "wins"): team.wins, (place, "losses"): team.losses}


def _row_faults(row: dict[str, str]) -> dict[str, str]:
    faults = {
        key: f"Give its {key} as a whole number"
        for key in ("wins", "losses")
        if row[key] and (whole_number(row[key]) is None or len(row[key]) > 9)
    }
    if not row["name"]:
        faults["name"] = "Give the team a name"
    elif not row["wins"] and (row["losses"] or not has_year_or_record(row["name"])):
        faults["wins"] = "Give its wins, or for a real team its year, like “1996 Bulls”"
    return faults


def as_file(rows: RowsField) -> Upload:
    """Turn the typed rows into a CSV file, so that they are read like an uploaded teams file."""
    writer = csv.DictWriter(text := io.StringIO(), [column.key for column in rows.columns], quoting=csv.QUOTE_ALL)
    writer.writeheader()
    writer.writerows(row for _, row in rows.filled())
    return Upload(name=TYPED_FILE_NAME, content=text.getvalue().encode("utf-8-sig"))


def mark_file_faults(rows: RowsField, error: FaultyFileError) -> bool:
    """Mark a file's errors beside the cells of the table. Return False if they are not about the typed rows."""
    places = {number: place for number, (place, _) in enumerate(rows.filled(), 2)}
    if not all(fault.file == TYPED_FILE_NAME and fault.row in places for fault in error.faults):
        return False
    for fault in error.faults:
        rows.fault(places[fault.row], fault.column, fault.problem)
    return True


def search_teams(text: str) -> list[RealTeam]:
    """Return the real teams that match every typed word, with the best record first."""
    try:
        year, name = split_year(text)
    except InputError:
        return []
    words = [f" {word}" if word.isdecimal() else word for word in fold(name).split()]
    matches = (
        team for team, known in _search_index() if year in (None, team.season) and all(one in known for one in words)
    )
    return list(matches)[:_MAX_SUGGESTIONS] if year or words else []


@cache
def _search_index() -> list[tuple[RealTeam, str]]:
    def search_text(team: RealTeam) -> str:
        """Return the text to search in. It has the year's last two digits too, since users type those."""
        return f" {team.season} {team.season % 100:02d} " + fold(
            f"{team.name} {team.code} {league_of(team.league).name}"
        )

    return [(team, search_text(team)) for team in sorted(all_teams(), key=lambda team: -team.percentage)]
