"""Reading a competition's rows, and what their checksums come to."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, select

from league.competition.facts import Competition
from league.competition.format_data import format_from_data
from league.store import checksums, rows
from league.store.damage import MismatchError
from league.store.models import Base, BoxScoreRow, CompetitionRow, EntrantRow, FixtureRow


class Found(NamedTuple):
    competition: Competition
    checksum: int
    results_checksum: int


def read_all(connection: Connection, key: int) -> Found:
    competition, checksum = read_setup(connection, key)
    found = numbered(connection, BoxScoreRow, rows.RESULT_COLUMNS, key)
    results = {row[0]: rows.result_from(row) for row in found}
    return Found(competition._replace(results=results), checksum, checksums.combined(map(checksums.of_row, found)))


def read_setup(connection: Connection, key: int) -> tuple[Competition, int]:
    """The competition without its results."""
    own = _named(connection, CompetitionRow, "id", key)[0]
    entrants = sorted(_named(connection, EntrantRow, "competition_id", key), key=lambda values: values["position"])
    fixtures = numbered(connection, FixtureRow, rows.FIXTURE_COLUMNS, key)
    if fixtures and fixtures[-1][0] != len(fixtures):
        raise MismatchError("games are missing from its schedule")
    competition = Competition(
        kind=own["kind"],
        seed=own["seed"],
        rules=frozenset(own["rules"].split()),
        format=format_from_data(own["format"]),
        entrants=tuple(map(rows.entrant_from, entrants)),
        fixtures=tuple(map(rows.fixture_from, fixtures)),
        results={},
        year=own["year"],
        regular_season_end=own["regular_season_end"],
        **rows.plain_facts(own),
    )
    parts = (checksums.of_columns(own), *map(checksums.of_record, entrants), *map(checksums.of_row, fixtures))
    return competition, checksums.combined(parts)


def numbered(connection: Connection, model: type[Base], names: Sequence[str], key: int) -> Sequence[Any]:
    columns = model.__table__.columns
    query = select(*(columns[name] for name in names)).where(columns.competition_id == key)
    return connection.execute(query.order_by(columns.number)).all()


def _named(connection: Connection, model: type[Base], key_column: str, key: int) -> list[rows.Values]:
    columns = model.__table__.columns
    query = select(*(column for column in columns if column.name != key_column)).where(columns[key_column] == key)
    return [dict(row) for row in connection.execute(query).mappings()]
