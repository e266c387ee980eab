"""What the following season is called, unless its user says."""

import re
from collections.abc import Collection
from itertools import chain, count

from league import limits
from league.competition.facts import Competition
from league.competition.naming import name_key
from league.stats.all_time import YEAR_IN_NAME

_SEASON_IN_TITLE = re.compile(r"(?i)\b(season|year) ([0-9]{1,4})\b")


def next_name(last: Competition, number: int, taken: Collection[str]) -> str:
    """`number` is the last season's. After 1986 comes 1987, after bulls comes bulls-1997, after club comes club-2."""
    name = last.name
    if last.year:
        wanted = _a_year_on(name, {last.year - 1, last.year}) or _with(name, f"-{last.year + 1}")
    elif counting := re.fullmatch(rf"(.*[^0-9]|)0*{number}", name):
        wanted = _with(counting[1], str(number + 1))
    else:
        wanted = _a_year_on(name) or _with(name, f"-{number + 1}")
    keys = set(map(name_key, taken))
    names = chain([wanted], (_with(wanted, f" ({copy})") for copy in count(2)))
    return next(one for one in names if name_key(one) not in keys)


def next_title(last: Competition, number: int) -> str | None:
    """A real season has its own, and a title that was given to the last may have been about that year alone."""
    if last.year:
        return _a_year_on(last.title or "", {last.year - 1, last.year})
    title = last.shown_title
    if _SEASON_IN_TITLE.search(title):
        return _with(_SEASON_IN_TITLE.sub(lambda found: f"{found[1]} {int(found[2]) + 1}", title, 1), "")
    return _a_year_on(title) or _with(title, f", season {number + 1}")


def _a_year_on(text: str, years: Collection[int] = limits.YEARS) -> str | None:
    found = YEAR_IN_NAME.search(text)
    if not found or int(found["year"]) not in years:
        return None
    end = found["end"] and found["dash"] + str(int(found["end"]) + 1).zfill(len(found["end"]))[-len(found["end"]) :]
    return f"{text[: found.start()]}{int(found['year']) + 1}{end or ''}{text[found.end() :]}"


def _with(text: str, ending: str) -> str:
    return text[: limits.NAME_LENGTH - len(ending)].rstrip(" " if ending[:1] in ("", " ", ",") else "") + ending
