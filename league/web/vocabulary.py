"""Give the browser's words for the fields and the remedies that the core's messages name."""

from collections.abc import Iterable, Mapping

from engine.errors import Field, MessagePart, WayOut, render_message

# A field is called by its label on the current form. If it has none, it gets one of these, or else its own name.
_FIELDS = {
    "best_of": "the series' lengths",
    "database": "the league's file",
    "kept": "the teams to leave to you",
    "teams_file": "the teams file",
}
_WAYS = {
    "export": "a league's own file, from “Download a copy” under Manage",
    "force": "confirm",
    "html": "print the page from the browser",
    "new": "start one from My leagues",
    "mend": "let “Check for damage” save what is left",
    "renew": "press “New link” beside that name",
    "recover": "go back to one of the Backups",
    "teams": "a tournament's table of teams lists the real ones as you type",
    "undo": "Undo",
}


def browser_text(parts: Iterable[MessagePart], labels: Mapping[str, str] | None = None) -> str:
    """Join a message's parts in the browser's words. `labels` has the current form's labels, by field name."""

    def word(term: Field | WayOut) -> str:
        if isinstance(term, WayOut):
            return _WAYS.get(term.name, term.words)
        if labels and term.name in labels:
            return f"“{labels[term.name]}”"
        return _FIELDS.get(term.name) or f"“{term.name.replace('_', ' ')}”"

    parts = list(parts)
    text = render_message(parts, word)
    return text if not parts or isinstance(parts[0], str) else text[:1].upper() + text[1:]
