"""Turns wordings into speech: names as the ear wants them, verbs that agree, and capitals."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from engine.commentary.occasion import era_facts
from engine.commentary.player_names import short_names
from engine.commentary.team_names import capitalized, possessive, team_names
from engine.commentary.wordings import Deck, Wording
from engine.players.plays import Lineup, Player
from engine.rules.matchup import HOME, VISITOR, Setup

TEAM_FIELDS = frozenset({"team", "foe", "hosts", "guests", "hosts_in_full", "guests_in_full"})
COACH_FIELDS = frozenset({"coach", "foe_coach"})

_OPEN_PART = re.compile(r"(\{\w+(?:'s)?\}|\b\w+~)")
_SENTENCE_START = re.compile(r"(?:^|(?<!\.\.)(?<=[.!?]) )[a-z]")
_SINGULARS = {"are": "is", "have": "has", "were": "was", "their": "its", "go": "goes", "do": "does"}
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


class Person(NamedTuple):
    side: int
    player: Player


# None is a field that cannot be filled, which rules out the wordings that have it.
Value = Person | int | str | None


class Announcer:
    """One game's voice. It remembers who has been introduced. No name affects which wording is chosen."""

    def __init__(self, setup: Setup, lineups: tuple[Lineup, Lineup], deck: Deck) -> None:
        self._deck, self._era = deck, era_facts(setup) | TEAM_FIELDS | COACH_FIELDS
        self._teams = team_names([setup.visitor.name, setup.home.name])
        self._cards = [lineup.cards for lineup in lineups]
        self._dressed = [{lineup.cards[player].name for player in lineup.dressed} for lineup in lineups]
        self._coaches = [setup.visitor.coach, setup.home.coach]
        self._short_names = short_names(self._dressed[VISITOR].union(self._dressed[HOME], filter(None, self._coaches)))
        self._introduced: set[Person] = set()
        self._coaches_introduced: set[int] = set()
        self._mentions = [0, 0]
        self._last_said = ""
        self.just_named: set[Person] = set()  # in the last wording

    def say(self, table: str, key: str, side: int, facts: Iterable[str] = (), /, **values: Value) -> str:
        """One of a key's wordings, about `side`, among those whose facts hold and whose players are all different."""
        fields = {name: value for name, value in values.items() if value is not None}
        people = {name: value for name, value in fields.items() if isinstance(value, Person)}
        known = self._era.union(facts, fields, ["at_home"] if side == HOME else [])

        def fits(wording: Wording) -> bool:
            if not (wording.needs <= known and known.isdisjoint(wording.bars)):
                return False
            # "The Otters' center's hands" is too much for the ear.
            if wording.owners and not all(self._has_name(people[name]) for name in people.keys() & wording.owners):
                return False
            named = people.keys() & wording.fields
            return len(named) < 2 or len({people[name] for name in named}) == len(named)

        self.just_named = set()
        self._last_said = self._spoken(self._deck.deal(table, key, fits), side, fields)
        return self._last_said

    def _spoken(self, wording: str, side: int, fields: Mapping[str, Value]) -> str:
        parts = list(_parts(wording))
        is_plural, last_side = True, None  # of the team named last
        for at in range(1, len(parts), 2):
            part, before = parts[at], parts[at - 1]
            if part.endswith("~"):
                parts[at] = part[:-1] if is_plural else _singular(part[:-1])
                continue
            name, owns, _ = part[1:-1].partition("'s")
            if name in TEAM_FIELDS:
                last_side = {"team": side, "foe": 1 - side}.get(name, HOME if name.startswith("hosts") else VISITOR)
                text = self._teams[last_side].full if name.endswith("_in_full") else self._team(last_side)
                is_plural = text.startswith("the ")
            elif name in COACH_FIELDS:
                whose = side if name == "coach" else 1 - side
                # "... belongs to the Celtics. Celtics coach ..." would stammer.
                follows = at == 1 and not before and self._last_said[:-1].endswith(self._teams[whose].headline)
                text, last_side = self._coach(whose, team_is_clear=follows or whose == last_side), whose
            elif isinstance(value := fields[name], Person):
                text, last_side = self._person(value, team_is_clear=value.side == last_side), value.side
            else:
                text = _NUMBERS[value] if isinstance(value, int) and value < len(_NUMBERS) else str(value)
            if owns:
                text = possessive(text)
            if (at == 1 and not before) or (before.endswith((". ", "! ", "? ")) and not before.endswith("... ")):
                text = capitalized(text) if name in TEAM_FIELDS else text[:1].upper() + text[1:]
            if text.endswith(".") and parts[at + 1].startswith("."):  # Jr.
                text = text[:-1]
            parts[at] = text
        return "".join(parts)

    def _has_name(self, person: Person) -> bool:
        return person.player is not None and bool(self._cards[person.side][person.player].name)

    def _team(self, side: int) -> str:
        """By turns "the Celtics" and "Boston"."""
        self._mentions[side] += 1
        return self._teams[side].club if (self._mentions[side] + side) % 2 else self._teams[side].place

    def _coach(self, side: int, team_is_clear: bool) -> str:
        """First "Celtics coach K.C. Jones", and then "Coach Jones", so that no player is taken for the coach."""
        name, other, team = self._coaches[side], self._coaches[1 - side], self._teams[side]
        if not name:
            return f"{'the' if team_is_clear else possessive(team.club)} coach"
        if side in self._coaches_introduced and name != other:
            return f"Coach {self._short_names[name]}"
        self._coaches_introduced.add(side)
        return f"coach {name}" if team_is_clear else f"{team.headline} coach {name}"

    def _person(self, person: Person, team_is_clear: bool) -> str:
        side, player = person
        self.just_named.add(person)
        owner = possessive(self._teams[side].club)
        if player is None:
            return "a reserve" if team_is_clear else f"one of {owner} reserves"
        card = self._cards[side][player]
        if not card.name:
            return f"{'the' if team_is_clear else owner} {card.role.replace('_', ' ')}"
        name = self._short_names[card.name] if person in self._introduced else card.name
        self._introduced.add(person)
        # A player can meet another season's self.
        return f"{owner} {name}" if card.name in self._dressed[1 - side] and not team_is_clear else name


@lru_cache(maxsize=4096)
def _parts(wording: str) -> tuple[str, ...]:
    """Plain text and, at the odd places, what is still open."""
    return tuple(_OPEN_PART.split(_SENTENCE_START.sub(lambda start: start[0].upper(), wording)))


def _singular(word: str) -> str:
    if word in _SINGULARS:
        return _SINGULARS[word]
    if word.endswith("y") and word[-2] not in "aeiou":
        return f"{word[:-1]}ies"
    return f"{word}es" if word.endswith(("s", "sh", "ch", "x", "z")) else f"{word}s"
