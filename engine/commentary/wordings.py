"""Load the commentary's sentences from `data/commentary/`, and choose among them.

Each text file is a topic, and has a section of wordings for each key. A game uses few of the sections, so each is
parsed only when it is first needed. docs/rules.md explains the notation.
"""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from functools import cache
from itertools import count
from typing import NamedTuple
from zlib import crc32

from engine.data_files import read_text

PHRASES = "phrases"

_FIELD = re.compile(r"\{(\w+)")
_OWNER = re.compile(r"\{(\w+)'s")
_CHOICE = re.compile(r"<([^>]*)>")


class Wording(NamedTuple):
    """Holds one way of saying something, with the conditions under which it can be used."""

    text: str
    fields: frozenset[str]
    possessives: frozenset[str]  # the fields that are used in the possessive
    needs: frozenset[str]  # its fields, and the facts that must hold
    excludes: frozenset[str]  # the facts that must not hold


@cache
def sections(topic: str) -> Mapping[str, str]:
    """Return the unparsed text of each section of a topic's file, by key."""
    return split_sections(read_text("commentary", f"{topic}.txt"))


def split_sections(text: str) -> dict[str, str]:
    """Split a file of wordings at its headings. One heading may list several keys."""
    _, *parts = text.split("\n[")
    headed = (part.partition("]\n") for part in parts)
    return {key: body for heading, _, body in headed for key in heading.split(" | ")}


@cache
def wordings(topic: str, key: str) -> tuple[Wording, ...]:
    """Return the parsed wordings of one section."""
    return tuple(_parse_wording(line) for line in sections(topic)[key].splitlines() if line and line[0] != "#")


def _parse_wording(line: str) -> Wording:
    conditions, text = line[1:].split(") ", 1) if line[0] == "(" else ("", line)
    facts, fields = conditions.split(), frozenset(_FIELD.findall(text))
    needs = fields.union(fact for fact in facts if fact[0] != "!")
    excludes = frozenset(fact[1:] for fact in facts if fact[0] == "!")
    possessives = frozenset(_OWNER.findall(text))
    return Wording(text=text, fields=fields, possessives=possessives, needs=needs, excludes=excludes)


class Deck:
    """Deals one game's wordings in rotation, because a random choice would repeat them much sooner.

    `turn` rises with each game that a team plays. So its next game starts further on in every section, and a wording
    that does come up again uses its other alternatives.
    """

    def __init__(self, seed: int, turn: int) -> None:
        self._seed, self._turn = seed, turn
        self._uses: Counter[str] = Counter()
        self._dealt: set[str] = set()

    def deal(self, topic: str, key: str, fits: Callable[[Wording], bool]) -> str:
        """Return the next wording that fits, with its alternatives chosen and its fields not yet filled in."""
        choices = [one.text for one in wordings(topic, key) if fits(one)]
        name, size = f"{topic} {key}", len(choices)
        earlier_uses = self._uses[name]
        self._uses[name] += 1
        lap, first = divmod(crc32(f"{self._seed} {name}".encode()) + self._turn, size)
        # A second use in one game skips ahead, past the wordings that the team's next few games will use.
        first += earlier_uses * (size * 3 // 8 + 1)
        in_order = (choices[(first + step) % size] for step in range(size))
        text = next((one for one in in_order if one not in self._dealt), choices[first % size])
        self._dealt.add(text)
        lap += earlier_uses
        choice_numbers = count()

        def choose_alternative(choice: re.Match[str]) -> str:
            if choice[1].startswith("@"):
                return self.deal(PHRASES, choice[1][1:], fits)
            options = choice[1].split("|")
            return options[(lap + next(choice_numbers) * (lap // len(options))) % len(options)]

        return _CHOICE.sub(choose_alternative, text)
