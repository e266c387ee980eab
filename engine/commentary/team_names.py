"""What a reporter or an announcer calls a team: "the Boston Celtics", "the Celtics", "Boston".

It all follows from the name, so a renamed or made-up team is spoken of as well as a real one.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from engine.data_files import read_text

# Nicknames that take "the" although they do not look like plurals.
_COLLECTIVES = frozenset(
    "dream fever fire heat jazz liberty lightning lynx magic mercury miracle shock sky sol sox starzz sting storm sun "  # noqa: SIM905
    "thunder".split()
)
# And clubs and cities that look like plurals, and take none.
_SINGULARS = frozenset("athens besiktas beşiktaş kaunas limoges olympiacos olympiakos panathinaikos rytas".split())  # noqa: SIM905
_PLURAL = re.compile(r".*[^isu]s|.+men")
_YEAR_FIRST = re.compile(r"([0-9]{4}) (.+)")


class TeamName(NamedTuple):
    """Each form tells the team from the others that it was named with."""

    full: str  # "the 1986 Boston Celtics", "Real Madrid"
    club: str  # "the Celtics"
    place: str  # "Boston", or the same as `club` where there is none to go by
    headline: str  # "Celtics"


class _Parts(NamedTuple):
    year: str
    place: str
    nickname: str  # or the whole name, where it has no known place
    article: str


def team_names(names: Sequence[str]) -> list[TeamName]:
    """For teams that are spoken of together. A year is kept only where two need telling apart."""
    parts = [_parts(name) for name in names]
    nicknames, places = Counter(one.nickname for one in parts), Counter(one.place for one in parts)
    dated = Counter((one.year, one.nickname) for one in parts)
    spoken = []
    for one in parts:
        full = _joined(one.year, one.place, one.nickname)
        if nicknames[one.nickname] == 1:
            headline = one.nickname
        elif one.year and dated[one.year, one.nickname] == 1:
            headline = _joined(one.year, one.nickname)
        else:
            headline = full
        article = "the" if one.year else one.article
        club = _joined(one.article if headline == one.nickname else article, headline)
        place = one.place if one.place and places[one.place] == 1 else club
        spoken.append(TeamName(full=_joined(article, full), club=club, place=place, headline=headline))
    return spoken


def in_full(name: str) -> str:
    """As it stands in a sentence: `the Boston Celtics`, `Real Madrid`."""
    return team_names([name])[0].full


def scoreboard_names(names: Sequence[str]) -> list[str]:
    """Their places if each has one of its own, as "Boston" and "Utah"; otherwise their nicknames."""
    spoken = team_names(names)
    by_place = all(one.place != one.club for one in spoken)
    return [one.place if by_place else one.headline for one in spoken]


def possessive(name: str) -> str:
    """`the Celtics'`, `the Heat's`, `Boston's`."""
    return f"{name}'" if name.endswith("s") and name.startswith("the ") else f"{name}'s"


def capitalized(sentence: str) -> str:
    """For a sentence that may begin with a team's article. A name itself stays as it was typed."""
    return f"T{sentence[1:]}" if sentence.startswith("the ") else sentence


@lru_cache(maxsize=2048)
def _parts(name: str) -> _Parts:
    year, rest = dated.groups() if (dated := _YEAR_FIRST.fullmatch(name)) else ("", name)
    if rest.lower().startswith("the "):
        return _Parts(year=year, place="", nickname=rest[4:], article="the")
    noun = rest.partition(" of ")[0].rpartition(" ")[2].lower()
    if (noun not in _COLLECTIVES and not _PLURAL.fullmatch(noun)) or noun in _SINGULARS or rest in _places():
        return _Parts(year=year, place="", nickname=rest, article="")
    place = max((place for place in _places() if rest.startswith(f"{place} ")), key=len, default="")
    return _Parts(year=year, place=place, nickname=rest.removeprefix(place).lstrip(), article="the")


@cache
def _places() -> frozenset[str]:
    return frozenset(read_text("places.txt").splitlines())


def _joined(*words: str) -> str:
    return " ".join(filter(None, words))
