"""Load, add, update and remove whole competitions."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from sqlalchemy import Connection, Table, bindparam, delete, insert, select, update

from league.competition.facts import Competition
from league.competition.naming import name_key
from league.errors import DamageError
from league.store import checksums, heads, loading, rows
from league.store.cache import Stored, cache_of
from league.store.damage import as_damage
from league.store.differences import Difference
from league.store.heads import Head, Summary
from league.store.models import BOX_SCORES, CHANGES, COMPETITIONS, ENTRANTS, FIXTURES, HEADS
from league.store.names import check_name_is_free, find, names

__all__ = ["Stored", "check_name_is_free", "find", "names"]  # re-exported for callers


class Beginning(NamedTuple):
    """Holds the facts that a competition started with, which never change."""

    revision: int
    seed: int
    year: int | None
    format: dict[str, Any]


def read(connection: Connection, key: int, *, skip_cache: bool = False) -> Stored:
    """Load a competition and verify its checksums. With `skip_cache`, read every row even if it is cached."""
    cache = cache_of(connection)
    try:
        with as_damage():
            head = heads.read(connection, key)
            cached = None if skip_cache else cache.get(key, head)
            return cached or cache.add(Stored(key, head, loading.read_verified(connection, key, head)))
    except DamageError as error:
        raise DamageError.of(error.damage.cause, part=f"what is saved of '{names(connection).get(key)}'") from error


def read_named(connection: Connection, name: str) -> Stored:
    return read(connection, find(connection, name))


def has_had_revision(connection: Connection, key: int, revision: int) -> bool:
    """Check whether a competition is at this revision, or has passed through it."""
    now = select(HEADS.c.revision).filter_by(competition_id=key, revision=revision)
    earlier = select(CHANGES.c.step).filter_by(competition_id=key, replaced_revision=revision)
    newest_first = earlier.order_by(CHANGES.c.step.desc()).limit(1)
    return any(connection.execute(query).first() for query in (now, newest_first))


def beginning_of(connection: Connection, key: int) -> Beginning:
    """Return the facts that identify a competition, whatever has been played or renamed since."""
    first_step = select(CHANGES.c.replaced_revision).filter_by(competition_id=key, step=1)
    revision = connection.execute(first_step).scalar() or heads.read(connection, key).revision
    own_columns = select(COMPETITIONS.c.seed, COMPETITIONS.c.year, COMPETITIONS.c.format).filter_by(id=key)
    return Beginning(revision, *connection.execute(own_columns).one())


def with_seed(connection: Connection, seed: int) -> list[int]:
    """Return the keys of the competitions that have this seed, oldest first."""
    return list(connection.scalars(select(COMPETITIONS.c.id).filter_by(seed=seed).order_by(COMPETITIONS.c.id)))


def add(connection: Connection, competition: Competition, summary: Summary | None, key: int | None = None) -> Stored:
    """Insert a new competition with an empty log. The database chooses its key unless `key` is given."""
    check_name_is_free(connection, competition.name)
    own_columns = rows.fixed_values(competition) | rows.plain_values(competition)
    connection.execute(insert(COMPETITIONS).values(_with_name_key(own_columns) | ({"id": key} if key else {})))
    key = find(connection, competition.name)
    entrants = [rows.entrant_values(entrant) for entrant in competition.entrants]
    fixtures = [rows.fixture_values(number, fixture) for number, fixture in enumerate(competition.fixtures, 1)]
    _insert(connection, ENTRANTS, key, entrants)
    _insert(connection, FIXTURES, key, fixtures)
    revision = heads.next_revision(connection)
    parts = (
        heads.position_checksum(revision, 0),
        checksums.of_columns(own_columns),
        *map(checksums.of_record, entrants),
        *(checksums.of_row(values.values()) for values in fixtures),
    )
    results_checksum = _insert_results(connection, key, competition, competition.results)
    head = Head(revision=revision, steps=0, checksum=checksums.combined(parts), results_checksum=results_checksum)
    heads.write(connection, key, head, summary, competition.entrants)
    return cache_of(connection).add(Stored(key, head, competition))


def rewrite(
    connection: Connection, stored: Stored, new: Competition, difference: Difference, summary: Summary | None
) -> Stored:
    """Write the differences as the next revision and step. Only `log.append` should call this, so that it is logged."""
    key, old_head, old = stored.key, stored.head, stored.competition
    revision, steps = heads.next_revision(connection, after=old_head.revision), old_head.steps + 1
    position_change = heads.position_checksum(old_head.revision, old_head.steps) ^ heads.position_checksum(
        revision, steps
    )
    head = Head(
        revision=revision,
        steps=steps,
        checksum=old_head.checksum ^ position_change ^ _rewrite_setup(connection, key, old, new, difference),
        results_checksum=old_head.results_checksum ^ _rewrite_results(connection, key, old, new, difference.results),
    )
    heads.write(connection, key, head, summary, new.entrants)
    return cache_of(connection).add(Stored(key, head, new))


def remove(connection: Connection, key: int) -> None:
    # Delete the games first, or the cascade would search them all once for each entrant.
    for table in (BOX_SCORES, FIXTURES):
        connection.execute(delete(table).filter_by(competition_id=key))
    connection.execute(delete(COMPETITIONS).filter_by(id=key))
    heads.next_revision(connection)


def _with_name_key(values: rows.Values) -> rows.Values:
    """Add the name's lookup key. The checksum leaves it out, since it may change with the version of Unicode."""
    return values | {"name_key": name_key(values["name"])}


def _rewrite_setup(connection: Connection, key: int, old: Competition, new: Competition, difference: Difference) -> int:
    """Update the changed facts, entrants and fixtures. Return the value to XOR into the checksum."""
    change = 0
    if difference.facts:
        check_name_is_free(connection, new.name, key)
        values = rows.plain_values(new)
        connection.execute(update(COMPETITIONS).filter_by(id=key).values(_with_name_key(values)))
        change ^= checksums.of_columns(rows.plain_values(old)) ^ checksums.of_columns(values)
    for team in difference.entrants:
        values = rows.entrant_values(new.entrants[team])
        connection.execute(update(ENTRANTS).filter_by(competition_id=key, position=team).values(values))
        change ^= checksums.of_record(rows.entrant_values(old.entrants[team])) ^ checksums.of_record(values)
    for number in difference.fixtures:
        old_values, values = (rows.fixture_values(number, one.fixtures[number - 1]) for one in (old, new))
        connection.execute(update(FIXTURES).filter_by(competition_id=key, number=number).values(values))
        change ^= checksums.of_row(old_values.values()) ^ checksums.of_row(values.values())
    return change


def _rewrite_results(connection: Connection, key: int, old: Competition, new: Competition, numbers: list[int]) -> int:
    """Replace the results of these games. Return the value to XOR into the results' checksum."""
    replaced = [number for number in numbers if number in old.results]
    if replaced:
        one_game = delete(BOX_SCORES).filter_by(competition_id=key, number=bindparam("game"))
        connection.execute(one_game, [{"game": number} for number in replaced])
    removed = checksums.combined(rows.result_checksum(rows.result_values(n, old.results[n]).values()) for n in replaced)
    return removed ^ _insert_results(connection, key, new, (number for number in numbers if number in new.results))


def _insert_results(connection: Connection, key: int, competition: Competition, numbers: Iterable[int]) -> int:
    results = [rows.result_values(number, competition.results[number]) for number in numbers]
    for values in results:
        values["checksum"] = rows.result_checksum(values.values())
    _insert(connection, BOX_SCORES, key, results)
    return checksums.combined(values["checksum"] for values in results)


def _insert(connection: Connection, table: Table, key: int, new_rows: Iterable[rows.Values]) -> None:
    if values := [one | {"competition_id": key} for one in new_rows]:
        connection.execute(insert(table), values)
