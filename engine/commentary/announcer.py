"""Fill in the commentary's wordings with natural names, verbs that agree with them, and capital letters."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.commentary.occasion import era_facts
from engine.commentary.player_names import short_names
from engine.commentary.team_names import capitalize_article, possessive, singular, team_names
from engine.commentary.wordings import Deck, Wording
from engine.players.plays import Lineup, Player
from engine.rules.matchup import HOME, VISITOR, Setup

TEAM_FIELDS = frozenset({"team", "foe", "hosts", "guests", "hosts_in_full", "guests_in_full"})
COACH_FIELDS = frozenset({"coach", "foe_coach"})

_PLACEHOLDER = re.compile(r"(\{\w+(?:'s)?\}|\b\w+~)")
_SENTENCE_START = re.compile(r"(?:^|(?<!\.\.)(?<=[.!?]) )[a-z]")
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


class Person(NamedTuple):
    """Identifies a player on one of the two teams."""

    side: int
    player: Player


# A field whose value is None cannot be filled, so no wording that uses it is chosen.
Value = Person | int | str | None


class Announcer:
    """Produces one game's sentences, and remembers who has been introduced.

    Names never affect the choice of wording.
    """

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
        self.just_named: set[Person] = set()  # the players named in the last wording

    def say(self, topic: str, key: str, side: int, facts: Iterable[str] = (), /, **values: Value) -> str:
        """Choose one of a key's wordings and fill it in, with `side` as the team that it is about.

        A wording can be chosen only if its conditions hold and the players that it names are all different.
        """
        fields = {name: value for name, value in values.items() if value is not None}
        people = {name: value for name, value in fields.items() if isinstance(value, Person)}
        known = self._era.union(facts, fields, ["at_home"] if side == HOME else [])
        names_of_people = frozenset(people)
        nameless = {name for name, person in people.items() if not self._has_name(person)}

        def fits(wording: Wording) -> bool:
            if not (wording.needs <= known and known.isdisjoint(wording.excludes)):
                return False
            # Avoid a double possessive, such as "the Otters' center's hands".
            if not nameless.isdisjoint(wording.possessives):
                return False
            named = wording.fields & names_of_people
            return len(named) < 2 or len({people[name] for name in named}) == len(named)

        self.just_named = set()
        self._last_said = self._fill_in(self._deck.deal(topic, key, fits), side, fields)
        return self._last_said

    def _fill_in(self, wording: str, side: int, fields: Mapping[str, Value]) -> str:
        """Replace a wording's fields with names and numbers, and make its verbs agree with the team named last."""
        parts = list(_split_wording(wording))
        is_plural, last_side = True, None  # both describe the team named last
        for index in range(1, len(parts), 2):
            part, before = parts[index], parts[index - 1]
            if part.endswith("~"):
                parts[index] = part[:-1] if is_plural else singular(part[:-1])
                continue
            name, is_possessive, _ = part[1:-1].partition("'s")
            starts_wording = index == 1 and not before
            if name in TEAM_FIELDS:
                last_side = {"team": side, "foe": 1 - side}.get(name, HOME if name.startswith("hosts") else VISITOR)
                text = self._teams[last_side].full if name.endswith("_in_full") else self._name_team(last_side)
                is_plural = self._teams[last_side].is_plural and text.startswith("the ")
            elif name in COACH_FIELDS:
                whose = side if name == "coach" else 1 - side
                # Avoid repeating the name, as in "... belongs to the Celtics. Celtics coach ...".
                team_just_named = starts_wording and self._last_said[:-1].endswith(self._teams[whose].headline)
                text, last_side = self._name_coach(whose, team_is_clear=team_just_named or whose == last_side), whose
            elif isinstance(value := fields[name], Person):
                text, last_side = self._name_player(value, team_is_clear=value.side == last_side), value.side
            else:
                text = spoken_number(value) if isinstance(value, int) else str(value)
            if is_possessive:
                text = possessive(text)
            starts_sentence = before.endswith((". ", "! ", "? ")) and not before.endswith("... ")
            if starts_wording or starts_sentence:
                text = capitalize_article(text) if name in TEAM_FIELDS else text[:1].upper() + text[1:]
            if text.endswith(".") and parts[index + 1].startswith("."):  # avoid two periods after "Jr"
                text = text[:-1]
            parts[index] = text
        return "".join(parts)

    def _has_name(self, person: Person) -> bool:
        return person.player is not None and bool(self._cards[person.side][person.player].name)

    def _name_team(self, side: int) -> str:
        """Name a team, alternating between forms such as "the Celtics" and "Boston"."""
        self._mentions[side] += 1
        return self._teams[side].club if (self._mentions[side] + side) % 2 else self._teams[side].place

    def _name_coach(self, side: int, team_is_clear: bool) -> str:
        """Name a coach: first "Celtics coach Bill Fitch", and later "Coach Fitch", so as not to suggest a player."""
        name, other, team = self._coaches[side], self._coaches[1 - side], self._teams[side]
        if not name:
            return f"{'the' if team_is_clear else possessive(team.club)} coach"
        if side in self._coaches_introduced and name != other:
            return f"Coach {self._short_names[name]}"
        self._coaches_introduced.add(side)
        return f"coach {name}" if team_is_clear else f"{team.headline} coach {name}"

    def _name_player(self, person: Person, team_is_clear: bool) -> str:
        """Name a player: in full at first, and by a short name later. A nameless player goes by role."""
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
        # The same player can be on both teams, from different seasons.
        return f"{owner} {name}" if card.name in self._dressed[1 - side] and not team_is_clear else name


def spoken_number(number: int) -> str:
    """Return a number as a word if it is under ten, and otherwise in digits."""
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def spoken_list(items: Sequence[str]) -> str:
    """Join one or more items as in "a, b and c"."""
    *most, last = items
    return f"{', '.join(most)} and {last}" if most else last


@lru_cache(maxsize=4096)
def _split_wording(wording: str) -> tuple[str, ...]:
    """Split a wording into plain text, at the even indexes, and fields and verbs to fill in, at the odd ones."""
    return tuple(_PLACEHOLDER.split(_SENTENCE_START.sub(lambda start: start[0].upper(), wording)))
