"""List a competition's changes, with who made each one and when."""

import datetime
from collections.abc import Iterable
from typing import Any

from league.reports.views.columns import JSON, Column, make_json, make_table
from league.reports.views.document import Document, Notes
from league.store.log import LogEntry

_PREFIXES = {"undo": "undoing ", "redo": "redoing "}


def entry_text(entry: LogEntry) -> str:
    return _PREFIXES.get(entry.kind, "") + entry.description


def log_view(name: str, entries: Iterable[LogEntry]) -> Document:
    table = make_table("", _columns(), entries)
    if not table.rows:
        return Document(f"{name}: Log", "", [Notes("", ["No changes yet."])])
    return Document(f"{name}: Log", "Newest first", [table])


def log_json(entries: Iterable[LogEntry]) -> list[dict[str, Any]]:
    return make_json(_columns(), entries)


def _columns() -> list[Column[LogEntry]]:
    return [
        Column("time", "When", "When the change was made", lambda row: row.time, _local_time_text, numeric=False),
        Column("who", "Who", "Who made it, by the name that friends see", lambda row: row.who, numeric=False),
        Column("description", "What", "The change", entry_text, lambda text: text[0].upper() + text[1:], numeric=False),
        Column("actor", "Actor", "A login name, or the name on a link", lambda row: row.actor, outputs=JSON),
        Column("kind", "Kind", "A change, an undo, a redo or a recovery", lambda row: row.kind, outputs=JSON),
        Column("revision", "Revision", "The number of this change", lambda row: row.revision, outputs=JSON),
        Column("action", "Action", "The action that made the change", lambda row: row.action, outputs=JSON),
        Column("game", "Game", "The game's number, for an action on one game", lambda row: row.game, outputs=JSON),
    ]


def _local_time_text(time: datetime.datetime | None) -> str:
    if time is None:
        return ""
    local = time.astimezone()
    return f"{local:%b} {local.day}, {local:%Y %H:%M}"
