"""Translate the fields and suggested actions in the core's messages into options and commands."""

from collections.abc import Iterable

from engine.errors import Field, MessagePart, WayOut, render_message

# A field's option has the same name as the field, except for these.
_FIELDS = {
    "database": "--db",
    "day": "DATE",
    "everyone": "--all",
    "teams_file": "--teams",
    "sender": "--from",
    "who": "--for",
    "ratings": "--rating",
    "kept": "--except",
    "followed_too": "--all",
}
_WAYS = {
    "force": "add --force",
    "html": "print with `--out FILE.html`",
    "new": "start one with 'new'",
    "export": "a file made by 'export --format json'",
    "mend": "save what is left with 'mend'",
    "recover": "go back to a backup with 'recover'",
    "renew": "replace it with --renew",
    "restore": "load it with a plain 'restore'",
    "teams": "see them all with 'teams', as in 'teams --year 1996'",
    "standings": "see them all with 'standings'",
    "history": "see them all with 'history'",
    "undo": "'undo'",
    "follow": "choose one with 'follow'",
    "sim": "play the rest with 'sim'",
    "clear": "'clear'",
    "draft": "finish it with 'draft'",
    "roster": "give it some with 'roster'",
}


def format_message(parts: Iterable[MessagePart]) -> str:
    """Join a message's parts into text for the command line."""
    return render_message(parts, _translate)


def _translate(term: Field | WayOut) -> str:
    if isinstance(term, WayOut):
        return _WAYS.get(term.name, term.words)
    return _FIELDS.get(term.name) or f"--{term.name.replace('_', '-')}"
