"""Choose the default name and title of the next season."""

import re
from collections.abc import Collection
from itertools import chain, count

from league import limits
from league.competition.facts import Competition
from league.competition.naming import name_key
from league.stats.all_time import YEAR_IN_NAME

_SEASON_IN_TITLE = re.compile(r"(?i)\b(season|year) ([0-9]{1,4})\b")


def next_name(last: Competition, number: int, taken: Collection[str]) -> str:
    """Return an unused name for the season after season `number`.

    After 1986 comes 1987, after a real season called bulls comes bulls-1997, and after club comes club-2.
    """
    name = last.name
    if last.year:
        wanted = _with_next_year(name, {last.year - 1, last.year}) or _with_ending(name, f"-{last.year + 1}")
    elif numbered := re.fullmatch(rf"(.*[^0-9]|)0*{number}", name):
        wanted = _with_ending(numbered[1], str(number + 1))
    else:
        wanted = _with_next_year(name) or _with_ending(name, f"-{number + 1}")
    keys = set(map(name_key, taken))
    names = chain([wanted], (_with_ending(wanted, f" ({copy})") for copy in count(2)))
    return next(one for one in names if name_key(one) not in keys)


def next_title(last: Competition, number: int) -> str | None:
    """Return the next season's title, or None for the default.

    A real season inherits a title only if it contains the year, since any other may have been about that season alone.
    """
    if last.year:
        return _with_next_year(last.title or "", {last.year - 1, last.year})
    title = last.shown_title
    if _SEASON_IN_TITLE.search(title):
        return _with_ending(_SEASON_IN_TITLE.sub(lambda found: f"{found[1]} {int(found[2]) + 1}", title, 1), "")
    return _with_next_year(title) or _with_ending(title, f", season {number + 1}")


def _with_next_year(text: str, years: Collection[int] = limits.YEARS) -> str | None:
    """Return a text with its year increased by one, or None if it does not contain one of these years."""
    found = YEAR_IN_NAME.search(text)
    if not found or int(found["year"]) not in years:
        return None
    end = ""
    if found["end"]:  # the second year of a name such as 1998-99
        digits = len(found["end"])
        end = found["dash"] + str(int(found["end"]) + 1).zfill(digits)[-digits:]
    return f"{text[: found.start()]}{int(found['year']) + 1}{end}{text[found.end() :]}"


def _with_ending(text: str, ending: str) -> str:
    """Add an ending to a text, shortening the text if the result would be too long for a name."""
    return text[: limits.NAME_LENGTH - len(ending)].rstrip(" " if ending[:1] in ("", " ", ",") else "") + ending
