"""Parse the text and numbers in single cells."""

import re
import unicodedata
from math import isinf

from engine.errors import InputError
from league import limits

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad\u202a\u202c"))
_PLACEHOLDERS = frozenset(
    {"", "-", "--", "–", "—", "?", "na", "n/a", "#n/a", "nan", "null", "none", "\\n", "tbd", "tba"}
)
_NOT_KEY = re.compile(r"[^\w%+]|_")
_WITH_THOUSANDS_SEPARATORS = re.compile(r"[1-9]\d{0,2}(?:[, '’]\d{3})+(?:\.0+)?")
_NUMBER = re.compile(r"[-+]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][-+]?[0-9]{1,2})?")
_DATE_LIKE = re.compile(
    r"\d+[-/.]\d+[-/.]\d+.*|(?:\d+[-/. ]+)?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-/., \d]*", re.I
)
_PAIR = re.compile(r"(\d+) ?[-–—:] ?(\d+)(?: ?\(?\d?OT\d?\)?)?", re.I)


class CellError(InputError):
    """One cell is wrong. The code that reads its row adds the row and column to the message."""


def tidy(text: str) -> str:
    """Return the text without invisible characters, and with single ordinary spaces between its words."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(_INVISIBLE))
    return " ".join(text.split())


def comparison_key(text: str) -> str:
    """Return the form in which headers and keywords are compared: without case, accents, spaces or punctuation."""
    return _NOT_KEY.sub("", unicodedata.normalize("NFKD", text).casefold()) or text.strip()


def is_blank(text: str) -> bool:
    """Check whether a cell is empty or holds a usual placeholder, such as "-", "n/a" or "TBD"."""
    return text.lower() in _PLACEHOLDERS


def quote_cell(text: str) -> str:
    """Quote a cell for a message, shortened and with control characters replaced."""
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
    """Check whether a cell holds a record such as 15-5, or a date that a spreadsheet may have made from one."""
    return bool(_PAIR.fullmatch(text[:40]) or (_DATE_LIKE.fullmatch(text[:40]) and re.search(r"\d[-/.]|-\d", text)))


def name_cell(text: str, longest: int = limits.NAME_LENGTH) -> str:
    """Return the text if it is a valid name, or raise a CellError."""
    if len(text) > longest:
        raise CellError(f"{quote_cell(text)} is longer than {longest} characters; shorten it")
    if any(unicodedata.category(letter) in ("Cc", "Cs") or letter == "\ufffd" for letter in text):
        raise CellError(f"{quote_cell(text)} has a character that cannot be shown; type it again")
    if text in ("#REF!", "#NAME?", "#VALUE!", "#N/A", "#ERROR!", "#DIV/0!"):
        raise CellError(f"{quote_cell(text)} is a spreadsheet's error; type the text itself")
    return text


def decimal_number(text: str, problem: str = "is not a number; give one like 22.5") -> float | None:
    """Parse a number such as 22.6 or 22,6. Return None for a blank cell."""
    plain = re.sub("^[-−–] ?", "-", unicodedata.normalize("NFKC", text).removeprefix("'"))
    if _NUMBER.fullmatch(plain):
        if isinf(number := float(plain.replace(",", "."))):
            raise CellError(f"{quote_cell(text)} is too large; correct it")
        return number
    if is_blank(text):
        return None
    raise _not_a_number_error(text, problem)


def whole_number(text: str, most: int) -> int | None:
    """Parse a whole number from 0 to `most`. Return None for a blank cell."""
    problem = "is not a whole number; give plain digits"
    plain = re.sub(r"\..*|\D", "", text) if _WITH_THOUSANDS_SEPARATORS.fullmatch(text) else text
    number = float(plain) if plain.isdecimal() else decimal_number(plain, problem)
    if number is None:
        return None
    if number < 0:
        raise CellError(f"{quote_cell(text)} is negative; give 0 or more")
    if number > most:
        raise CellError(f"{quote_cell(text)} is too large, over the limit of {most:,}")
    if not number.is_integer() or plain.endswith((".000", ",000")):  # 1.000 could mean one or a thousand
        raise _not_a_number_error(text, problem)
    return int(number)


def number_pair(text: str, most: int) -> tuple[int | None, int | None]:
    """Parse the two numbers in a cell such as 101-99. Return two Nones for a blank cell."""
    if match := _PAIR.fullmatch(text.removeprefix("'")):
        return whole_number(match[1], most), whole_number(match[2], most)
    if is_blank(text):
        return None, None
    raise _not_a_number_error(text, "is not two numbers with a dash between them")


def _not_a_number_error(text: str, problem: str) -> CellError:
    if _DATE_LIKE.fullmatch(text[:40]):
        problem = "is a date, probably made by the spreadsheet from what was typed; "
        problem += "type it again, with each number in its own column"
    return CellError(f"{quote_cell(text)} {problem}")
