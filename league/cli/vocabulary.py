"""The command line's words for the fields and ways out that the core's messages name."""

from collections.abc import Iterable

from engine.errors import Field, Part, Way, worded

# A field is the option of its own name, but for these.
_FIELDS = {
    "database": "--db",
    "day": "DATE",
    "everyone": "--all",
    "teams_file": "--teams",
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
}


def in_our_words(parts: Iterable[Part]) -> str:
    return worded(parts, _word)


def _word(term: Field | Way) -> str:
    if isinstance(term, Way):
        return _WAYS.get(term.name, term.words)
    return _FIELDS.get(term.name) or f"--{term.name.replace('_', '-')}"
