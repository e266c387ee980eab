"""Every day that one written date could mean."""

import re
import unicodedata
from collections.abc import Collection
from contextlib import suppress
from datetime import date, timedelta

from league import limits
from league.importing.cells import CellError, quoted

CERTAIN, DAY_FIRST, MONTH_FIRST, YEAR_FIRST = "certain", "day first", "month first", "year first"

# Not from the calendar module, whose names follow the machine's language.
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_MONTH_OF = {name[:size].lower(): number for number, name in enumerate(MONTHS, 1) for size in (3, 4, 9)}
_WEEKDAY_OF = {name[:size].lower(): number for number, name in enumerate(_WEEKDAYS) for size in (2, 3, 4, 5, 9)}
_FILLERS = frozenset({"st", "nd", "rd", "of", "the", "at", "年", "月", "日"})
_TIME = re.compile(
    r"(?:(?<=\d)t|\s)(?:\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]\.?(?:m\.?)?)?|\d{1,2} ?[ap]\.?m\.?)"
    r"(?: ?(?:z|utc|gmt|[a-z]{1,3}t))?(?: ?[-+]\d\d:?(?:\d\d)?)?(?![a-z\d])"
)
_ISO = re.compile(r"(?:19|20)\d\d-\d\d-\d\d")
_SERIAL = re.compile(r"([1-7]\d{4})(?:[.,]\d+)?")  # 1927 to 2119
SERIAL_ZERO, SERIAL_ZERO_1904 = date(1899, 12, 30), date(1904, 1, 1)
_FIRST_SEASON = 46  # a year of two digits is from 1946 to 2045


def meanings(text: str, known: Collection[date] = (), *, serial_zero: date | None = SERIAL_ZERO) -> dict[str, date]:
    """The day meant under each order of its parts, or under CERTAIN alone. `known` dates supply a missing year."""
    if _ISO.fullmatch(text):  # by far the commonest, so it is spared the rest
        with suppress(ValueError):
            return {CERTAIN: date.fromisoformat(text)}
    plain = unicodedata.normalize("NFKC", text[:80]).lower().removeprefix("'")
    if serial_zero and (serial := _SERIAL.fullmatch(plain)):
        return {CERTAIN: serial_zero + timedelta(int(serial[1]))}
    plain = re.sub(r"(?<=\d)th\b", "", _TIME.sub(" ", plain))
    plain = re.sub(r"^(\d{4})(\d\d)(\d\d)(?:\.0+)?$", r"\1-\2-\3", plain.strip())
    numbers = re.findall(r"\d+", plain)
    words = [word for word in re.findall(r"[^\W\d_]+", plain) if word not in _FILLERS]
    months = [_MONTH_OF[word] for word in words if word in _MONTH_OF]
    weekdays = [_WEEKDAY_OF[word] for word in words if word in _WEEKDAY_OF]
    orders: dict[str, tuple[str, str, str]] = {}
    if len(months) + len(weekdays) == len(words) and len(months) <= 1 and all(len(part) <= 4 for part in numbers):
        if len(numbers) + len(months) == 2 and all(len(part) <= 2 for part in numbers):
            return _without_year(text, [*months, *map(int, numbers)], known, month_named=bool(months))
        orders = _orders(numbers, months)
    found = {order: day for order, parts in orders.items() if (day := _day(*parts, known))}
    if not found or list(found) == [YEAR_FIRST]:
        raise CellError(f"{quoted(text)} is not a date; write it year first, like 2024-03-25")
    # A weekday only chooses between meanings: schedules that were moved to another year keep stale ones.
    fitting = {order: day for order, day in found.items() if day.weekday() in weekdays and order != YEAR_FIRST}
    return fitting or found


def _orders(numbers: list[str], months: list[int]) -> dict[str, tuple[str, str, str]]:
    """Year, month and day under each order that the parts allow."""
    if len(numbers) + len(months) != 3:
        return {}
    if months:
        year, day = numbers if len(numbers[0]) == 4 else reversed(numbers)
        return {CERTAIN: (year, str(months[0]), day)}
    first, second, third = numbers
    if len(first) == 4:
        return {CERTAIN: (first, second, third)}
    orders = {DAY_FIRST: (third, second, first), MONTH_FIRST: (third, first, second)}
    return orders if len(third) == 4 else {**orders, YEAR_FIRST: (first, second, third)}


def _day(year: str, month: str, day: str, known: Collection[date]) -> date | None:
    years = [int(year)]
    if len(year) == 2:
        years = [int(year) + century for century in ((1900, 2000) if int(year) >= _FIRST_SEASON else (2000, 1900))]
    days = []
    for full_year in years:
        if full_year in limits.YEARS:
            with suppress(ValueError):
                days.append(date(full_year, int(month), int(day)))
    return next((candidate for candidate in days if candidate in known), days[0] if days else None)


def _without_year(text: str, parts: list[int], known: Collection[date], *, month_named: bool) -> dict[str, date]:
    first, second = parts
    orders = {CERTAIN: (first, second)} if month_named else {MONTH_FIRST: (first, second), DAY_FIRST: (second, first)}
    matches = [(order, day) for order, wanted in orders.items() for day in known if (day.month, day.day) == wanted]
    if not matches or len(dict(matches)) < len(matches):
        raise CellError(f"{quoted(text)} has no year; write it year first, like 2024-03-25")
    return dict(matches)
