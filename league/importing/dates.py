"""Dates, with day-first against month-first settled for a whole column and never guessed."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import date

from league.importing.cells import CellError, is_blank, quoted, tidy
from league.importing.date_spellings import (
    CERTAIN,
    DAY_FIRST,
    MONTH_FIRST,
    MONTHS,
    SERIAL_ZERO,
    SERIAL_ZERO_1904,
    YEAR_FIRST,
    meanings,
)

_CLOCK = re.compile(r"(?<![-+:\d])(\d\d?):(\d\d)(?::[\d.]+)? ?([ap])?", re.I)


def parse_date(text: str) -> date:
    """A date typed on the command line. Raises an InputError when it is bad or ambiguous."""
    found = meanings(tidy(text), serial_zero=None)
    days = {day for order, day in found.items() if order != YEAR_FIRST}
    if len(days) > 1:
        raise _ambiguous(text, days)
    return days.pop()


class DateColumn:
    """The dates of one file, which settle each other."""

    def __init__(
        self, texts: Iterable[str], known: Collection[date] = (), likely: Collection[date] = (), from_1904: bool = False
    ) -> None:
        """`known` are the competition's game days, and `likely` all the days of its season."""
        pools = [frozenset(pool) for pool in (known, likely) if pool] or [frozenset()]
        zero = SERIAL_ZERO_1904 if from_1904 else SERIAL_ZERO
        self._meanings: dict[str, dict[str, date]] = {}
        self._problems: dict[str, str] = {}
        for text in texts:
            if not is_blank(text):
                try:
                    self._meanings[text] = meanings(text, pools[0], serial_zero=zero)
                except CellError as error:
                    self._problems[text] = str(error)
        self._orders = _possible_orders([found for found in self._meanings.values() if CERTAIN not in found], pools)
        self.days: dict[str, date | None] = {}  # of the cells that have a good one
        for text in self._meanings:
            with suppress(CellError):
                self.days[text] = self.parse(text)

    def parse(self, text: str) -> date | None:
        """The day that one of the column's cells means, or None where it is blank."""
        if text in self._problems:
            raise CellError(self._problems[text])
        found = self._meanings.get(text)
        if found is None:
            return None
        if CERTAIN in found:
            return found[CERTAIN]
        days = {found[order] for order in self._orders or (DAY_FIRST, MONTH_FIRST) if order in found}
        if len(days) > 1:
            raise _ambiguous(text, days, "" if self._orders else ", as the file has both day first and month first")
        return days.pop()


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


def _ambiguous(text: str, days: set[date], cause: str = "") -> CellError:
    spelled = " or ".join(f"{day.day} {MONTHS[day.month - 1]} {day.year}" for day in sorted(days))
    return CellError(
        f"{quoted(text)} is ambiguous: it could be {spelled}{cause}; write it year first, like {min(days)}"
    )
