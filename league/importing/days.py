"""A day in a competition, as someone types it."""

import datetime
import re

from engine.errors import InputError
from league.competition.facts import Competition
from league.errors import OptionError


def parse_day(competition: Competition, text: str, option: str) -> datetime.date | int:
    """A date, or in a competition without dates a day's number."""
    if competition.dated:
        return parse_option_date(text, option)
    if not re.fullmatch("[0-9]{1,7}", text.strip()):
        raise OptionError(f"{competition.name} has no dates; give {option} a day's number, such as 3.")
    return int(text)


def parse_option_date(text: str, option: str) -> datetime.date:
    from league.importing.dates import parse_date

    try:
        return parse_date(text)
    except InputError as error:
        raise OptionError(f"{option}: {error}.") from None
