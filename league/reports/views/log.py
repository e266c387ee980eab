"""A competition's changes, with who made each and when."""

from collections.abc import Iterable
from typing import Any

from league.reports.views.document import Column, Document, Notes, Table, plain_row
from league.store.log import Entry

_PREFIXES = {"undo": "undoing ", "redo": "redoing "}


def entry_text(entry: Entry) -> str:
    return _PREFIXES.get(entry.kind, "") + entry.description


def log_view(name: str, entries: Iterable[Entry]) -> Document:
    """Times are this machine's."""
    rows = []
    for entry in entries:
        text, time = entry_text(entry), entry.time.astimezone() if entry.time else None
        when = f"{time:%b} {time.day}, {time:%Y %H:%M}" if time else ""
        rows.append(plain_row(when, entry.who or "", text[0].upper() + text[1:]))
    table = Table("", [Column("When", False), Column("Who", False), Column("What", False)], rows)
    return Document(f"{name}: Log", "Newest first" if rows else "", [table if rows else Notes("", ["No changes yet."])])


def log_json(entries: Iterable[Entry]) -> list[dict[str, Any]]:
    return [
        {
            "description": entry_text(entry),
            "actor": entry.actor,
            "who": entry.who,
            "time": entry.time and entry.time.isoformat(),
            "kind": entry.kind,
            "revision": entry.revision,
            "action": entry.action,
            "game": entry.game,
        }
        for entry in entries
    ]
