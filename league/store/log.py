"""Write and read a competition's log, from which undo and redo are derived.

The log has one row for each revision, with the values that the revision replaced.
"""

import datetime
from collections.abc import Iterator
from contextlib import AbstractContextManager
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, insert, select

from league.competition.display_names import guest_name
from league.competition.facts import Competition
from league.errors import InvalidFactsError
from league.store import checksums, competitions, differences, rows
from league.store.competitions import Stored
from league.store.damage import as_damage
from league.store.friends import host
from league.store.heads import Summary
from league.store.models import CHANGES

# A continuation is undone together with the change before it, as a game's later rolls are with its first. A recovery
# changes no facts.
Kind = Literal["change", "continuation", "undo", "redo", "recovery"]

# These are stored, so none may be renamed without a migration.
ActionName = Literal[
    # On one game
    "roll", "enter-rolls", "score", "correct", "clear", "postpone", "note",
    # On many games
    "enter-scores", "sim", "import",
    # On teams
    "rename-team", "replace-team", "withdraw", "settle", "clear-tie", "rating", "owner", "colors", "roster",
    # On players
    "trade", "release", "injure", "pick", "take-back", "trade-deadline",
    # On the competition
    "rename", "title", "follow", "rules", "dice", "recover", "bring-back", "mend",
]  # fmt: skip

_COLUMNS = [column for column in CHANGES.columns if column.name != "competition_id"]
_MOST_ROWS_AT_ONCE = 1_000


class Action(NamedTuple):
    """Describes what a change did. An undo or a redo is logged with the action that it undoes or redoes."""

    name: ActionName
    description: str  # for people to read; no code may depend on its words
    game: int | None = None


class LogEntry(NamedTuple):
    """Holds one entry of the log, as it is shown to users."""

    kind: Kind
    action: ActionName | None
    description: str
    game: int | None
    who: str | None  # the name that is shown; this and `time` are None for a change made by hmb 1.0
    actor: str | None  # as stored, which for the host is a login name
    by_host: bool
    time: datetime.datetime | None
    revision: int  # the revision that this change created


class UndoStep(NamedTuple):
    """Holds the action that an undo or a redo applies to, and the competition that would result."""

    action: Action
    competition: Competition


def save(
    connection: Connection,
    stored: Stored,
    new: Competition,
    action: Action,
    *,
    actor: str | None,
    summary: Summary,
    by_host: bool = True,
) -> Stored:
    """Store new facts, if they differ. A run of rolls in one game counts as one change, for undo."""
    if new == stored.competition:
        return stored
    kind: Kind = "change"
    if action.name == "roll" and stored.head.steps:
        query = select(CHANGES.c.kind, CHANGES.c.action, CHANGES.c.game).filter_by(competition_id=stored.key)
        with as_log_damage(stored):
            last = connection.execute(query.filter_by(step=stored.head.steps)).first()
        if last in (("change", "roll", action.game), ("continuation", "roll", action.game)):
            kind = "continuation"
    return append(connection, stored, new, kind, action, actor=actor, by_host=by_host, summary=summary)


def append(
    connection: Connection,
    stored: Stored,
    new: Competition,
    kind: Kind,
    action: Action,
    *,
    actor: str | None,
    summary: Summary | None,
    by_host: bool = True,
) -> Stored:
    """Store new facts as the next revision, and log what they replace."""
    difference = differences.between(stored.competition, new)
    saved = competitions.rewrite(connection, stored, new, difference, summary)
    values = {
        "step": saved.head.steps,
        "kind": kind,
        "action": action.name,
        "description": action.description,
        "game": action.game,
        "before": differences.replaced_values(stored.competition, difference),
        "replaced_revision": stored.revision,
        "actor": actor,
        "by_host": by_host,
        "time": datetime.datetime.now(datetime.UTC).replace(tzinfo=None, microsecond=0),
    }
    row = values | {"competition_id": stored.key, "checksum": checksums.of_record(values)}
    connection.execute(insert(CHANGES), row)
    return saved


def shown_name(actor: str | None, by_host: bool | None, host_name: str) -> str | None:
    """Return the name to show for the author of a change. The host's login name is never shown."""
    return host_name if by_host else actor and guest_name(actor, host_name)


def at_revision(connection: Connection, stored: Stored, revision: int) -> Competition | None:
    """Return the competition as it was at a revision, or None if its log does not lead back to that revision."""
    competition, reached = stored.competition, stored.revision
    with as_log_damage(stored):
        for row in _newest_first(connection, stored) if revision < reached else ():
            competition, reached = differences.revert(competition, row["before"]), row["replaced_revision"]
            if reached <= revision:
                break
    return competition if reached == revision else None


def to_undo(connection: Connection, stored: Stored) -> UndoStep | None:
    """Return what an undo would do, or None if there is nothing to undo."""
    competition, undone = stored.competition, 0
    with as_log_damage(stored):
        for row in _newest_first(connection, stored):
            begins_a_change = row["kind"] in ("change", "redo")
            if row["kind"] == "undo":
                undone += 1
            elif undone:
                undone -= begins_a_change
            else:
                competition = differences.revert(competition, row["before"])
                if begins_a_change:
                    return UndoStep(_action(row), competition)
    return None


def to_redo(connection: Connection, stored: Stored) -> UndoStep | None:
    """Return what a redo would do, or None if there is nothing to redo."""
    redone = 0
    with as_log_damage(stored):
        for row in _newest_first(connection, stored):
            if row["kind"] in ("change", "continuation"):
                break
            if row["kind"] == "undo" and not redone:
                return UndoStep(_action(row), differences.revert(stored.competition, row["before"]))
            redone += (row["kind"] == "redo") - (row["kind"] == "undo")
    return None


def entries(connection: Connection, stored: Stored) -> Iterator[LogEntry]:
    """Yield the entries lazily, newest first. A continued change has one entry for each person who took part."""
    revision, host_name = stored.revision, host.name(connection)
    already_listed: set[str | None] = set()
    with as_log_damage(stored):
        for row in _newest_first(connection, stored):
            entry = _entry(row, revision, host_name)
            if entry.who not in already_listed:
                yield entry
            revision = row["replaced_revision"]
            already_listed = already_listed | {entry.who} if row["kind"] == "continuation" else set()


def entries_by(connection: Connection, stored: Stored, guest: str | None) -> Iterator[LogEntry]:
    """Yield an entry for each row by one guest, or by the host if `guest` is None. No other rows are read."""
    host_name = host.name(connection)
    later = CHANGES.alias()
    made = select(later.c.replaced_revision).filter_by(competition_id=stored.key, step=CHANGES.c.step + 1)
    for row in rows_where(connection, stored, _made_by(guest), made=made.scalar_subquery()):
        yield _entry(row, row["made"] or stored.revision, host_name)


def rows_where(
    connection: Connection, stored: Stored, *conditions: ColumnElement[bool], **extra_columns: ColumnElement[int]
) -> Iterator[rows.Values]:
    """Yield the verified log rows that meet the conditions, newest first. `extra_columns` adds columns to each row."""
    with as_log_damage(stored):
        yield from _verified_rows(connection, stored, *conditions, **extra_columns)


def time_of(row: rows.Values) -> datetime.datetime | None:
    time: datetime.datetime | None = row["time"]
    return time and time.replace(tzinfo=datetime.UTC)


def _action(row: rows.Values) -> Action:
    return Action(row["action"], row["description"], row["game"])


def _entry(row: rows.Values, revision: int, host_name: str) -> LogEntry:
    return LogEntry(
        kind="change" if row["kind"] == "continuation" else row["kind"],
        action=row["action"],
        description=row["description"],
        game=row["game"],
        who=shown_name(row["actor"], row["by_host"], host_name),
        actor=row["actor"],
        by_host=bool(row["by_host"]),
        time=time_of(row),
        revision=revision,
    )


def _made_by(guest: str | None) -> ColumnElement[bool]:
    if guest is None:
        return CHANGES.c.by_host.is_(True)
    return CHANGES.c.by_host.is_not(True) & (CHANGES.c.actor == guest)


def has_changes_since(connection: Connection, key: int, guest: str | None, revision: int) -> bool:
    """Check whether a guest, or the host if `guest` is None, has made a change after this revision."""
    query = select(CHANGES.c.step).filter_by(competition_id=key).where(_made_by(guest))
    return connection.execute(query.where(CHANGES.c.replaced_revision >= revision).limit(1)).first() is not None


def at_start(connection: Connection, stored: Stored) -> Competition:
    """Return the competition as it was before any change. This reads every row of the log."""
    competition = stored.competition
    with as_log_damage(stored):
        for row in _newest_first(connection, stored):
            competition = differences.revert(competition, row["before"])
    return competition


def as_log_damage(stored: Stored) -> AbstractContextManager[None]:
    """Report any corrupt data that the block reads as damage to this competition's log."""
    return as_damage(f"the log of '{stored.competition.name}'")


def _newest_first(connection: Connection, stored: Stored) -> Iterator[rows.Values]:
    """Yield every row of the log, newest first, and raise an error if a step is missing."""
    step = stored.head.steps
    for row in _verified_rows(connection, stored):
        if row["step"] != step:
            break
        yield row
        step -= 1
    if step:
        raise InvalidFactsError(f"step {step} is missing")


def _verified_rows(
    connection: Connection, stored: Stored, *conditions: ColumnElement[bool], **extra_columns: ColumnElement[int]
) -> Iterator[rows.Values]:
    """Yield log rows, newest first, verifying each one's checksum.

    They are fetched in growing batches, since most callers want only a row or two, and one row may hold a whole season.
    """
    step, batch = stored.head.steps, 1
    query = select(*_COLUMNS, *(column.label(name) for name, column in extra_columns.items()))
    query = query.where(CHANGES.c.competition_id == stored.key, *conditions).order_by(CHANGES.c.step.desc())
    while step and (found := connection.execute(query.where(CHANGES.c.step <= step).limit(batch)).mappings().all()):
        for values in map(dict, found):
            extra = {name: values.pop(name) for name in extra_columns}
            if values.pop("checksum") != checksums.of_record(values) or values["step"] > step:
                raise InvalidFactsError(f"step {values['step']} is not as it was written")
            yield values | extra
            step = values["step"] - 1
        batch = min(4 * batch, _MOST_ROWS_AT_ONCE)
