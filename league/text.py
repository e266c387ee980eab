"""Validate text from users, and format numbers and lists for messages."""

import unicodedata

from league import limits
from league.errors import LimitError, OptionError

# Not from the calendar module, whose names follow the machine's language.
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

# The characters that override the direction of text, and two code points that are not characters.
_UNPRINTABLE = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufffe\uffff")
# Unicode calls these letters or symbols, but they are invisible: Hangul fillers and the empty Braille cell.
_BLANK_LETTERS = set("\u115f\u1160\u3164\uffa0\u2800")


def is_printable(char: str) -> bool:
    """Check that a character is not a control code for a terminal, and that a database or spreadsheet can hold it."""
    return unicodedata.category(char) not in ("Cc", "Cs") and char not in _UNPRINTABLE


def printable(text: str) -> str:
    """Return the text without its unprintable characters."""
    return "".join(filter(is_printable, text))


def validate_name(text: str, of_what: str, longest: int = limits.NAME_LENGTH) -> str:
    """Validate a new name, and return it with its spaces tidied."""
    name = validate_stored_name(text, of_what, longest)
    if _is_invisible(name):
        raise OptionError(f"The {of_what} name {name[:8]!a} is invisible; give it a letter or a digit.")
    return name


def validate_stored_name(text: str, of_what: str, longest: int = limits.NAME_LENGTH) -> str:
    """Validate and tidy a name that was stored before. Unlike a new name, it may be invisible."""
    name = " ".join(text.split())
    if not name:
        raise OptionError(f"A {of_what}'s name cannot be empty; give it one.")
    if len(name) > longest:
        raise LimitError(f"The {of_what} name '{name[:20]}…' has {len(name):,} characters; use {longest} at most.")
    if not all(map(is_printable, name)):
        raise OptionError(
            f"The {of_what} name {name!r} has a control character in it; type it again without that character."
        )
    return name


def validate_text(text: str, what: str, longest: int) -> str | None:
    """Validate a title or a note, and return it as one line. Return None if it has no visible characters."""
    line = " ".join(text.split())
    if len(line) > longest:
        raise LimitError(f"The {what} '{line[:20]}…' has {len(line):,} characters; use {longest:,} at most.")
    if stray := next((char for char in line if not is_printable(char)), None):
        raise OptionError(
            f"The {what} has the control character {stray!a} in it; type it again without that character."
        )
    return None if _is_invisible(line) else line


def _is_invisible(text: str) -> bool:
    return all(unicodedata.category(char) in ("Cf", "Mn", "Me", "Zs") or char in _BLANK_LETTERS for char in text)


def count_of(number: int, noun: str, plural: str | None = None) -> str:
    """Return a number with its noun, such as "1 game" or "1,230 games"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def ordinal(number: int) -> str:
    suffix = "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def join_few(items: list[str], most: int = 8, conjunction: str = "and") -> str:
    """Join items as `join_all` does, but shorten a long list to `most` entries: "a, b and 5 more"."""
    return join_all(
        [*items[: most - 1], f"{len(items) - most + 1:,} more"] if len(items) > most else items, conjunction
    )


def join_choices(items: list[str]) -> str:
    """Join a short list of alternatives: "a, b or c"."""
    return join_few(items, 6, "or")


def join_all(items: list[str], conjunction: str = "and") -> str:
    """Join items as in a sentence: "a, b and c"."""
    return f" {conjunction} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
