"""Name a team as a reporter or an announcer would: "the Boston Celtics", "the Celtics" or "Boston".

Every form is derived from the team's name, so a renamed or made-up team reads as well as a real one.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from engine.data_files import read_text

# These nicknames take "the" although they do not look like plurals.
_COLLECTIVES = frozenset(
    "dream fever fire heat jazz liberty lightning lynx magic mercury miracle shock sky sol sox starzz sting storm sun "  # noqa: SIM905
    "thunder".split()
)
# These clubs, colleges and places look like plurals, but do not take "the".
_SINGULARS = frozenset(
    "angeles arkansas athens besiktas beşiktaş kansas kaunas limoges massachusetts olympiacos olympiakos orleans "  # noqa: SIM905
    "panathinaikos rutgers rytas texas vegas".split()
)
_PLURAL = re.compile(r".*[^isu'’]s|.+men")
_IRREGULAR = {"are": "is", "have": "has", "were": "was", "they": "it", "their": "its", "go": "goes", "do": "does"}
_MADE_UP_CITY = re.compile(r"(.+ City) (?!of )")
_YEAR_FIRST = re.compile(r"([0-9]{4}) (.+)")


class TeamName(NamedTuple):
    """Holds the forms of one team's name. Each form is distinct from those of the other teams named with it."""

    full: str  # "the 1986 Boston Celtics", "Real Madrid"
    club: str  # "the Celtics"
    place: str  # "Boston", or the same as `club` if the place is unknown or shared
    headline: str  # "Celtics"
    is_plural: bool  # true for the Celtics and the Heat, and false for North Carolina

    def agree(self, word: str) -> str:
        """Make a plural verb or pronoun agree with any form but `place`: `rally` or `rallies`, `their` or `its`."""
        return word if self.is_plural else singular(word)


class _NameParts(NamedTuple):
    year: str
    place: str
    nickname: str  # the whole name, if it has no known place
    article: str


def team_names(names: Sequence[str], with_years: bool = False) -> list[TeamName]:
    """Return the forms of each name, for teams that are mentioned together.

    A short form includes the year only if that is needed to tell two teams apart, or `with_years` is true.
    """
    parts = [_split_name(name) for name in names]
    nicknames, places = Counter(one.nickname for one in parts), Counter(one.place for one in parts)
    dated = Counter((one.year, one.nickname) for one in parts)
    spoken = []
    for one in parts:
        full = _join(one.year, one.place, one.nickname)
        keeps_year = with_years and one.year
        if nicknames[one.nickname] == 1 and not keeps_year:
            headline = one.nickname
        elif one.year and dated[one.year, one.nickname] == 1:
            headline = _join(one.year, one.nickname)
        else:
            headline = full
        article = "the" if one.year else one.article
        club = _join(one.article if headline == one.nickname else article, headline)
        place = one.place if one.place and places[one.place] == 1 and not keeps_year else club
        spoken.append(TeamName(_join(article, full), club, place, headline, is_plural=bool(one.article)))
    return spoken


def span_years(names: Iterable[str]) -> bool:
    """Say whether these teams are not all of one year, so that a reader needs the year of each."""
    return len({_split_name(name).year for name in names}) > 1


def team_name(name: str) -> TeamName:
    """Return the forms of one team's name, where no other team must be told from it."""
    return team_names([name])[0]


def full_team_name(name: str) -> str:
    """Return a team's full name as it appears in a sentence: `the Boston Celtics` or `Real Madrid`."""
    return team_name(name).full


def scoreboard_names(names: Sequence[str]) -> list[str]:
    """Return the teams' places, such as "Boston" and "Utah", if each has a different one, or else their nicknames."""
    spoken = team_names(names)
    by_place = all(one.place != one.club for one in spoken)
    return [one.place if by_place else one.headline for one in spoken]


def possessive(name: str) -> str:
    """Return a name's possessive form: `the Celtics'`, `the Heat's` or `Boston's`."""
    return f"{name}'" if name.endswith("s") and name.startswith("the ") else f"{name}'s"


def singular(word: str) -> str:
    """Return the singular of a plural verb or pronoun, such as `rallies` for `rally`."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if word.endswith("y") and word[-2] not in "aeiou":
        return f"{word[:-1]}ies"
    return f"{word}es" if word.endswith(("s", "sh", "ch", "x", "z")) else f"{word}s"


def capitalize_article(sentence: str) -> str:
    """Capitalize a sentence's opening "the". A name that opens the sentence stays as it was typed."""
    return f"T{sentence[1:]}" if sentence.startswith("the ") else sentence


@lru_cache(maxsize=2048)
def _split_name(name: str) -> _NameParts:
    year, rest = dated.groups() if (dated := _YEAR_FIRST.fullmatch(name)) else ("", name)
    if rest.lower().startswith("the "):
        return _NameParts(year=year, place="", nickname=rest[4:], article="the")
    noun = rest.partition(" of ")[0].rpartition(" ")[2].lower()
    looks_plural = noun in _COLLECTIVES or _PLURAL.fullmatch(noun)
    if not looks_plural or noun in _SINGULARS or rest in _places():
        return _NameParts(year=year, place="", nickname=rest, article="")
    place = max((place for place in _places() if rest.startswith(f"{place} ")), key=len, default="")
    if not place and (city := _MADE_UP_CITY.match(rest)):
        place = city[1]
    return _NameParts(year=year, place=place, nickname=rest.removeprefix(place).lstrip(), article="the")


@cache
def _places() -> frozenset[str]:
    return frozenset(read_text("places.txt").splitlines())


def _join(*words: str) -> str:
    return " ".join(filter(None, words))
