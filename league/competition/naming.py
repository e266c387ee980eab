"""Find a team or a player from what a user typed, ignoring case, accents and punctuation."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from typing import TypeVar

from engine.errors import Field, WayOut
from engine.players.cards import Card
from league.competition.facts import Entrant
from league.errors import UnknownPlayerError, UnknownTeamError
from league.text import join_choices

T = TypeVar("T")

_SEASON = re.compile(r"\b([0-9]{4})[-–/](?:[0-9]{2}){1,2}\b")
_WITH_TEAM = re.compile(r"(?P<name>.*\S) ?\((?P<code>[^()]+)\) *")
_MOST_NAMED = 6
_MIN_SIMILARITY = 0.75  # allows a typo or two: "Lakres" scores 0.83 against "Lakers", and "Nets" 0.73 against "Hornets"

# Short names that fans and other sources use, each with the words that our records use.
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
    "nj": "new jersey",
    "ny": "new york",
    "phl": "philadelphia",
    "phx": "phoenix",
    "sa": "san antonio",
    "sixers": "76ers",
    "sonics": "supersonics",
    "uth": "utah",
    "wolves": "timberwolves",
    "wsh": "washington",
}


def fold(text: str) -> str:
    """Return text as lowercase words without accents or punctuation. Text that is all punctuation is only trimmed."""
    words = "".join(char if char.isalnum() else " " for char in name_key(text)).split()
    return " ".join(words) or text.strip()


@lru_cache(maxsize=16384)  # there are about 6,500 real players, and folding all their names takes 30 ms
def folded_name(name: str) -> str:
    """Return a player's name, folded."""
    return fold(name)


def name_key(name: str) -> str:
    """Return a key that is equal for names that differ only in case and accents.

    Unlike `fold`, it keeps punctuation, so `A+` and `A-` stay different.
    """
    return "".join(char for char in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(char))


def closest_matches(text: str, teams: Mapping[T, tuple[str, str]], *, whole_words: bool = False) -> list[T]:
    """Return the teams that match a text under the strictest test that any team passes.

    Each team is given as (code, name). Part of a word is enough for typed text, since the user sees at once which team
    was chosen. For text from a file, pass `whole_words`.
    """
    text = text.strip()
    exact = [team for team, (code, _) in teams.items() if text == code]
    exact = exact or [team for team, (_, name) in teams.items() if text == name]
    if exact or not text:
        return exact
    folded = {team: (fold(code), fold(name)) for team, (code, name) in teams.items()}
    typed = fold(text)
    alias = ALIASES.get(typed, typed)
    without_spaces = typed.replace(" ", "")
    tests: list[Callable[[str, str], bool]] = [
        lambda code, name: typed in (code, name),
        lambda code, name: f" {typed} " in f" {name} " or code.startswith(f"{typed} "),
        lambda code, name: set(alias.split()) <= {*name.split(), *code.split()},
    ]
    if whole_words:
        tests.append(lambda code, name: without_spaces in _runs_of_words(name))
    else:
        tests.append(lambda code, name: all(f" {word}" in f" {name}" for word in typed.split()))
        tests.append(lambda code, name: without_spaces in name.replace(" ", ""))
    for test in tests:
        if found := [team for team, spellings in folded.items() if test(*spellings)]:
            return found
    return []


def _runs_of_words(name: str) -> set[str]:
    """Return every run of a name's words without spaces, so that "Trailblazers" and "Super Sonics" match as words."""
    words = name.split()
    return {"".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2)}


def nearest_name(text: str, names: Iterable[str]) -> str | None:
    """Return the name that a misspelled text most likely means, or None if no name is close."""
    from difflib import SequenceMatcher

    matcher = SequenceMatcher(b=fold(text)[:100].replace(" ", ""))

    def similarity(run: str) -> float:
        matcher.set_seq1(run)
        return matcher.ratio() if matcher.quick_ratio() >= _MIN_SIMILARITY else 0

    scores = {name: max(map(similarity, _runs_of_words(fold(name))), default=0) for name in names}
    return max((name for name in scores if scores[name] >= _MIN_SIMILARITY), key=scores.__getitem__, default=None)


def no_such_team(refusal: str, text: str, names: Iterable[str], to_the_list: WayOut) -> UnknownTeamError:
    """Build the error for an unknown team.

    It suggests a close name if there is one. Otherwise it lists the names if they are few, or says where to find them.
    """
    names = sorted(names)
    if suggestion := nearest_name(text, names):
        return UnknownTeamError(f"{refusal}; did you mean {suggestion}?", nearest=[suggestion])
    if 1 < len(names) <= _MOST_NAMED:
        return UnknownTeamError(f"{refusal}; choose from {join_choices(names)}.")
    return UnknownTeamError(f"{refusal}; ", to_the_list, ".")


def find_entrant(entrants: Sequence[Entrant], text: str, *, whole_words: bool = False) -> Entrant:
    """Return the one entrant that a text names, or raise `UnknownTeamError`."""
    found = closest_matches(text, {one: (one.code, one.name) for one in entrants}, whole_words=whole_words)
    if not found:
        # A team in its own season has no year in its name, but `1995-96 Bulls` and `CHI-1996` must still find it.
        with_years = {one: (one.origin, f"{one.origin[-4:]} {one.name}") for one in entrants if one.origin}
        one_year = _SEASON.sub(lambda years: str(int(years[1]) + 1), text)
        found = closest_matches(one_year, with_years, whole_words=whole_words)
    if len(found) == 1:
        return found[0]
    if found:
        names = join_choices([f"{entrant.name} ({entrant.code})" for entrant in found])
        raise UnknownTeamError(
            f"'{text}' could be {names}; use the code or more of the name.", nearest=[entrant.name for entrant in found]
        )
    to_the_list = WayOut("standings", "write it as in the standings")
    raise no_such_team(f"No team here is called '{text}'", text, (one.name for one in entrants), to_the_list)


def is_exact(text: str, entrant: Entrant) -> bool:
    """Check whether a text is a team's whole name or code, ignoring case and punctuation."""
    return fold(text) in (fold(entrant.name), fold(entrant.code), fold(entrant.origin or ""))


def find_player(entrants: Sequence[Entrant], text: str) -> list[tuple[int, int]]:
    """Return (team, serial) for each card of the player that a name or an id names.

    One player has several cards after a trade, or when teams from several seasons are entered.
    """
    cards = {(one.id, serial): card for one in entrants for serial, card in one.players.items()}
    if not cards:
        raise UnknownPlayerError("There are no players here; give a team its roster first.")
    ids = {(one.id, serial): one.player_id(card) for one in entrants for serial, card in one.players.items()}
    closest = closest_names(text, {card.name for card in cards.values()})
    found = [place for place in cards if ids[place] == text.strip()]
    found = found or [place for place, card in cards.items() if card.name in closest]
    names = list(dict.fromkeys(cards[place].name for place in found))
    if len(names) > 1:
        raise UnknownPlayerError(f"'{text}' could be {join_choices(names)}; use more of the name.", nearest=names)
    if len({cards[place].person for place in found} - {None}) > 1:
        raise _namesakes_error({one.id: one for one in entrants}, {place: cards[place] for place in found})
    if found:
        return found
    if suggestion := nearest_name(text, {card.name: None for card in cards.values()}):
        raise UnknownPlayerError(f"No player here is called '{text}'; did you mean {suggestion}?", nearest=[suggestion])
    raise UnknownPlayerError(f"No player here is called '{text}'; check it against a team's roster.")


def find_person(entrants: Sequence[Entrant], text: str) -> str:
    """Return the id of the one player that a name or an id names. A team's code in brackets tells namesakes apart."""
    name, code = split_team_code(text)
    teams = [find_entrant(entrants, code)] if code and not _is_name(entrants, text) else entrants
    names = closest_names(
        name if teams is not entrants else text, {card.name for one in teams for card in one.players.values()}
    )
    found = {
        team.player_id(card): f"{card.name} ({team.code})"
        for team in teams
        for card in (*team.former_players, *team.cards)
        if card.name in names
    }
    if not found:
        team, serial = find_player(teams, name)[0]
        return entrants[team].player_id(entrants[team].players[serial])
    if len(found) > 1:
        labels = list(found.values()) if len(set(found.values())) == len(found) else list(found)
        raise UnknownPlayerError(f"'{text}' could be {join_choices(labels)}; write one of these.", nearest=labels)
    return next(iter(found))


def _is_name(entrants: Sequence[Entrant], text: str) -> bool:
    return any(fold(card.name) == fold(text) for one in entrants for card in one.players.values())


def split_team_code(text: str) -> tuple[str, str | None]:
    """Split "Eddie Johnson (KCK)" into the name and the team's code, which may be None."""
    match = _WITH_TEAM.fullmatch(text)
    return (match["name"], match["code"]) if match else (text, None)


def closest_names(text: str, names: Collection[str]) -> set[str]:
    """Return the players' names that match a text under the strictest test that any of them passes."""
    if text.strip() in names:
        return {text.strip()}
    typed, folded = fold(text), {name: f" {folded_name(name)}" for name in names}
    return (
        {name for name, words in folded.items() if words == f" {typed}"}
        or {name for name, words in folded.items() if words.endswith(f" {typed}")}
        or {name for name, words in folded.items() if f" {typed} " in f"{words} "}
        or {name for name, words in folded.items() if typed and all(f" {one}" in words for one in typed.split())}
    )


def _namesakes_error(entrants: Mapping[int, Entrant], cards: Mapping[tuple[int, int], Card]) -> UnknownPlayerError:
    """Ask which of several real players with one name is meant. Their teams tell them apart, or else their ids."""
    by_person = {card.person: (entrants[team], card) for (team, _), card in cards.items()}
    start = f"{len(by_person)} players here are called {next(iter(cards.values())).name}"
    if len({team.id for team, _ in by_person.values()}) == len(by_person):
        teams = join_choices([f"{team.name} ({team.code})" for team, _ in by_person.values()])
        return UnknownPlayerError(f"{start}; say which with ", Field("team"), f": {teams}.")
    ids = join_choices(
        [f"{team.player_id(card)} ({team.code}, {card.average} points a game)" for team, card in by_person.values()]
    )
    return UnknownPlayerError(f"{start}; in place of the name, give {ids}.")
