"""Look up the headers and keywords that files use. vocabulary.toml lists them, and `headers` applies them to a file."""

import re
import tomllib
from collections.abc import Container, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from league.importing.cells import CellError, comparison_key, is_blank, is_record, quote_cell
from league.text import join_all

VOCABULARY = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text(encoding="utf-8"))
_HEADER_SUFFIX = re.compile(r"\([^()%]*\)|\[[^\[\]%]*\]|\.\d$")  # "Date (ET)", and "PTS.1" for a second "PTS"
_LONGEST_HEADER = 60

# For each column, the fields that its header may name, each with a rank. Rank 0 is the best.
FieldsByColumn = dict[int, list[tuple[str, int]]]


class Column(NamedTuple):
    """Describes how to recognize one field's column. Its values come from vocabulary.toml."""

    meaning: str  # how messages describe it
    headers: Sequence[str] = ()  # best first
    pair: Sequence[str] = ()  # two lists in [halves], whose words combine in either order: "Home PTS", "PTS Home"
    holds: str = "."  # a pattern that at least half of its cells must match
    no_records: bool = False  # if true, reject a column full of records such as 15-5
    several: bool = False  # if true, use every matching column, and not only the best
    unheaded: str = ""  # if no header matches, use the first column whose cells match this pattern

    def spellings(self) -> list[str]:
        sides, things = [VOCABULARY["halves"][half] for half in self.pair] or ((), ())
        return [*(one for thing in things for side in sides for one in (side + thing, thing + side)), *self.headers]

    def fits(self, text: str) -> bool:
        return bool(re.search(self.holds, text)) and not (self.no_records and is_record(text))


class Site(NamedTuple):
    """Describes how to recognize the files of one web site. Its values come from vocabulary.toml."""

    signs: Sequence[str]  # headers that a file must all have
    name: str = ""  # empty for a layout that several sites use
    headers: Mapping[str, str] = {}  # the site's own header for each field that has no usual header
    assumes: str = ""  # an assumption to tell the user about


class Layout:
    """Holds the columns that one kind of file, such as "teams" or "results", may have."""

    def __init__(self, kind: str) -> None:
        own = VOCABULARY["files"][kind]
        self.needs, self.tabs, groups = own["needs"], own["tabs"], own["columns"]
        self.columns = {name: Column(**one) for group in groups for name, one in VOCABULARY["columns"][group].items()}
        sites = [Site(**one) for group in groups for one in VOCABULARY["sites"].get(group, ())]
        self._signs = [(site, {*map(comparison_key, site.signs)}) for site in sites]
        self._fields: dict[str, list[tuple[str, int]]] = {}
        for field, column in self.columns.items():
            for rank, header in enumerate(column.spellings()):
                self._fields.setdefault(comparison_key(header), []).append((field, rank))

    def match_header(self, cells: Sequence[str]) -> tuple[FieldsByColumn, Site | None]:
        """Return the fields that each cell would name if this row were the header, and the site that it matches."""
        keys = {index: comparison_key(cell) for index, cell in enumerate(cells) if 0 < len(cell) <= _LONGEST_HEADER}
        named = {index: fields for index in keys if (fields := self.fields_of(cells[index]))}
        columns = {text: index for index, text in keys.items()}
        site = next((site for site, signs in self._signs if signs <= columns.keys()), None)
        usual = {field for fields in named.values() for field, _ in fields}
        for field, header in site.headers.items() if site else ():
            if field in self.columns and field not in usual and comparison_key(header) in columns:
                named[columns[comparison_key(header)]] = [(field, 0)]
        return named, site

    def fields_of(self, header: str) -> list[tuple[str, int]]:
        return self._fields.get(comparison_key(header)) or self._fields.get(
            comparison_key(_HEADER_SUFFIX.sub("", header)), []
        )

    def has_required_fields(self, fields: Container[str]) -> bool:
        """Check whether these fields are enough to read this kind of file."""
        return any(all(field in fields for field in needed) for needed in self.needs)


def keyword(kind: str, text: str) -> str | None:
    """Return the keyword of this kind (a rating, a position, a stage and so on) that the text spells, or None."""
    word, patterns = comparison_key(text[:80]), VOCABULARY["keywords"][kind]
    return next((meaning for meaning, pattern in patterns.items() if re.fullmatch(pattern, word)), None)


def keyword_cell(kind: str, text: str) -> str | None:
    """Return the keyword in a cell, or None if the cell is blank. Raise a CellError for any other text."""
    if (meaning := keyword(kind, text)) is None and not is_blank(text):
        words = [word.replace("_", " ") or "none" for word in VOCABULARY["keywords"][kind]]
        raise CellError(f"{quote_cell(text)} is not a {kind}; use {join_all(words, 'or')}")
    return meaning
