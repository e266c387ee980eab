"""Teams typed into a table, and found as they are typed."""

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
    names_whole_team,
    parse_team,
    split_year,
    with_full_year,
)
from league.uploads import Upload
from league.web.forms.fields import Column, Rows, whole_number
from league.web.vocabulary import in_our_words

TEAM_COLUMNS = (Column("name", "Team", "team"), Column("wins", "Wins", "number"), Column("losses", "Losses", "number"))
LEAGUE_COLUMNS = (
    *TEAM_COLUMNS,
    Column("conference", "Conference", extra=True, optional=True),
    Column("division", "Division", extra=True, optional=True),
)
TEAMS_HINT = (
    "Type to find a real team of any year, as “1996 Bulls”. Or make one up, and give its wins out of 82: "
    "41 is average, and 60 a contender."
)
EXAMPLE = "Team, Wins\n1996 Bulls,\nOtters, 45"
TABLE = "your table"
_MOST_FOUND = 8


def spellings(rows: Rows, league: str | None = None) -> list[str]:
    """Each row as a team is spelled. What is wrong with any is put beside its cell."""
    found: dict[str, str] = {}
    for place, row in rows.filled():
        if not row["wins"]:
            row["name"] = rows.rows[place]["name"] = in_full(row["name"])
        if faults := _slips(row):
            for key, problem in faults.items():
                rows.fault(place, key, problem)
            continue
        record = "-".join(filter(None, (row["wins"], row["losses"])))
        spelling = f"{row['name']}:{record}" if record else row["name"]
        try:
            team = parse_team(spelling, league)
        except InputError as error:
            rows.fault(place, "name", in_our_words(error.parts))
            continue
        if team.name in found:
            rows.fault(place, "name", f"{team.name} is in the table twice; remove or change one")
        found[team.name] = spelling
        show_record(rows, place, team)
    return list(found.values())


def in_full(typed: str | None) -> str:
    """Spell out a real team that was typed with a short year, so that its user sees which one `96 bulls` is."""
    typed = typed or ""
    with suppress(InputError):
        if with_full_year(typed) != typed:
            return find_real_team(typed).abroad().name
    return typed


def show_record(rows: Rows, place: int, team: Entrant) -> None:
    rows.implied |= {(place, "wins"): team.wins, (place, "losses"): team.losses}


def _slips(row: dict[str, str]) -> dict[str, str]:
    slips = {
        key: f"Give its {key} as a whole number"
        for key in ("wins", "losses")
        if row[key] and (whole_number(row[key]) is None or len(row[key]) > 9)
    }
    if not row["name"]:
        slips["name"] = "Give the team a name"
    elif not row["wins"] and (row["losses"] or not names_whole_team(row["name"])):
        slips["wins"] = "Give its wins, or for a real team its year, as “1996 Bulls”"
    return slips


def as_file(rows: Rows) -> Upload:
    writer = csv.DictWriter(text := io.StringIO(), [column.key for column in rows.columns], quoting=csv.QUOTE_ALL)
    writer.writeheader()
    writer.writerows(row for _, row in rows.filled())
    return Upload(name=TABLE, content=text.getvalue().encode("utf-8-sig"))


def put_beside_cells(rows: Rows, error: FaultyFileError) -> bool:
    """Whether the faults were those of `as_file`."""
    places = {number: place for number, (place, _) in enumerate(rows.filled(), 2)}
    if not all(fault.file == TABLE and fault.row in places for fault in error.faults):
        return False
    for fault in error.faults:
        rows.fault(places[fault.row], fault.column, fault.problem)
    return True


def teams_like(text: str) -> list[RealTeam]:
    """The best first, of those that have every word."""
    try:
        year, name = split_year(text)
    except InputError:
        return []
    words = [f" {word}" if word.isdecimal() else word for word in fold(name).split()]
    fitting = (team for team, known in _index() if year in (None, team.season) and all(one in known for one in words))
    return list(fitting)[:_MOST_FOUND] if year or words else []


@cache
def _index() -> list[tuple[RealTeam, str]]:
    def known_as(team: RealTeam) -> str:
        """A year may be typed as its last two figures."""
        return f" {team.season} {team.season % 100:02d} " + fold(
            f"{team.name} {team.code} {league_of(team.league).name}"
        )

    return [(team, known_as(team)) for team in sorted(all_teams(), key=lambda team: -team.percentage)]
