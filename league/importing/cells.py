"""The text and the numbers in single cells."""

import re
import unicodedata
from math import isinf

from engine.errors import InputError
from league import limits

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad\u202a\u202c"))
_NOTHING = frozenset({"", "-", "--", "–", "—", "?", "na", "n/a", "#n/a", "nan", "null", "none", "\\n", "tbd", "tba"})
_NOT_KEY = re.compile(r"[^\w%+]|_")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:[, '’]\d{3})+(?:\.0+)?")
_NUMBER = re.compile(r"[-+]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][-+]?[0-9]{1,2})?")
_DATE_LIKE = re.compile(
    r"\d+[-/.]\d+[-/.]\d+.*|(?:\d+[-/. ]+)?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-/., \d]*", re.I
)
_PAIR = re.compile(r"(\d+) ?[-–—:] ?(\d+)(?: ?\(?\d?OT\d?\)?)?", re.I)


class CellError(InputError):
    """One cell is wrong. The reader of its row adds the place."""


def tidy(text: str) -> str:
    """The text without stray, non-breaking or invisible spaces."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(_INVISIBLE))
    return " ".join(text.split())


def key(text: str) -> str:
    """What is left of a header or a keyword once case, accents, spaces and punctuation are set aside."""
    return _NOT_KEY.sub("", unicodedata.normalize("NFKD", text).casefold()) or text.strip()


def is_blank(text: str) -> bool:
    """Whether the cell is empty or holds one of the usual marks for "nothing yet"."""
    return text.lower() in _NOTHING


def quoted(text: str) -> str:
    """A cell as a message shows it: short, and with nothing that a terminal would obey."""
    shown = "".join(letter if letter.isprintable() else "?" for letter in text[:40])
    return f'"{shown}…"' if len(text) > 40 else f'"{shown}"'


def column_letters(index: int) -> str:
    """Return a column's name in a spreadsheet: A for 0, AA for 26."""
    letters, number = "", index + 1
    while number:
        number, digit = divmod(number - 1, 26)
        letters = chr(ord("A") + digit) + letters
    return letters


def is_record(text: str) -> bool:
    """Whether it is a cell such as 15-5, or the date that a spreadsheet made of one."""
    return bool(_PAIR.fullmatch(text[:40]) or (_DATE_LIKE.fullmatch(text[:40]) and re.search(r"\d[-/.]|-\d", text)))


def name_cell(text: str, longest: int = limits.NAME_LENGTH) -> str:
    if len(text) > longest:
        raise CellError(f"{quoted(text)} is longer than {longest} characters; shorten it")
    if any(unicodedata.category(letter) in ("Cc", "Cs") or letter == "\ufffd" for letter in text):
        raise CellError(f"{quoted(text)} holds a character that cannot be shown; type it again")
    if text in ("#REF!", "#NAME?", "#VALUE!", "#N/A", "#ERROR!", "#DIV/0!"):
        raise CellError(f"{quoted(text)} is a spreadsheet's error; type the text itself")
    return text


def decimal_number(text: str, problem: str = "is not a number; give one like 22.5") -> float | None:
    """A figure such as 22.6 or 22,6, or None where the cell is blank."""
    plain = re.sub("^[-−–] ?", "-", unicodedata.normalize("NFKC", text).removeprefix("'"))
    if _NUMBER.fullmatch(plain):
        if isinf(number := float(plain.replace(",", "."))):
            raise CellError(f"{quoted(text)} is too large; correct it")
        return number
    if is_blank(text):
        return None
    raise _no_number(text, problem)


def whole_number(text: str, most: int) -> int | None:
    """The number from 0 to `most` in a cell, or None where it is blank."""
    problem = "is not a whole number; give plain digits"
    plain = re.sub(r"\..*|\D", "", text) if _GROUPED.fullmatch(text) else text
    number = float(plain) if plain.isdecimal() else decimal_number(plain, problem)
    if number is None:
        return None
    if number < 0:
        raise CellError(f"{quoted(text)} is negative; give 0 or more")
    if number > most:
        raise CellError(f"{quoted(text)} is too large, past the limit of {most:,}")
    if not number.is_integer() or plain.endswith((".000", ",000")):  # 1.000 is one to some, and a thousand to others
        raise _no_number(text, problem)
    return int(number)


def number_pair(text: str, most: int) -> tuple[int | None, int | None]:
    """The two numbers of a cell such as 101-99, or neither where it is blank."""
    if match := _PAIR.fullmatch(text.removeprefix("'")):
        return whole_number(match[1], most), whole_number(match[2], most)
    if is_blank(text):
        return None, None
    raise _no_number(text, "is not two numbers with a dash between them")


def _no_number(text: str, problem: str) -> CellError:
    if _DATE_LIKE.fullmatch(text[:40]):
        problem = "is a date, probably made by the spreadsheet from what was typed; "
        problem += "type it again, with each number in its own column"
    return CellError(f"{quoted(text)} {problem}")
