"""Whole competitions in and out of the database."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from engine.errors import Way
from league.competition.facts import Competition
from league.competition.naming import name_key, nearest
from league.errors import NameTakenError, UnknownCompetitionError
from league.store import checksums, franchises, heads, loading, rows
from league.store.damage import MismatchError, as_damage
from league.store.differences import Difference
from league.store.heads import Head, Summary
from league.store.models import Base, BoxScoreRow, CompetitionRow, EntrantRow, FixtureRow
from league.text import is_printable


class Stored(NamedTuple):
    key: int
    head: Head
    competition: Competition

    @property
    def revision(self) -> int:
        return self.head.revision


def names(connection: Connection) -> dict[int, str]:
    """Every competition by id, oldest first."""
    listed = connection.execute(select(CompetitionRow.id, CompetitionRow.name).order_by(CompetitionRow.id))
    return {row.id: row.name for row in listed}


def find(connection: Connection, name: str) -> int:
    found = _id_of(connection, name)
    if found is None:
        suggestion = nearest(name, names(connection).values())
        advice = (f"did you mean '{suggestion}'?",) if suggestion else (Way("new", "start one"), ".")
        raise UnknownCompetitionError(f"There is no competition called '{name}'; ", *advice)
    return found


def check_name_is_free(connection: Connection, name: str, own_id: int | None = None) -> None:
    if _id_of(connection, name) not in (None, own_id):
        raise NameTakenError(f"A competition called '{name}' already exists; choose another name, or delete that one.")


def read(connection: Connection, key: int) -> Stored:
    with as_damage(lambda: f"What is stored of '{names(connection).get(key)}'"):
        head = heads.read(connection, key)
        found = loading.read_all(connection, key)
        if found.checksum ^ heads.position_checksum(head.revision, head.steps) != head.checksum:
            raise MismatchError("its teams, schedule or format are not as they were written")
        if found.results_checksum != head.results_checksum:
            raise MismatchError("its results are not as they were written")
        return Stored(key, head, found.competition)


def add(connection: Connection, competition: Competition, summary: Summary | None = None) -> Stored:
    check_name_is_free(connection, competition.name)
    own = rows.fixed_values(competition) | rows.changeable_values(competition)
    connection.execute(insert(CompetitionRow).values(own))
    key = find(connection, competition.name)
    entrants = [rows.entrant_values(entrant) for entrant in competition.entrants]
    fixtures = [rows.fixture_values(number, fixture) for number, fixture in enumerate(competition.fixtures, 1)]
    franchises.add_real_teams(connection, competition.entrants)
    _insert(connection, EntrantRow, key, entrants)
    _insert(connection, FixtureRow, key, fixtures)
    revision = heads.next_revision(connection)
    parts = (
        heads.position_checksum(revision, 0),
        checksums.of_columns(own),
        *map(checksums.of_record, entrants),
        *(checksums.of_row(values.values()) for values in fixtures),
    )
    results_checksum = _insert_results(connection, key, competition, competition.results)
    head = Head(revision=revision, steps=0, checksum=checksums.combined(parts), results_checksum=results_checksum)
    heads.write(connection, key, head, summary)
    return Stored(key, head, competition)


def rewrite(
    connection: Connection, stored: Stored, new: Competition, difference: Difference, summary: Summary | None
) -> Stored:
    """Write what differs, as the next revision and step. It is for the log to call."""
    key, was, old = stored
    revision, steps = heads.next_revision(connection, after=was.revision), was.steps + 1
    moved = heads.position_checksum(was.revision, was.steps) ^ heads.position_checksum(revision, steps)
    head = Head(
        revision=revision,
        steps=steps,
        checksum=was.checksum ^ moved ^ _rewrite_setup(connection, key, old, new, difference),
        results_checksum=was.results_checksum ^ _rewrite_results(connection, key, old, new, difference.results),
    )
    heads.write(connection, key, head, summary)
    return Stored(key, head, new)


def remove(connection: Connection, key: int) -> None:
    # Games first, or the cascade would search them all once for each entrant.
    for model in (BoxScoreRow, FixtureRow):
        connection.execute(delete(model).filter_by(competition_id=key))
    connection.execute(delete(CompetitionRow).filter_by(id=key))
    heads.next_revision(connection)


def _id_of(connection: Connection, name: str) -> int | None:
    key = name_key(" ".join(name.split()))
    if not all(map(is_printable, key)):
        return None
    return connection.execute(select(CompetitionRow.id).filter_by(name_key=key)).scalar()


def _rewrite_setup(connection: Connection, key: int, old: Competition, new: Competition, difference: Difference) -> int:
    """Gives the change in the checksum."""
    change = 0
    if difference.facts:
        check_name_is_free(connection, new.name, key)
        values = rows.changeable_values(new)
        connection.execute(update(CompetitionRow).filter_by(id=key).values(values))
        change ^= checksums.of_columns(rows.changeable_values(old)) ^ checksums.of_columns(values)
    for team in difference.entrants:
        franchises.add_real_teams(connection, [new.entrants[team]])
        values = rows.entrant_values(new.entrants[team])
        connection.execute(update(EntrantRow).filter_by(competition_id=key, position=team).values(values))
        change ^= checksums.of_record(rows.entrant_values(old.entrants[team])) ^ checksums.of_record(values)
    for number in difference.fixtures:
        was, values = (rows.fixture_values(number, one.fixtures[number - 1]) for one in (old, new))
        connection.execute(update(FixtureRow).filter_by(competition_id=key, number=number).values(values))
        change ^= checksums.of_row(was.values()) ^ checksums.of_row(values.values())
    return change


def _rewrite_results(connection: Connection, key: int, old: Competition, new: Competition, numbers: list[int]) -> int:
    """Gives the change in the checksum."""
    replaced = [number for number in numbers if number in old.results]
    if replaced:
        one_game = delete(BoxScoreRow).filter_by(competition_id=key, number=bindparam("game"))
        connection.execute(one_game, [{"game": number} for number in replaced])
    gone = checksums.combined(checksums.of_row(rows.result_values(n, old.results[n]).values()) for n in replaced)
    return gone ^ _insert_results(connection, key, new, (number for number in numbers if number in new.results))


def _insert_results(connection: Connection, key: int, competition: Competition, numbers: Iterable[int]) -> int:
    results = [rows.result_values(number, competition.results[number]) for number in numbers]
    for values in results:
        values["checksum"] = checksums.of_row(values.values())
    _insert(connection, BoxScoreRow, key, results)
    return checksums.combined(values["checksum"] for values in results)


def _insert(connection: Connection, model: type[Base], key: int, new_rows: Iterable[rows.Values]) -> None:
    if values := [one | {"competition_id": key} for one in new_rows]:
        connection.execute(insert(model), values)


def load(connection: Connection, key: int) -> Competition:
    return read(connection, key).competition


def save(connection: Connection, key: int, old: Competition, new: Competition) -> None:
    from league.store import log

    kind, description = connection.info.pop("pending")
    log.append(connection, read(connection, key), new, kind, description, actor=None, summary=None)
