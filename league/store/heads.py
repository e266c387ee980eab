"""Each competition's revision, checksums and kept summary, and the counter from which revisions come."""

import json
from typing import Any, NamedTuple

from sqlalchemy import Connection, insert, select, update

from league.competition.naming import name_key
from league.store import checksums
from league.store.models import CompetitionRow, CounterRow, HeadRow

Summary = dict[str, Any]

# Raise this when a summary's keys or wording change: those kept by earlier versions are then worked out anew.
_SUMMARY_EDITION = 1


class Head(NamedTuple):
    """Equal heads mean equal facts, in whichever file they are found."""

    revision: int
    steps: int
    checksum: int
    results_checksum: int


class Listed(NamedTuple):
    key: int
    name: str
    revision: int
    summary: Summary | None  # None where it must be worked out anew


def read(connection: Connection, key: int) -> Head:
    query = select(HeadRow.revision, HeadRow.steps, HeadRow.checksum, HeadRow.results_checksum)
    row = connection.execute(query.filter_by(competition_id=key)).first()
    if row is None:
        raise ValueError("its revision is missing")
    return Head(**row._asdict())


def write(connection: Connection, key: int, head: Head, summary: Summary | None) -> None:
    values = head._asdict() | _summary_values(head.revision, summary)
    if not connection.execute(update(HeadRow).filter_by(competition_id=key).values(values)).rowcount:
        connection.execute(insert(HeadRow).values(competition_id=key, **values))


def position_checksum(revision: int, steps: int) -> int:
    return checksums.of_row((revision, steps))


def revision_of(connection: Connection, name: str) -> int | None:
    """One small query, for polling. None if there is no such competition."""
    query = select(HeadRow.revision).join(CompetitionRow).where(CompetitionRow.name_key == name_key(name))
    return connection.execute(query).scalar()


def last_revision(connection: Connection) -> int:
    """It rises whenever any competition is added, changed or deleted."""
    last = connection.execute(select(CounterRow.revision)).scalar()
    return last if isinstance(last, int) else 0


def next_revision(connection: Connection, after: int = 0) -> int:
    revision = max(last_revision(connection), after) + 1
    if not connection.execute(update(CounterRow).values(revision=revision)).rowcount:
        connection.execute(insert(CounterRow).values(revision=revision))
    return revision


def summaries(connection: Connection) -> list[Listed]:
    """Every competition, oldest first, with nothing loaded or resolved."""
    query = select(CompetitionRow.id, CompetitionRow.name, HeadRow.revision, HeadRow.summary, HeadRow.summary_checksum)
    return [
        Listed(
            key, name, revision, json.loads(text) if text and checksum == _summary_checksum(revision, text) else None
        )
        for key, name, revision, text, checksum in connection.execute(
            query.outerjoin(HeadRow).order_by(CompetitionRow.id)
        )
    ]


def keep_summary(connection: Connection, key: int, revision: int, summary: Summary) -> None:
    """Unless the competition has changed since that revision."""
    head = update(HeadRow).filter_by(competition_id=key, revision=revision)
    connection.execute(head.values(_summary_values(revision, summary)))


def _summary_values(revision: int, summary: Summary | None) -> dict[str, Any]:
    text = None if summary is None else json.dumps(summary)
    return {"summary": text, "summary_checksum": text and _summary_checksum(revision, text)}


def _summary_checksum(revision: int, text: str | None) -> int:
    return checksums.of_row((_SUMMARY_EDITION, revision, text))
