"""Convert a day that a user gave. It is a date, or a number from 1 in a competition without dates."""

import datetime

from engine.errors import Field
from league.competition.facts import Competition
from league.errors import OptionError

Day = datetime.date | int


def day_number(competition: Competition, day: Day, field: str) -> int:
    """Return a day as the number that `Game.day` uses. `field` names the request's field in an error."""
    if isinstance(day, int):
        if competition.dated:
            example = competition.regular_season_end or competition.fixtures[0].date
            raise OptionError(f"{competition.name} has dates; give ", Field(field), f" one, such as {example}.")
        return day
    if not competition.dated:
        raise OptionError(f"{competition.name} has no dates; give ", Field(field), " a day's number, such as 3.")
    return day.toordinal()
