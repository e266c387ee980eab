"""A season's fixtures from a user's schedule file."""

from collections.abc import Sequence

from league.competition.facts import Entrant, Fixture
from league.competition.format import STAGES
from league.competition.naming import find_entrant
from league.competition.schedule import dated_fixtures, undated_fixtures
from league.errors import Fault, FaultyFileError, FileError
from league.importing.games_file import read_games
from league.uploads import Upload


def fixtures_from_file(upload: Upload, entrants: Sequence[Entrant]) -> tuple[tuple[Fixture, ...], dict[str, int]]:
    """The regular-season fixtures, and the rows that were skipped."""
    later = {*STAGES, "tiebreaker"} - {"regular"}
    reading = read_games(upload, lambda text: find_entrant(entrants, text).id, scores=False, ignored_stages=later)
    rows, faults = reading.rows, reading.faults
    dated = [(row.date, row.visitor, row.home) for row in rows if row.date]
    if dated:
        faults += [
            Fault(row.row, "date", "it has no date though others do; fill it in.") for row in rows if not row.date
        ]
    if faults:
        raise FaultyFileError(upload.name, faults)
    if not rows:
        raise FileError(f"{upload.name} has no regular-season games; give a file that lists them.")
    fixtures = dated_fixtures(dated) if dated else undated_fixtures((row.visitor, row.home) for row in rows)
    return fixtures, reading.skipped
