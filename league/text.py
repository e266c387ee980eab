"""Small rules for the text that users give us and that we give back."""

import unicodedata

from league import limits
from league.errors import LimitError, OptionError

# Not from the calendar module, whose names follow the machine's language.
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

# What overrides the direction of text, and the two codes that are no character.
_UNPRINTABLE = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufffe\uffff")
# Letters and symbols by their category, but drawn as nothing: Hangul fillers and the empty Braille cell.
_BLANK_LETTERS = set("\u115f\u1160\u3164\uffa0\u2800")


def is_printable(char: str) -> bool:
    """Not something that a terminal would obey, or that a database or spreadsheet cannot hold."""
    return unicodedata.category(char) not in ("Cc", "Cs") and char not in _UNPRINTABLE


def printable(text: str) -> str:
    return "".join(filter(is_printable, text))


def checked_name(text: str, of_what: str, longest: int = limits.NAME_LENGTH) -> str:
    """A new name as it will be stored: as typed, but with its spaces tidied."""
    name = storable_name(text, of_what, longest)
    if _is_invisible(name):
        raise OptionError(f"The {of_what} name {name[:8]!a} is invisible; give it a letter or a digit.")
    return name


def storable_name(text: str, of_what: str, longest: int = limits.NAME_LENGTH) -> str:
    """The looser rule for names that are stored already, of which some may be invisible."""
    name = " ".join(text.split())
    if not name:
        raise OptionError(f"A {of_what}'s name cannot be empty; give it one.")
    if len(name) > longest:
        raise LimitError(f"The {of_what} name '{name[:20]}…' has {len(name):,} characters; use {longest} at most.")
    if not all(map(is_printable, name)):
        raise OptionError(f"The {of_what} name {name!r} has a control character in it; type it again without.")
    return name


def checked_text(text: str, what: str, longest: int) -> str | None:
    """A title or a note as it will be stored, on one line. None if there is nothing to see in it."""
    line = " ".join(text.split())
    if len(line) > longest:
        raise LimitError(f"The {what} '{line[:20]}…' has {len(line):,} characters; use {longest:,} at most.")
    if stray := next((char for char in line if not is_printable(char)), None):
        raise OptionError(f"The {what} has the control character {stray!a} in it; type it again without.")
    return None if _is_invisible(line) else line


def _is_invisible(text: str) -> bool:
    return all(unicodedata.category(char) in ("Cf", "Mn", "Me", "Zs") or char in _BLANK_LETTERS for char in text)


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def ordinal(number: int) -> str:
    suffix = "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def a_few(items: list[str], most: int = 8, joint: str = "and") -> str:
    """A list that stays short however many there are."""
    return listed([*items[: most - 1], f"{len(items) - most + 1:,} more"] if len(items) > most else items, joint)


def choices(items: list[str]) -> str:
    return a_few(items, 6, "or")


def listed(items: list[str], joint: str = "and") -> str:
    return f" {joint} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
