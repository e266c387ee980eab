"""Each competition's revision, checksums and kept summary, and the counter from which revisions come."""

import datetime
import json
import secrets
from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, insert, select, update

from league.competition.facts import Entrant
from league.errors import UnsoundError
from league.store import checksums, fingerprints
from league.store.damage import any_text
from league.store.models import CHANGES, COUNTER, HEADS
from league.store.names import find, names

Summary = dict[str, Any]

_PAST_ANY_REVISION = 2**53  # a counter beyond it is damaged
_LONGEST_STEP = 2**20

_EVERY_HEAD = select(
    HEADS.c.competition_id, HEADS.c.revision, HEADS.c.steps, HEADS.c.checksum, HEADS.c.results_checksum
)
_ONE_HEAD = _EVERY_HEAD.filter_by(competition_id=bindparam("key"))


class Head(NamedTuple):
    """Equal heads mean equal facts, in whichever file they are found."""

    revision: int
    steps: int
    checksum: int
    results_checksum: int

    @property
    def setup_checksum(self) -> int:
        """Of its teams, schedule and format alone."""
        return self.checksum ^ position_checksum(self.revision, self.steps)


class Listed(NamedTuple):
    key: int
    name: str
    revision: int
    summary: Summary | None  # None where it must be worked out anew
    real_teams: Mapping[str, str]  # each one's code, by its origin; stored with the summary


def read(connection: Connection, key: int) -> Head:
    row = connection.execute(_ONE_HEAD, {"key": key}).first()
    if row is None:
        raise UnsoundError("its revision is missing")
    return Head._make(row[1:])


def heads_of(connection: Connection, keys: Collection[int]) -> dict[int, Head]:
    with any_text(connection):
        return {row[0]: Head._make(row[1:]) for row in connection.execute(_EVERY_HEAD) if row[0] in keys}


def write(connection: Connection, key: int, head: Head, summary: Summary | None, entrants: Iterable[Entrant]) -> None:
    values = head._asdict() | _summary_values(head.revision, summary, real_teams(entrants))
    if not connection.execute(update(HEADS).filter_by(competition_id=key).values(values)).rowcount:
        connection.execute(insert(HEADS).values(competition_id=key, **values))


def position_checksum(revision: int, steps: int) -> int:
    return checksums.of_row((revision, steps))


def real_teams(entrants: Iterable[Entrant]) -> dict[str, str]:
    """Return the code of each real team, by its origin."""
    return {entrant.origin: entrant.code for entrant in entrants if entrant.origin}


def revision_of(connection: Connection, name: str) -> int:
    """Cheap enough for polling."""
    return connection.execute(select(HEADS.c.revision).filter_by(competition_id=find(connection, name))).scalar() or 0


def last_revision(connection: Connection) -> int:
    """It rises whenever any competition is added, changed or deleted."""
    last = connection.execute(select(COUNTER.c.revision)).scalar()
    return last if isinstance(last, int) and 0 < last < _PAST_ANY_REVISION else 0


def next_revision(connection: Connection, after: int = 0) -> int:
    """Give out a new revision. The step is random, so that two files, or two copies of one, do not reach the same."""
    revision = max(last_revision(connection), after) + 1 + secrets.randbelow(_LONGEST_STEP)
    if not connection.execute(update(COUNTER).values(revision=revision)).rowcount:
        connection.execute(insert(COUNTER).values(revision=revision))
    return revision


def has_change_before(connection: Connection, time: datetime.datetime) -> bool:
    """Check whether any competition's log has a change from before this time."""
    earlier = select(CHANGES.c.step).where(CHANGES.c.time < time.astimezone(datetime.UTC).replace(tzinfo=None))
    return connection.execute(earlier.limit(1)).first() is not None


def summaries(connection: Connection, *, by_any_version: bool = False) -> list[Listed]:
    """List every competition, oldest first, without loading any.

    A summary that is corrupt or was made at another revision is left out. So is one that another version of hmb made,
    except with `by_any_version`, which is for a backup, whose summaries are never calculated again.
    """
    named = names(connection)
    query = select(HEADS.c.competition_id, HEADS.c.revision, HEADS.c.summary, HEADS.c.summary_checksum)
    with any_text(connection):
        kept = {row[0]: row for row in connection.execute(query) if isinstance(row[0], int)}
    listed = []
    # A competition that damage has struck from one table is still in the other.
    for key in sorted(named.keys() | kept.keys()):
        _, revision, text, checksum = kept.get(key, (key, 0, None, None))
        is_intact = text and checksum == _summary_checksum(revision, text)
        summary, teams, fingerprint = json.loads(text) if text and is_intact else (None, {}, None)
        if not by_any_version and fingerprint != fingerprints.of_code():
            summary = None
        name = named.get(key, f"number {key}")
        listed.append(Listed(key, name, revision, summary if summary and summary["name"] == name else None, teams))
    return listed


def keep_summary(connection: Connection, listed: Listed) -> None:
    """Unless the competition has changed since it was listed."""
    head = update(HEADS).filter_by(competition_id=listed.key, revision=listed.revision)
    connection.execute(head.values(_summary_values(listed.revision, listed.summary, listed.real_teams)))


def _summary_values(revision: int, summary: Summary | None, teams: Mapping[str, str]) -> dict[str, Any]:
    text = None if summary is None else json.dumps([summary, teams, fingerprints.of_code()])
    return {"summary": text, "summary_checksum": text and _summary_checksum(revision, text)}


def _summary_checksum(revision: int, text: str | None) -> int:
    return checksums.of_row((revision, text))
