"""A season's fixtures from a user's schedule file."""

from collections.abc import Sequence

from league.competition.facts import Entrant, Fixture
from league.competition.format import STAGES
from league.competition.schedule import dated_fixtures, undated_fixtures
from league.errors import FaultyFileError, FileError
from league.importing.games_file import read_games
from league.importing.reading import notices_of
from league.importing.team_names import TeamNames
from league.notices import Notice
from league.uploads import Upload


def fixtures_from_files(
    uploads: Sequence[Upload], entrants: Sequence[Entrant]
) -> tuple[tuple[Fixture, ...], list[Notice]]:
    """The regular-season fixtures of files that count as one."""
    teams, later = TeamNames(entrants), {*STAGES, "tiebreaker"} - {"regular"}
    readings = [read_games(upload, teams, scores=False, ignored_stages=later) for upload in uploads]
    rows = [row for reading in readings for row in reading.rows]
    dated = [(row.date, row.visitor, row.home) for row in rows if row.date]
    for reading in readings if dated else ():
        for row in reading.rows:
            if not row.date:
                reading.fault(row.row, "date", "it has no date though others do; fill it in.")
    if faults := [fault for reading in readings for fault in reading.faults]:
        raise FaultyFileError(faults)
    if not rows:
        raise FileError(f"{uploads[0].name} has no regular-season games; give a file that lists them.")
    fixtures = dated_fixtures(dated) if dated else undated_fixtures((row.visitor, row.home) for row in rows)
    return fixtures, [*notices_of(readings), *teams.notices()]
