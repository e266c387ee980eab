"""Read a competition's rows, and calculate their checksums."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, select

from league.competition.facts import Competition
from league.competition.formats.format import format_from_data
from league.competition.off_season import off_season_from_data
from league.errors import InvalidFactsError
from league.store import checksums, rows
from league.store.cache import Stored
from league.store.heads import Head
from league.store.models import BOX_SCORES, COMPETITIONS, ENTRANTS, FIXTURES


class LoadedCompetition(NamedTuple):
    """Holds a competition as it was read, with the checksums calculated from its rows."""

    competition: Competition
    checksum: int
    results_checksum: int


def read_verified(connection: Connection, key: int, head: Head) -> Competition:
    """Read a competition, and raise an error unless its checksums match those in `head`."""
    found = read_all(connection, key)
    if found.checksum != head.setup_checksum:
        raise InvalidFactsError("its teams, schedule or format are not as they were written")
    if found.results_checksum != head.results_checksum:
        raise InvalidFactsError("its results are not as they were written")
    return found.competition


def check_result_checksums(connection: Connection, stored: Stored) -> None:
    """Check each result's own checksum, which only `mend` relies on."""
    own = connection.scalars(select(BOX_SCORES.c.checksum).filter_by(competition_id=stored.key))
    if checksums.combined(checksum or 0 for checksum in own) != stored.head.results_checksum:
        raise InvalidFactsError("a result's checksum is not as it was written")


def read_all(connection: Connection, key: int) -> LoadedCompetition:
    """Read a competition with its results, without verifying it."""
    competition, checksum = read_setup(connection, key)
    found = read_game_rows(connection, BOX_SCORES, rows.RESULT_COLUMNS, key)
    results = {row[0]: rows.result_from(row) for row in found}
    return LoadedCompetition(
        competition._replace(results=results), checksum, checksums.combined(map(rows.result_checksum, found))
    )


def read_setup(connection: Connection, key: int, without: Collection[str] = ()) -> tuple[Competition, int]:
    """Read a competition without its results. Return it with the checksum calculated from its rows.

    The plain facts in `without` are not read, and get their defaults.
    """
    own = _read_as_dicts(connection, COMPETITIONS, "id", key, ("name_key", *without))[0]
    entrants = sorted(
        _read_as_dicts(connection, ENTRANTS, "competition_id", key), key=lambda values: values["position"]
    )
    fixtures = read_game_rows(connection, FIXTURES, rows.FIXTURE_COLUMNS, key)
    if fixtures and fixtures[-1][0] != len(fixtures):
        raise InvalidFactsError("games are missing from its schedule")
    competition = Competition(
        kind=own["kind"],
        seed=own["seed"],
        format=format_from_data(own["format"]),
        entrants=tuple(map(rows.entrant_from, entrants)),
        fixtures=tuple(map(rows.fixture_from, fixtures)),
        results={},
        year=own["year"],
        regular_season_end=own["regular_season_end"],
        off_season=off_season_from_data(own["off_season"]),
        **rows.plain_facts(own),
    )
    parts = (checksums.of_columns(own), *map(checksums.of_record, entrants), *map(checksums.of_row, fixtures))
    return competition, checksums.combined(parts)


def read_game_rows(
    connection: Connection, table: Table, names: Sequence[str], key: int, *conditions: ColumnElement[bool]
) -> Sequence[Any]:
    """Return these columns of a competition's fixtures or results, in order of game number."""
    columns = table.columns
    query = select(*(columns[name] for name in names)).where(columns.competition_id == key, *conditions)
    return connection.execute(query.order_by(columns.number)).all()


def _read_as_dicts(
    connection: Connection, table: Table, key_column: str, key: int, without: Collection[str] = ()
) -> list[rows.Values]:
    columns = (column for column in table.columns if column.name not in (key_column, *without))
    query = select(*columns).where(table.columns[key_column] == key)
    return [dict(row) for row in connection.execute(query).mappings()]
