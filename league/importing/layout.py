"""The columns that one kind of file may have. A layout is data: `headers` does the judging."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from league.importing.cells import key

_ASIDE = re.compile(r"\([^()%]*\)|\[[^\[\]%]*\]|\.\d$")  # "Date (ET)", and "PTS.1" for a second "PTS"
_LONGEST_HEADER = 60

Named = dict[int, list[tuple[str, int]]]  # by column, the fields that its header names, and how well: 0 is best


class Column(NamedTuple):
    meaning: str  # as the user is told it
    headers: Sequence[str] = ()  # best first
    holds: Callable[[str], object] = bool  # true of most of its cells, or else it is something else
    several: bool = False  # every column that it names is kept, not only the best
    unheaded: Callable[[str], object] | None = None  # where no header names it, it is the first column of such cells


class Site(NamedTuple):
    """A layout that some source has, known by its `signs`: headers that are all there."""

    name: str  # empty for a habit that is no one site's
    signs: Sequence[str]
    headers: Mapping[str, str] = {}  # by field, for those that the usual headers do not name
    assumes: str = ""  # what has to be said aloud


class Layout:
    def __init__(
        self,
        columns: Mapping[str, Column],
        *,
        needs: Sequence[Sequence[str]],
        tabs: Sequence[str] = (),
        sites: Sequence[Site] = (),
    ) -> None:
        """A header row has all the fields of one of `needs`. `tabs` are the titles to prefer in a workbook."""
        self.columns, self.needs, self.tabs, self.sites = columns, needs, tabs, sites
        self._fields: dict[str, list[tuple[str, int]]] = {}
        for field, column in columns.items():
            for rank, header in enumerate(column.headers):
                self._fields.setdefault(key(header), []).append((field, rank))

    def fields_of(self, header: str) -> list[tuple[str, int]]:
        return self._fields.get(key(header)) or self._fields.get(key(_ASIDE.sub("", header)), [])

    def named(self, cells: Sequence[str]) -> tuple[Named, Site | None]:
        """What these cells would name if they were the header."""
        keys = {index: key(cell) for index, cell in enumerate(cells) if 0 < len(cell) <= _LONGEST_HEADER}
        named = {index: fields for index in keys if (fields := self.fields_of(cells[index]))}
        columns = {text: index for index, text in keys.items()}
        site = next((site for site in self.sites if all(key(sign) in columns for sign in site.signs)), None)
        usual = {field for fields in named.values() for field, _ in fields}
        for field, header in site.headers.items() if site else ():
            if field in self.columns and field not in usual and key(header) in columns:
                named[columns[key(header)]] = [(field, 0)]
        return named, site

    def suffices(self, fields: Mapping[str, object]) -> bool:
        return any(all(field in fields for field in needed) for needed in self.needs)
