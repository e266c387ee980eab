"""Finding a team by what someone typed, whatever its case, accents and punctuation."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from league.competition.facts import Entrant
from league.errors import UnknownTeamError

T = TypeVar("T")

_SEASON = re.compile(r"\b([0-9]{4})[-–/](?:[0-9]{2}){1,2}\b")

# What fans and other sources write, against what the records have.
ALIASES = {
    "bkn": "brooklyn",
    "blazers": "trail blazers",
    "cavs": "cavaliers",
    "cha": "charlotte",
    "gos": "golden state",
    "gs": "golden state",
    "la": "los angeles",
    "la clippers": "los angeles clippers",
    "la lakers": "los angeles lakers",
    "mavs": "mavericks",
    "no": "new orleans",
    "ny": "new york",
    "phl": "philadelphia",
    "phx": "phoenix",
    "sa": "san antonio",
    "sixers": "76ers",
    "uth": "utah",
    "wsh": "washington",
}


def fold(text: str) -> str:
    """Lower-case words without accents or punctuation. Text that is all punctuation stays itself."""
    words = "".join(char if char.isalnum() else " " for char in name_key(text)).split()
    return " ".join(words) or text.strip()


def name_key(name: str) -> str:
    """What two names share if they are too alike to tell apart. Unlike `fold`, it keeps `A+` from `A-`."""
    return "".join(char for char in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(char))


def closest_matches(text: str, teams: Mapping[T, tuple[str, str]]) -> list[T]:
    """The teams, given as (code, name), that fit a spelling in the most exact way that any does."""
    text = text.strip()
    exact = [team for team, (code, _) in teams.items() if text == code]
    exact = exact or [team for team, (_, name) in teams.items() if text == name]
    if exact or not text:
        return exact
    folded = {team: (fold(code), fold(name)) for team, (code, name) in teams.items()}
    typed = fold(text)
    alias = ALIASES.get(typed, typed)
    squeezed = typed.replace(" ", "")
    tests = (
        lambda code, name: typed in (code, name),
        lambda code, name: f" {typed} " in f" {name} " or code.startswith(f"{typed} "),
        lambda code, name: set(alias.split()) <= {*name.split(), *code.split()},
        lambda code, name: all(f" {word}" in f" {name}" for word in typed.split()),
        lambda code, name: squeezed in name.replace(" ", ""),
    )
    for test in tests:
        if found := [team for team, spellings in folded.items() if test(*spellings)]:
            return found
    return []


def nearest(text: str, names: Iterable[str]) -> str | None:
    """The name that a miss was most likely meant to be."""
    from difflib import SequenceMatcher

    typed = fold(text)[:100]

    def likeness(name: str) -> float:
        return max(SequenceMatcher(None, typed, part).ratio() for part in (fold(name), *fold(name).split()))

    return max(names, key=likeness, default=None)


def choices(names: Sequence[str], most: int = 6) -> str:
    shown = [*names[: most - 1], f"{len(names) - most + 1} more"] if len(names) > most else names
    return f"{', '.join(shown[:-1])} or {shown[-1]}"


def find_entrant(entrants: Sequence[Entrant], text: str) -> Entrant:
    found = closest_matches(text, {entrant: (entrant.code, entrant.name) for entrant in entrants})
    if not found:
        # A team in its own season has no year in its name, but still answers to `1995-96 Bulls` and `CHI-1996`.
        with_years = {one: (one.origin, f"{one.origin[-4:]} {one.name}") for one in entrants if one.origin}
        found = closest_matches(_SEASON.sub(lambda years: str(int(years[1]) + 1), text), with_years)
    if len(found) == 1:
        return found[0]
    if found:
        names = choices([f"{entrant.name} ({entrant.code})" for entrant in found])
        raise UnknownTeamError(f"'{text}' could be {names}; use the code or more of the name.")
    suggestion = nearest(text, (entrant.name for entrant in entrants))
    raise UnknownTeamError(f"No team here is called '{text}'; did you mean {suggestion}?")
