"""A season's fixtures from a user's schedule file."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from league.competition.naming import find_entrant
from league.competition.records import Entrant, Fixture
from league.competition.schedule import dated_fixtures, undated_fixtures
from league.errors import Fault, FaultyFileError, FileError
from league.importing.games_file import read_games


def fixtures_from_file(path: Path, entrants: Sequence[Entrant]) -> tuple[tuple[Fixture, ...], dict[str, int]]:
    """The regular-season fixtures, and the rows that were skipped."""
    reading = read_games(path, lambda text: find_entrant(entrants, text).id, scores=False)
    rows = [row for row in reading.rows if row.stage in (None, "regular")]
    skipped = Counter(reading.skipped) + Counter(
        row.stage or "" for row in reading.rows if row.stage not in (None, "regular")
    )
    faults = list(reading.faults)
    dated = [(row.date, row.visitor, row.home) for row in rows if row.date]
    if dated:
        faults += [
            Fault(row.row, "date", "it has no date though others do; fill it in.") for row in rows if not row.date
        ]
    if faults:
        raise FaultyFileError(path.name, faults)
    playing = {team for row in rows for team in (row.visitor, row.home)}
    if not playing:
        raise FileError(f"{path.name} has no regular-season games; give a file that lists them.")
    fixtures = dated_fixtures(dated) if dated else undated_fixtures((row.visitor, row.home) for row in rows)
    return fixtures, dict(skipped)
