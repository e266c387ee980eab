"""Dates, with day-first against month-first settled for a whole column and never guessed."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import date, timedelta
from functools import cache, partial

from league import limits
from league.importing.cells import CellError, quoted, tidy
from league.importing.grid import DAY_ZERO
from league.text import MONTHS, WEEKDAYS

CERTAIN, DAY_FIRST, MONTH_FIRST, YEAR_FIRST = "", "dmy", "mdy", "ymd"

_MONTH_OF = {name[:size].lower(): number for number, name in enumerate(MONTHS, 1) for size in (3, 4, 9)}
_WEEKDAY_OF = {name[:size].lower(): number for number, name in enumerate(WEEKDAYS) for size in (2, 3, 4, 5, 9)}
_FILLERS = frozenset({"st", "nd", "rd", "of", "the", "at", "年", "月", "日"})
_TIME = re.compile(
    r"(?:(?<=\d)t|\s)(?:\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]\.?(?:m\.?)?)?|\d{1,2} ?[ap]\.?m\.?)"
    r"(?: ?(?:z|utc|gmt|[a-z]{1,3}t))?(?: ?[-+]\d\d:?(?:\d\d)?)?(?![a-z\d])"
)
_SERIAL = re.compile(r"([1-7]\d{4})(?:[.,]\d+)?")  # 1927 to 2119
_FIRST_SEASON = 46  # a year of two digits is from 1946 to 2045
_CLOCK = re.compile(r"(?<![-+:\d])(\d\d?):(\d\d)(?::[\d.]+)? ?([ap])?", re.I)

Days = Collection[date]


def parse_date(text: str) -> date:
    """A date typed on the command line. Raises an InputError when it is bad or ambiguous."""
    return DateColumn([tidy(text)], zero=None).parse(tidy(text))


class DateColumn:
    """The dates of one file, which settle each other."""

    def __init__(self, texts: Iterable[str], known: Days = (), likely: Days = (), zero: date | None = DAY_ZERO) -> None:
        """`known` are the competition's game days, `likely` all its season's days. A bare number counts from `zero`."""
        pools = [frozenset(pool) for pool in (known, likely) if pool] or [frozenset()]
        self._meanings = cache(partial(_meanings, known=pools[0], zero=zero))
        readable: dict[str, dict[str, date]] = {}
        for number, text in enumerate(texts):
            if number - len(readable) > limits.FILE_FAULTS:  # so many faults that the file will be refused
                break
            with suppress(CellError):
                readable[text] = self._meanings(text)
        self._orders = _possible_orders([found for found in readable.values() if CERTAIN not in found], pools)
        self.days: dict[str, date] = {}  # of the cells that have a good one
        for text in readable:
            with suppress(CellError):
                self.days[text] = self.parse(text)

    def parse(self, text: str) -> date:
        """The day that one of the column's cells means."""
        orders = (CERTAIN, *(self._orders or (DAY_FIRST, MONTH_FIRST)))
        first, *others = days = sorted({day for order, day in self._meanings(text).items() if order in orders})
        if others:
            spelled = " or ".join(f"{day.day} {MONTHS[day.month - 1]} {day.year}" for day in days)
            spelled += "" if self._orders else ", as the file has both day first and month first"
            raise CellError(f"{quoted(text)} is ambiguous: it could be {spelled}; write it year first, like {first}")
        return first


def small_hours(texts: Iterable[str]) -> set[str]:
    """The cells with a time before 6 in the morning, when nobody tips off: their clock is not the arena's."""
    clocks = {text: clock.groups("") for text in texts if (clock := _CLOCK.search(text[:80]))}
    hours = {
        text: (int(hour) % 12 + 12 * (half in "pP") if half else int(hour)) + int(minute) / 60
        for text, (hour, minute, half) in clocks.items()
    }
    # A bare 3:30 is in the afternoon, and midnight alone is how a date without a time is written.
    is_plain = any(half or hour[0] == "0" or int(hour) > 12 for hour, _, half in clocks.values())
    return {text for text in hours if hours[text] < 6} if is_plain and any(0 < h < 6 for h in hours.values()) else set()


def _possible_orders(dates: list[dict[str, date]], pools: list[frozenset[date]]) -> list[str]:
    """The orders that fit every date; none where the file mixes them."""
    days = {
        order: [found[order] for found in dates]
        for order in (DAY_FIRST, MONTH_FIRST, YEAR_FIRST)
        if dates and all(order in found for found in dates)
    }
    for pool in pools:
        if fitting := [order for order in days if pool.issuperset(days[order])]:
            return fitting
    # 24-03-25 is rarely year first, so that counts only where the usual orders would scatter the games over years.
    spans = {order: (max(found) - min(found)).days for order, found in days.items()}
    if YEAR_FIRST in days and [order for order in spans if spans[order] < 365] != [YEAR_FIRST]:
        del days[YEAR_FIRST]
    return list(days)


def _meanings(text: str, known: Days, zero: date | None) -> dict[str, date]:
    """The day meant under each order of its parts, or under CERTAIN alone. `known` dates supply a missing year."""
    plain = unicodedata.normalize("NFKC", text[:80]).lower().removeprefix("'")
    if zero and (serial := _SERIAL.fullmatch(plain)):
        return {CERTAIN: zero + timedelta(int(serial[1]))}
    plain = re.sub(r"(?<=\d)th\b", "", _TIME.sub(" ", plain))
    plain = re.sub(r"^(\d{4})(\d\d)(\d\d)(?:\.0+)?$", r"\1-\2-\3", plain.strip())
    numbers = re.findall(r"\d+", plain)
    words = [word for word in re.findall(r"[^\W\d_]+", plain) if word not in _FILLERS]
    months = [_MONTH_OF[word] for word in words if word in _MONTH_OF]
    weekdays = [_WEEKDAY_OF[word] for word in words if word in _WEEKDAY_OF]
    parts = [*map(str, months), *numbers]
    has_no_year = len(parts) == 2 and max(map(len, parts)) <= 2
    is_date = len(months) + len(weekdays) == len(words) and len(months) <= 1 and all(len(one) <= 4 for one in numbers)
    orders = _orders(parts, bool(months)) if is_date and (has_no_year or len(parts) == 3) else {}
    days = {order: _days(known, **dict(zip(names, parts, strict=False))) for order, names in orders.items()}
    found = {order: own[0] for order, own in days.items() if own}
    if list(found) in ([], [YEAR_FIRST]) or any(own[1:] for own in days.values() if has_no_year):
        trouble = "has no year" if is_date and has_no_year else "is not a date"
        raise CellError(f"{quoted(text)} {trouble}; write it year first, like 2024-03-25")
    # A weekday only chooses between meanings: schedules that were moved to another year keep stale ones.
    return {order: day for order, day in found.items() if order != YEAR_FIRST and day.weekday() in weekdays} or found


def _orders(parts: list[str], month_named: bool) -> dict[str, str]:
    """Which part is the year, the month and the day, under each order that they allow. A named month comes first."""
    if month_named:
        return {CERTAIN: "myd" if len(parts[1]) == 4 else "mdy"}
    if len(parts[0]) == 4:
        return {CERTAIN: "ymd"}
    may_be_year_first = len(parts) == 3 and len(parts[2]) != 4
    return {order: order for order in (DAY_FIRST, MONTH_FIRST, YEAR_FIRST)[: 2 + may_be_year_first]}


def _days(known: Days, m: str, d: str, y: str = "") -> list[date]:
    """The days that could be meant, likeliest first."""
    if not y:
        return [day for day in known if (day.month, day.day) == (int(m), int(d))]
    centuries = (0,) if len(y) != 2 else (1900, 2000) if int(y) >= _FIRST_SEASON else (2000, 1900)
    days = []
    for year in (int(y) + century for century in centuries if int(y) + century in limits.YEARS):
        with suppress(ValueError):
            days.append(date(year, int(m), int(d)))
    return [day for day in days if day in known] or days
