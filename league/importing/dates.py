"""Dates, with day-first against month-first settled for a whole column and never guessed."""

from collections.abc import Collection, Iterable
from datetime import date

from league.importing.cells import CellError, is_blank, quoted, tidy
from league.importing.date_spellings import CERTAIN, DAY_FIRST, MONTH_FIRST, MONTHS, YEAR_FIRST, meanings


def parse_date(text: str) -> date:
    """A date typed on the command line. Raises an InputError when it is bad or ambiguous."""
    found = meanings(tidy(text), serials=False)
    days = {day for order, day in found.items() if order != YEAR_FIRST}
    if len(days) > 1:
        raise _ambiguous(text, days)
    return days.pop()


class DateColumn:
    """The dates of one file, which settle each other."""

    def __init__(self, texts: Iterable[str], known_dates: Collection[date] = ()) -> None:
        known = frozenset(known_dates)
        self._meanings: dict[str, dict[str, date]] = {}
        self._problems: dict[str, str] = {}
        for text in dict.fromkeys(texts):
            if not is_blank(text):
                try:
                    self._meanings[text] = meanings(text, known)
                except CellError as error:
                    self._problems[text] = str(error)
        self._orders = _possible_orders([found for found in self._meanings.values() if CERTAIN not in found], known)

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


def _possible_orders(dates: list[dict[str, date]], known: frozenset[date]) -> list[str]:
    """The orders that fit every date; none where the file mixes them."""
    days = {
        order: [found[order] for found in dates]
        for order in (DAY_FIRST, MONTH_FIRST, YEAR_FIRST)
        if dates and all(order in found for found in dates)
    }
    if scheduled := [order for order in days if known.issuperset(days[order])]:
        return scheduled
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
