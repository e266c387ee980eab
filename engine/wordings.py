"""The commentary's sentences, read on first use from the TOML files in `data/commentary/`."""

import os
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from engine.charts import DATA
from engine.matchup import SIDE_NAMES

_FILES = ("highlights", "big_plays", "rare_plays", "shots", "situations")


class Subject(NamedTuple):
    """Whom a Rare Play is about."""

    side: int
    removes_guard: bool


class Wordings(NamedTuple):
    choices: Mapping[tuple[str, str], tuple[str, ...]]  # by table and key, such as ("possession", "3P")
    subjects: Mapping[str, Subject]  # by Rare Play theme


@cache
def wordings() -> Wordings:
    import tomllib  # only commentary needs it, and it is slow to import

    choices: dict[tuple[str, str], tuple[str, ...]] = {}
    subjects: dict[str, Subject] = {}
    for name in _FILES:
        with open(os.path.join(DATA, "commentary", f"{name}.toml"), "rb") as file:
            tables = tomllib.load(file)
        for entry in tables.pop("rare_play", ()):
            for side, side_name in enumerate(SIDE_NAMES):
                if theme := entry.get(side_name):
                    choices["rare_play", theme] = tuple(entry["calls"])
                    subjects[theme] = Subject(side, entry.get("removes", False))
        for table, entries in tables.items():
            choices.update({(table, key): tuple(texts) for key, texts in entries.items()})
    return Wordings(choices, subjects)
