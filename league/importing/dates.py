"""Parse dates. Whether the day or the month comes first is decided for a whole column, and never guessed."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache, partial

from league import limits
from league.importing.cells import CellError, quote_cell, tidy
from league.importing.grid import DAY_ZERO
from league.text import MONTHS, WEEKDAYS

CERTAIN, DAY_FIRST, MONTH_FIRST, YEAR_FIRST = "", "dmy", "mdy", "ymd"

_MONTH = re.compile("|".join(name[:3].upper() for name in MONTHS))
_WEEKDAY_OF = {name[:size].upper(): number for number, name in enumerate(WEEKDAYS) for size in (2, 3, 4, 5, 9)}
_WEEKDAY = re.compile(rf"\b(?:{'|'.join(_WEEKDAY_OF)})\b")
_PUNCTUATION = re.compile(r"\bTHE\b|[年月日_]|[^\w:./+-]|(?<!:\d\d)\.")  # dateutil refuses or misreads most of it
_FROM_THE_TIME_ON = re.compile(r"\d\d?(?::\d\d| ?[AP]M\b).*")
_NO_YEAR = 4  # a leap year, so that February 29 is a date
_SERIAL = re.compile(r"([1-7]\d{4})(?:[.,]\d+)?")  # 1927 to 2119
_FIRST_SEASON = 46  # a year of two digits is from 1946 to 2045
_CLOCK = re.compile(r"(?<![-+:\d])(\d\d?):(\d\d)(?::[\d.]+)? ?([ap])?", re.I)

Days = Collection[date]
Parts = dict[str, str]  # the digits of "d", "m" and, if there is a year, "y"


def parse_date(text: str) -> date:
    """Parse one date that a user typed. Raise an InputError if it is invalid or ambiguous."""
    return DateColumn([tidy(text)], zero=None).parse(tidy(text))


class DateColumn:
    """Parses all the dates of one file together, so that the clear ones decide how to read the ambiguous ones."""

    def __init__(self, texts: Iterable[str], known: Days = (), likely: Days = (), zero: date | None = DAY_ZERO) -> None:
        """Parse every cell, and find the orders of day, month and year that fit them all.

        `known` holds the competition's game days, and `likely` every day of its season. A cell that is only a number
        counts days from `zero`, as in a spreadsheet.
        """
        expected_days = [frozenset(expected) for expected in (known, likely) if expected] or [frozenset()]
        self._parse_each_order = partial(_parse_each_order, known=expected_days[0], zero=zero)
        self._readable: dict[str, dict[str, date]] = {}
        for number, text in enumerate(texts):
            if number - len(self._readable) > limits.FILE_FAULTS:  # the file will be refused for its faults anyway
                break
            with suppress(CellError):
                self._readable[text] = self._parse_each_order(text)
        uncertain = [found for found in self._readable.values() if CERTAIN not in found]
        self._orders = _possible_orders(uncertain, expected_days)
        self.days: dict[str, date] = {}  # the date of each valid cell
        for text in self._readable:
            with suppress(CellError):
                self.days[text] = self.parse(text)

    def parse(self, text: str) -> date:
        """Return the date in one of the column's cells, or raise a CellError if it is invalid or ambiguous."""
        orders = (CERTAIN, *(self._orders or (DAY_FIRST, MONTH_FIRST)))
        by_order = self._readable.get(text) or self._parse_each_order(text)
        first, *others = days = sorted({day for order, day in by_order.items() if order in orders})
        if others:
            spelled = " or ".join(f"{day.day} {MONTHS[day.month - 1]} {day.year}" for day in days)
            spelled += "" if self._orders else ", as the file has both day first and month first"
            raise CellError(
                f"{quote_cell(text)} is ambiguous: it could be {spelled}; write it year first, like {first}"
            )
        return first


def find_night_times(texts: Iterable[str]) -> set[str]:
    """Return the cells whose time is before 6 in the morning. No game starts then, so these are not local times."""
    clocks = {text: clock.groups("") for text in texts if (clock := _CLOCK.search(text[:80]))}
    hours = {
        text: (int(hour) % 12 + 12 * (half in "pP") if half else int(hour)) + int(minute) / 60
        for text, (hour, minute, half) in clocks.items()
    }
    # Without AM, PM or a 24-hour clock, 3:30 means the afternoon.
    are_times_exact = any(half or hour[0] == "0" or int(hour) > 12 for hour, _, half in clocks.values())
    # Midnight proves nothing, since a date without a time is often written with 00:00.
    has_night_game = any(0 < hour < 6 for hour in hours.values())
    return {text for text in hours if hours[text] < 6} if are_times_exact and has_night_game else set()


def _possible_orders(dates: list[dict[str, date]], expected_days: list[frozenset[date]]) -> list[str]:
    """Return the orders of day, month and year that fit every date. There are none if the file mixes orders."""
    days = {
        order: [found[order] for found in dates]
        for order in (DAY_FIRST, MONTH_FIRST, YEAR_FIRST)
        if dates and all(order in found for found in dates)
    }
    for expected in expected_days:
        if fitting := [order for order in days if expected.issuperset(days[order])]:
            return fitting
    # 24-03-25 is rarely year first. Allow that only if the usual orders would spread the games over a year or more.
    spans = {order: (max(found) - min(found)).days for order, found in days.items()}
    if YEAR_FIRST in days and [order for order in spans if spans[order] < 365] != [YEAR_FIRST]:
        del days[YEAR_FIRST]
    return list(days)


def _parse_each_order(text: str, known: Days, zero: date | None) -> dict[str, date]:
    """Return the date under each possible order, or under CERTAIN if the order is clear.

    A missing year is taken from the `known` days.
    """
    plain = unicodedata.normalize("NFKC", text[:80]).upper().removeprefix("'")
    if zero and (serial := _SERIAL.fullmatch(plain)):
        return {CERTAIN: zero + timedelta(int(serial[1]))}
    bare = _strip_extras(plain)
    parts = _spelled_date(bare) if _MONTH.search(bare) else _numeric_date(bare)
    has_no_year = any("y" not in own for own in parts.values())
    days = {order: _possible_dates(known, **own) for order, own in parts.items() if text.isprintable()}
    found = {order: own[0] for order, own in days.items() if own}
    if list(found) in ([], [YEAR_FIRST]) or (has_no_year and any(own[1:] for own in days.values())):
        trouble = "has no year" if has_no_year else "is not a date"
        raise CellError(f"{quote_cell(text)} {trouble}; write it year first, like 2024-03-25")
    # A weekday only chooses between readings. It may be wrong, if a schedule was moved to another year.
    weekdays = [_WEEKDAY_OF[word] for word in _WEEKDAY.findall(plain)]
    return {order: day for order, day in found.items() if order != YEAR_FIRST and day.weekday() in weekdays} or found


def _strip_extras(text: str) -> str:
    """Return the text without its weekday and punctuation, and with 20240325 as 2024-03-25."""
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)(?:\.0+)?(?!\d)", r"\1-\2-\3", text).replace(".M", "M")
    return _PUNCTUATION.sub(" ", _WEEKDAY.sub(" ", text))


def _spelled_date(text: str) -> dict[str, Parts]:
    """Return the parts of a date that names its month, or nothing if it is not a date."""
    parsed, numbers = _parse(text), _numbers_before_time(text)
    # dateutil invents a missing day, and reads an extra number as the time: Mar 25-26, 2024 would be in 2026.
    if not parsed or parsed.day not in map(int, numbers) or len(numbers) > (1 if parsed.year == _NO_YEAR else 2):
        return {}
    parts = {"m": str(parsed.month), "d": str(parsed.day)}
    if parsed.year == _NO_YEAR:
        return {CERTAIN: parts}
    years = [year for year in (str(parsed.year), f"{parsed.year % 100:02}") if year in re.findall(r"\d+", text)]
    # Return the year as it was written, since `_possible_dates` chooses the century.
    return {CERTAIN: parts | {"y": years[0]}} if years else {}


def _numeric_date(text: str) -> dict[str, Parts]:
    """Return the parts of an all-numeric date under each possible order, or nothing if it is not a date.

    dateutil cannot do this, since it silently switches to another order when the requested one does not fit. It is used
    only to check the rest of the text, such as a time and its zone.
    """
    numbers = _numbers_before_time(text)
    lengths = [len(number) for number in numbers]
    if not ((len(numbers) == 2 and max(lengths) <= 2) or (len(numbers) == 3 and max(lengths) <= 4)):
        return {}
    # Replace the digits with ones, so that `_parse` finds the text in its cache.
    if re.search("[^-/ 0-9]", text) and not _parse(re.sub(r"\d", "1", text)):
        return {}
    if lengths[0] == 4:
        return {CERTAIN: dict(zip(YEAR_FIRST, numbers, strict=True))}
    orders = [DAY_FIRST, MONTH_FIRST] if lengths[2:] in ([], [4]) else [DAY_FIRST, MONTH_FIRST, YEAR_FIRST]
    return {order: dict(zip(order, numbers, strict=False)) for order in orders}


def _numbers_before_time(text: str) -> list[str]:
    return re.findall(r"\d+", _FROM_THE_TIME_ON.sub("", text))


@lru_cache(maxsize=256)  # a cell with a time takes 30 microseconds instead of 100, and a long history has many
def _parse(text: str) -> datetime | None:
    import dateutil.parser  # slow to load, and plain numbers do not need it

    try:
        return dateutil.parser.parse(text, default=datetime(_NO_YEAR, 1, 1), ignoretz=True)
    except (ValueError, ArithmeticError):
        return None


def _possible_dates(known: Days, m: str, d: str, y: str = "") -> list[date]:
    """Return the dates that these parts could mean, most likely first."""
    if not y:
        return [day for day in known if (day.month, day.day) == (int(m), int(d))]
    centuries = (0,) if len(y) != 2 else (1900, 2000) if int(y) >= _FIRST_SEASON else (2000, 1900)
    days = []
    for year in (int(y) + century for century in centuries if int(y) + century in limits.YEARS):
        with suppress(ValueError):
            days.append(date(year, int(m), int(d)))
    return [day for day in days if day in known] or days
