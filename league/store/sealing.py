"""Giving checksums to what has none: competitions that a migration has just brought in."""

from contextlib import suppress

from sqlalchemy import Connection, bindparam, select, update

from league.competition.resolver import resolve
from league.competition.soundness import check_facts
from league.errors import DamageError
from league.store import heads, loading, log, rows
from league.store.damage import as_damage
from league.store.models import BOX_SCORES, CHANGES, HEADS


def seal_migrated(connection: Connection) -> None:
    """What cannot be read stays without a checksum, and so counts as damaged."""
    for key in connection.execute(select(HEADS.c.competition_id).filter_by(checksum=None)).scalars().all():
        for seal in (_seal_results, _seal_log, seal_head):
            with suppress(DamageError), as_damage(str):
                seal(connection, key)


def seal_head(connection: Connection, key: int) -> None:
    """Take the competition's rows as they stand, if they make sense."""
    head, found = heads.read(connection, key), loading.read_all(connection, key)
    check_facts(found.competition)
    resolve(found.competition)
    checksum = found.checksum ^ heads.position_checksum(head.revision, head.steps)
    heads.write(connection, key, head._replace(checksum=checksum, results_checksum=found.results_checksum), None, ())


def _seal_results(connection: Connection, key: int) -> None:
    found = loading.numbered(connection, BOX_SCORES, rows.RESULT_COLUMNS, key)
    if sums := [{"game": row.number, "checksum": rows.result_checksum(row)} for row in found]:
        connection.execute(update(BOX_SCORES).filter_by(competition_id=key, number=bindparam("game")), sums)


def _seal_log(connection: Connection, key: int) -> None:
    columns = (column for column in CHANGES.columns if column.name not in ("competition_id", "checksum"))
    query = select(*columns).where(CHANGES.c.competition_id == key)
    steps = select(CHANGES.c.step).filter_by(competition_id=key).order_by(CHANGES.c.step.desc())
    # Newest first, so that all that is later than a damaged step can still be undone.
    for step in connection.execute(steps).scalars().all():
        for values in connection.execute(query.where(CHANGES.c.step == step)).mappings().all():
            sealed = update(CHANGES).filter_by(competition_id=key, step=step)
            connection.execute(sealed.values(checksum=log.row_checksum(dict(values))))
