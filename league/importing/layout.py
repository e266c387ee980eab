"""What files call their columns and keywords. That is data, in vocabulary.toml; `headers` does the judging."""

import re
import tomllib
from collections.abc import Container, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from league.importing.cells import CellError, is_blank, is_record, key, quoted
from league.text import listed

VOCABULARY = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text(encoding="utf-8"))
_ASIDE = re.compile(r"\([^()%]*\)|\[[^\[\]%]*\]|\.\d$")  # "Date (ET)", and "PTS.1" for a second "PTS"
_LONGEST_HEADER = 60

Named = dict[int, list[tuple[str, int]]]  # by column, the fields that its header names, and how well: 0 is best


class Column(NamedTuple):
    meaning: str  # as the user is told it
    headers: Sequence[str] = ()  # best first
    pair: Sequence[str] = ()  # two lists of halves that make headers in either order, as "Home PTS" and "PTS Home"
    holds: str = "."  # a pattern found in most of its cells, or else it is something else
    no_records: bool = False  # nor is it this column if it is full of records such as 15-5
    several: bool = False  # every column that it names is kept, not only the best
    unheaded: str = ""  # where no header names it, it is the first column with this pattern in its cells

    def spellings(self) -> list[str]:
        sides, things = [VOCABULARY["halves"][half] for half in self.pair] or ((), ())
        return [*(one for thing in things for side in sides for one in (side + thing, thing + side)), *self.headers]

    def fits(self, text: str) -> bool:
        return bool(re.search(self.holds, text)) and not (self.no_records and is_record(text))


class Site(NamedTuple):
    signs: Sequence[str]  # headers that are all there in its files
    name: str = ""  # none for a habit that is no one site's
    headers: Mapping[str, str] = {}  # by field, for those that the usual headers do not name
    assumes: str = ""  # what has to be said aloud


class Layout:
    def __init__(self, kind: str) -> None:
        own = VOCABULARY["files"][kind]
        self.needs, self.tabs, groups = own["needs"], own["tabs"], own["columns"]
        self.columns = {name: Column(**one) for group in groups for name, one in VOCABULARY["columns"][group].items()}
        sites = [Site(**one) for group in groups for one in VOCABULARY["sites"].get(group, ())]
        self._signs = [(site, {*map(key, site.signs)}) for site in sites]
        self._fields: dict[str, list[tuple[str, int]]] = {}
        for field, column in self.columns.items():
            for rank, header in enumerate(column.spellings()):
                self._fields.setdefault(key(header), []).append((field, rank))

    def named(self, cells: Sequence[str]) -> tuple[Named, Site | None]:
        """What these cells would name if they were the header."""
        keys = {index: key(cell) for index, cell in enumerate(cells) if 0 < len(cell) <= _LONGEST_HEADER}
        named = {index: fields for index in keys if (fields := self.fields_of(cells[index]))}
        columns = {text: index for index, text in keys.items()}
        site = next((site for site, signs in self._signs if signs <= columns.keys()), None)
        usual = {field for fields in named.values() for field, _ in fields}
        for field, header in site.headers.items() if site else ():
            if field in self.columns and field not in usual and key(header) in columns:
                named[columns[key(header)]] = [(field, 0)]
        return named, site

    def fields_of(self, header: str) -> list[tuple[str, int]]:
        return self._fields.get(key(header)) or self._fields.get(key(_ASIDE.sub("", header)), [])

    def suffices(self, fields: Container[str]) -> bool:
        return any(all(field in fields for field in needed) for needed in self.needs)


def keyword(kind: str, text: str) -> str | None:
    """The rating, position, stage and so on that a text spells, if any."""
    word, patterns = key(text[:80]), VOCABULARY["keywords"][kind]
    return next((meaning for meaning, pattern in patterns.items() if re.fullmatch(pattern, word)), None)


def keyword_cell(kind: str, text: str) -> str | None:
    """The same for a cell, where any other word is a fault."""
    if (meaning := keyword(kind, text)) is None and not is_blank(text):
        words = [word.replace("_", " ") or "none" for word in VOCABULARY["keywords"][kind]]
        raise CellError(f"{quoted(text)} is not a {kind}; use {listed(words, 'or')}")
    return meaning
