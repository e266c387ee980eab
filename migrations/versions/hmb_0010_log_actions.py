"""Add the action and the game to each log row, and convert the rows of older versions to one shape.

A row gets a new checksum only if its old one matches, so a damaged row stays damaged. hmb 1.0 stored no checksums, so
its log rows and results get their first ones here.
"""

import datetime
import json
import re
from collections.abc import Mapping
from hashlib import blake2b
from typing import Any

import sqlalchemy as sa
from alembic import context, op

revision = "hmb_0010"
down_revision = "hmb_0009"

_LOG_COLUMNS = ("step", "kind", "description", "replaced_revision", "actor", "time")
_RESULT_COLUMNS = ("number", "visitor", "home", "status", "visitor_points", "home_points", "lines", "rolls", "date")
_HEADS = sa.table("heads", *map(sa.column, ("competition_id", "checksum", "results_checksum")))
_RESULTS = sa.table("box_scores", *map(sa.column, ("competition_id", *_RESULT_COLUMNS, "own_host", "checksum")))
_CHANGES = sa.table(
    "changes",
    *map(sa.column, ("competition_id", *_LOG_COLUMNS, "by_host", "checksum", "action", "game")),
    sa.column("before", sa.JSON),
)

# How the description of each action begins.
_BEGINNINGS = {
    "roll": "rolling game {game}",
    "enter-rolls": "the rolls of game {game}",
    "score": "scoring game {game}",
    "correct": "correcting game {game}",
    "clear": "clearing game {game}",
    "postpone": "moving game {game}",
    "note": "the note on game {game}",
    "enter-scores": "entering ",
    "sim": "auto-playing ",
    "import": "importing ",
    "rename": "renaming ",
    "title": "changing the title",
    "follow": "following ",
    "dice": "requiring the server's dice|allowing any dice",
    "replace-team": "replacing ",
    "withdraw": "withdrawing ",
    "settle": "settling ",
    "clear-tie": "clearing the order of ",
    "rating": "rating ",
    "owner": "giving ",
    "roster": "the roster of ",
    "recover": "going back to the backup",
    "bring-back": "coming back from the backup",
    "mend": "mending the database",
}
_PATTERNS = {action: re.compile(text.format(game="([0-9]{1,9})")) for action, text in _BEGINNINGS.items()}
_LATER_TEAM_COLUMNS = {"left_in": 0, "franchise": None, "owner": None, "given_rating": None, "packed_versions": None}


def upgrade() -> None:
    op.add_column("changes", sa.Column("action", sa.String()))
    op.add_column("changes", sa.Column("game", sa.Integer()))
    connection = op.get_bind()
    for key, *checksums in connection.execute(sa.select(_HEADS)).all():
        never_had_checksums = checksums == [None, None]
        _convert_log(connection, key, never_had_checksums)
        if never_had_checksums:
            _add_result_checksums(connection, key)


def _convert_log(connection: sa.Connection, key: int, never_had_checksums: bool) -> None:
    # Columns are read without their types, so that one corrupt row cannot stop the query.
    columns = (_CHANGES.c[name] for name in (*_LOG_COLUMNS, "by_host", "checksum"))
    query = sa.select(*columns, sa.cast(_CHANGES.c.before, sa.Text).label("text")).filter_by(competition_id=key)
    updates = []
    for row in connection.execute(query).mappings().all():
        try:
            updates.append(_converted(dict(row), never_had_checksums) | {"own_step": row["step"]})
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
            continue  # it is corrupt, and is left exactly as it is
    if updates:
        connection.execute(sa.update(_CHANGES).filter_by(competition_id=key, step=sa.bindparam("own_step")), updates)


def _converted(row: Mapping[str, Any], never_had_checksums: bool) -> dict[str, Any]:
    """Return the new values of a row of the log, or raise an error if it is corrupt."""
    time = row["time"] and datetime.datetime.fromisoformat(str(row["time"]))
    old: dict[str, Any] = {name: row[name] for name in _LOG_COLUMNS} | {"time": time, "before": json.loads(row["text"])}
    by_host = None if row["by_host"] is None else bool(row["by_host"])
    if never_had_checksums and row["checksum"] is None:
        is_intact = row["text"].isascii()  # the JSON that hmb writes is always ASCII
    else:
        is_intact = row["checksum"] == _record_checksum(old) + bool(by_host)  # hmb_0008 added 1 for the host
    if not is_intact:
        raise ValueError("The row is not as it was written.")
    action, game = _action_and_game(row["description"], old["before"])
    before = {name: value for name, value in old["before"].items() if name not in ("entrants", "results") or value}
    if "entrants" in before:
        before["entrants"] = [_with_every_column(team) for team in before["entrants"]]
    if time is None and action not in ("rename", None):
        before.pop("name", None)  # hmb 1.0 logged it with every change, so any undo would put it back
    new = {"before": before, "action": action, "game": game}
    return new | {"checksum": _record_checksum(old | new | {"by_host": by_host})}


def _action_and_game(description: str, before: Mapping[str, Any]) -> tuple[str | None, int | None]:
    for action, pattern in _PATTERNS.items():
        if match := pattern.match(description):
            if action == "rename" and before.get("entrants"):
                return "rename-team", None
            return action, int(match[1]) if pattern.groups else None
    return None, None


def _with_every_column(team: dict[str, Any]) -> dict[str, Any]:
    if "packed_cards" not in team:
        team = team | context.script.get_revision("hmb_0004").module.new_values(team["origin"])
    return _LATER_TEAM_COLUMNS | team


def _add_result_checksums(connection: sa.Connection, key: int) -> None:
    updates = []
    for row in connection.execute(sa.select(_RESULTS).filter_by(competition_id=key, checksum=None)).mappings().all():
        values = (*(row[name] for name in _RESULT_COLUMNS), bool(row["own_host"]))
        updates.append({"game": row["number"], "checksum": _text_checksum("|".join(map(str, values)))})
    if updates:
        connection.execute(sa.update(_RESULTS).filter_by(competition_id=key, number=sa.bindparam("game")), updates)


def _record_checksum(values: Mapping[str, Any]) -> int:
    filled = [(name, values[name]) for name in sorted(values) if values[name] is not None]
    return _text_checksum(json.dumps(filled, default=str))


def _text_checksum(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=7).digest())
