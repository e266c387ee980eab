"""Store each competition's revision, checksums and cached summary, and give out new revision numbers."""

import datetime
import json
import secrets
from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, insert, select, update

from league.competition.facts import Entrant
from league.errors import InvalidFactsError
from league.store import checksums, fingerprints
from league.store.damage import allow_invalid_text
from league.store.models import CHANGES, COUNTER, HEADS
from league.store.names import find, names

Summary = dict[str, Any]

_IMPOSSIBLE_REVISION = 2**53  # a counter this large must be corrupt
_LONGEST_STEP = 2**20

_EVERY_HEAD = select(
    HEADS.c.competition_id, HEADS.c.revision, HEADS.c.steps, HEADS.c.checksum, HEADS.c.results_checksum
)
_ONE_HEAD = _EVERY_HEAD.filter_by(competition_id=bindparam("key"))


class Head(NamedTuple):
    """Identifies one state of a competition. Equal heads mean equal facts, even in different files."""

    revision: int
    steps: int
    checksum: int
    results_checksum: int

    @property
    def setup_checksum(self) -> int:
        """Return the checksum of only the teams, schedule and format."""
        return self.checksum ^ position_checksum(self.revision, self.steps)


class ListedCompetition(NamedTuple):
    """Holds what a list of competitions needs to know about one of them."""

    key: int
    name: str
    revision: int
    summary: Summary | None  # None if it must be calculated again
    real_teams: Mapping[str, str]  # each one's code, by its origin; stored with the summary


def read(connection: Connection, key: int) -> Head:
    row = connection.execute(_ONE_HEAD, {"key": key}).first()
    if row is None:
        raise InvalidFactsError("the number of its last change is missing")
    return Head._make(row[1:])


def heads_of(connection: Connection, keys: Collection[int]) -> dict[int, Head]:
    with allow_invalid_text(connection):
        return {row[0]: Head._make(row[1:]) for row in connection.execute(_EVERY_HEAD) if row[0] in keys}


def write(connection: Connection, key: int, head: Head, summary: Summary | None, entrants: Iterable[Entrant]) -> None:
    values = head._asdict() | _summary_values(head.revision, summary, real_teams(entrants))
    if not connection.execute(update(HEADS).filter_by(competition_id=key).values(values)).rowcount:
        connection.execute(insert(HEADS).values(competition_id=key, **values))


def position_checksum(revision: int, steps: int) -> int:
    """Return the part of a head's checksum that covers its revision and its number of steps."""
    return checksums.of_row((revision, steps))


def real_teams(entrants: Iterable[Entrant]) -> dict[str, str]:
    """Return the code of each real team, by its origin."""
    return {entrant.origin: entrant.code for entrant in entrants if entrant.origin}


def revision_of(connection: Connection, name: str) -> int:
    """Return a competition's revision without loading it. This is cheap enough for polling."""
    return connection.execute(select(HEADS.c.revision).filter_by(competition_id=find(connection, name))).scalar() or 0


def last_revision(connection: Connection) -> int:
    """Return the database's latest revision, which rises whenever any competition is added, changed or deleted."""
    last = connection.execute(select(COUNTER.c.revision)).scalar()
    return last if isinstance(last, int) and 0 < last < _IMPOSSIBLE_REVISION else 0


def next_revision(connection: Connection, after: int = 0) -> int:
    """Return a new revision. It rises by a random step, so that two files or copies do not reach the same number."""
    revision = max(last_revision(connection), after) + 1 + secrets.randbelow(_LONGEST_STEP)
    if not connection.execute(update(COUNTER).values(revision=revision)).rowcount:
        connection.execute(insert(COUNTER).values(revision=revision))
    return revision


def has_change_before(connection: Connection, time: datetime.datetime) -> bool:
    """Check whether any competition's log has a change from before this time."""
    earlier = select(CHANGES.c.step).where(CHANGES.c.time < time.astimezone(datetime.UTC).replace(tzinfo=None))
    return connection.execute(earlier.limit(1)).first() is not None


def summaries(connection: Connection, *, by_any_version: bool = False) -> list[ListedCompetition]:
    """List every competition, oldest first, without loading any.

    A summary is left out if it is corrupt, or was made at another revision or by another version of hmb.
    `by_any_version` accepts other versions. It is for backups, whose summaries are never calculated again.
    """
    name_of = names(connection)
    query = select(HEADS.c.competition_id, HEADS.c.revision, HEADS.c.summary, HEADS.c.summary_checksum)
    with allow_invalid_text(connection):
        rows = {row[0]: row for row in connection.execute(query) if isinstance(row[0], int)}
    listed = []
    # Use both tables, since damage may have removed a competition from one of them.
    for key in sorted(name_of.keys() | rows.keys()):
        _, revision, text, checksum = rows.get(key, (key, 0, None, None))
        is_intact = text and checksum == _summary_checksum(revision, text)
        summary, teams, fingerprint = json.loads(text) if text and is_intact else (None, {}, None)
        if not by_any_version and fingerprint != fingerprints.of_code():
            summary = None
        name = name_of.get(key, f"number {key}")
        listed.append(
            ListedCompetition(key, name, revision, summary if summary and summary["name"] == name else None, teams)
        )
    return listed


def save_summary(connection: Connection, listed: ListedCompetition) -> None:
    """Save a summary, unless the competition has changed since it was listed."""
    head = update(HEADS).filter_by(competition_id=listed.key, revision=listed.revision)
    connection.execute(head.values(_summary_values(listed.revision, listed.summary, listed.real_teams)))


def _summary_values(revision: int, summary: Summary | None, teams: Mapping[str, str]) -> dict[str, Any]:
    text = None if summary is None else json.dumps([summary, teams, fingerprints.of_code()])
    return {"summary": text, "summary_checksum": text and _summary_checksum(revision, text)}


def _summary_checksum(revision: int, text: str | None) -> int:
    return checksums.of_row((revision, text))
