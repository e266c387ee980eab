"""The commentary's sentences, from the text files in `data/commentary/`, and the choice among them.

A game uses a small part of them, so a file is only cut into its sections until one is asked for. docs/rules.md has the
notation.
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
    text: str
    fields: frozenset[str]
    owners: frozenset[str]  # those in the possessive
    needs: frozenset[str]  # its fields, and the facts that must hold
    bars: frozenset[str]  # the facts that must not


@cache
def sections(table: str) -> Mapping[str, str]:
    """A file's unread sections by key. A heading may list several keys."""
    _, *parts = read_text("commentary", f"{table}.txt").split("\n[")
    headed = (part.partition("]\n") for part in parts)
    return {key: body for heading, _, body in headed for key in heading.split(" | ")}


@cache
def wordings(table: str, key: str) -> tuple[Wording, ...]:
    return tuple(_wording(line) for line in sections(table)[key].splitlines() if line and line[0] != "#")


def _wording(line: str) -> Wording:
    conditions, text = line[1:].split(") ", 1) if line[0] == "(" else ("", line)
    facts, fields = conditions.split(), frozenset(_FIELD.findall(text))
    needs = fields.union(fact for fact in facts if fact[0] != "!")
    bars = frozenset(fact[1:] for fact in facts if fact[0] == "!")
    return Wording(text=text, fields=fields, owners=frozenset(_OWNER.findall(text)), needs=needs, bars=bars)


class Deck:
    """Deals one game's wordings in rotation. Chance would bring one round again far sooner.

    `turn` rises with each game that a team plays, so its next game starts further on in every section, and a wording
    that does come round again has its other alternatives.
    """

    def __init__(self, seed: int, turn: int) -> None:
        self._seed, self._turn = seed, turn
        self._uses: Counter[str] = Counter()
        self._dealt: set[str] = set()

    def deal(self, table: str, key: str, fits: Callable[[Wording], bool]) -> str:
        """A wording that fits, with its alternatives settled and its fields still open."""
        choices = [one.text for one in wordings(table, key) if fits(one)]
        name, size = f"{table} {key}", len(choices)
        use = self._uses[name]
        self._uses[name] += 1
        lap, first = divmod(crc32(f"{self._seed} {name}".encode()) + self._turn, size)
        # A second use in one game takes what the team's next few games will not.
        first += use * (size * 3 // 8 + 1)
        in_order = (choices[(first + step) % size] for step in range(size))
        text = next((one for one in in_order if one not in self._dealt), choices[first % size])
        self._dealt.add(text)
        lap += use
        places = count()

        def settle(choice: re.Match[str]) -> str:
            if choice[1].startswith("@"):
                return self.deal(PHRASES, choice[1][1:], fits)
            options = choice[1].split("|")
            return options[(lap + next(places) * (lap // len(options))) % len(options)]

        return _CHOICE.sub(settle, text)
