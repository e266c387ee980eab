"""A day of a competition: a date, or where it has no dates a number from 1."""

import datetime

from engine.errors import Field
from league.competition.facts import Competition
from league.errors import OptionError

Day = datetime.date | int


def day_number(competition: Competition, day: Day, field: str) -> int:
    """As `Game.day` counts it. `field` is the part of the request that gave the day."""
    if isinstance(day, int):
        if competition.dated:
            example = competition.regular_season_end or competition.fixtures[0].date
            raise OptionError(f"{competition.name} has dates; give ", Field(field), f" one, such as {example}.")
        return day
    if not competition.dated:
        raise OptionError(f"{competition.name} has no dates; give ", Field(field), " a day's number, such as 3.")
    return day.toordinal()
