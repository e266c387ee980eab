"""Parse text from a command line or a form into the types that requests take.

Each error names `field`, the field of the request that the text was meant for.
"""

import datetime
import re
from typing import Literal

from engine.errors import Field, InputError
from engine.rules import dice, house_rules, periods
from league.errors import OptionError, errors_for_field


def parse_year(text: str, field: str = "year") -> int:
    from league.real_leagues.teams import split_year

    with errors_for_field(field):
        year, rest = split_year(text)
        if year is None or rest:
            raise OptionError(f"'{text}' is not a season; write it like 1996 or 1995-96.")
        return year


def parse_seasons(text: str) -> int | range:
    """Parse one season, such as 1996 or 1995-96, or a range of seasons, such as 1980-1989 or 1980-89."""
    if run := re.fullmatch(r"\s*([0-9]{4})\s*[-–]\s*([0-9]{4}|[0-9]{2})\s*", text):
        first, last = int(run[1]), int(run[2])
        if len(run[2]) == 2:
            last = first + (last - first) % 100
        if last != first + 1:
            return range(first, last + 1)
    return parse_year(text)


def parse_years(text: str, field: str) -> range:
    match = re.fullmatch(r"\s*([0-9]{4})\s*(?:[-–]\s*([0-9]{4}))?\s*", text)
    if not match or (match[2] or match[1]) < match[1]:
        raise OptionError(Field(field), f" '{text}' is not a range of years; write it like 1980-2020.")
    return range(int(match[1]), int(match[2] or match[1]) + 1)


def parse_date(text: str, field: str) -> datetime.date:
    from league.importing import dates

    try:
        return dates.parse_date(text)
    except InputError as error:
        raise OptionError(Field(field), f": {error}.") from None


def parse_day(text: str, field: str) -> datetime.date | int:
    """Parse a date or the number of a day."""
    return int(text) if re.fullmatch("[0-9]{1,7}", text.strip()) else parse_date(text, field)


def parse_until(text: str) -> datetime.date | int | Literal["playoffs"]:
    return "playoffs" if text.strip().lower() == "playoffs" else parse_day(text, "until")


def parse_deadline(text: str) -> datetime.date | int | Literal["open", "off"]:
    word = text.strip().lower()
    return "open" if word == "open" else "off" if word == "off" else parse_day(text, "day")


def parse_placement(text: str) -> tuple[str, str | None]:
    """Split "team@division" into its team and division, which is optional. A made-up team's name may contain an @."""
    match = re.fullmatch(r"(.*)@([^:@]*)", text, re.DOTALL)
    return (match[1], match[2].strip() or None) if match else (text, None)


def parse_best_of(text: str | None) -> tuple[int, ...]:
    if text is None:
        return ()
    figures = text.replace(",", " ").split()
    if not figures or not all(re.fullmatch("[0-9]{1,9}", figure) for figure in figures):
        raise OptionError(Field("best_of"), f" takes only numbers, not '{text}'; write it like 7 or 3,5,7.")
    return tuple(map(int, figures))


def parse_tiebreaks(text: str | None) -> tuple[str, ...]:
    return () if text is None else tuple(name.strip().lower() for name in text.split(","))


def parse_rules(text: str) -> frozenset[str]:
    with errors_for_field("rules"):
        return house_rules.parse_rules(text)


def parse_referees(text: str | None) -> tuple[str, ...] | None:
    with errors_for_field("referees"):
        return None if text is None else house_rules.parse_referees(text)


def parse_rolls(text: str) -> tuple[int, ...]:
    with errors_for_field("rolls"):
        return dice.parse_rolls(text)


def parse_lines(text: str | None) -> tuple[periods.PeriodScore, ...] | None:
    with errors_for_field("lines"):
        return None if text is None else periods.parse_line_score(text)
