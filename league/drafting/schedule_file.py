"""A season's fixtures from a user's schedule file."""

from collections.abc import Sequence
from pathlib import Path

from league.competition.format import STAGES
from league.competition.naming import find_entrant
from league.competition.records import Entrant, Fixture
from league.competition.schedule import dated_fixtures, undated_fixtures
from league.errors import Fault, FaultyFileError, FileError
from league.importing.games_file import read_games


def fixtures_from_file(path: Path, entrants: Sequence[Entrant]) -> tuple[tuple[Fixture, ...], dict[str, int]]:
    """The regular-season fixtures, and the rows that were skipped."""
    later = {*STAGES, "tiebreaker"} - {"regular"}
    reading = read_games(path, lambda text: find_entrant(entrants, text).id, scores=False, ignored_stages=later)
    rows, faults = reading.rows, reading.faults
    dated = [(row.date, row.visitor, row.home) for row in rows if row.date]
    if dated:
        faults += [
            Fault(row.row, "date", "it has no date though others do; fill it in.") for row in rows if not row.date
        ]
    if faults:
        raise FaultyFileError(path.name, faults)
    if not rows:
        raise FileError(f"{path.name} has no regular-season games; give a file that lists them.")
    fixtures = dated_fixtures(dated) if dated else undated_fixtures((row.visitor, row.home) for row in rows)
    return fixtures, reading.skipped
