"""The parts that every report is made of. All text in them is plain: each writer escapes it in its own way."""

import datetime
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar, cast


class Header(NamedTuple):
    """A header is what a finished table knows of one of its columns. `Column` explains the fields."""

    key: str
    heading: str
    description: str = ""
    numeric: bool = True
    optional: bool = False
    worth: int = 0


class Cell(NamedTuple):
    text: str
    strong: bool = False
    team: int | None = None  # the entrant, or the game, that a site links it to
    game: int | None = None
    heat: float | None = None  # from 0 to 1, in a heat map
    short: str = ""  # to stand in where space is short, as a code for a name
    followed: bool = False  # its team is one that the reader cares about
    player: tuple[int, int] | None = None  # the entrant, and the place of a card among its own
    franchise: str | None = None  # its key, in a dynasty's history
    season: int | None = None  # its number in the dynasty; `game` and `player` are then that season's
    owner: str | None = None  # their key, likewise

    @property
    def is_bare(self) -> bool:
        """A few characters and nothing more, as most are, which a template can set by a short way."""
        return self[1:] == _NO_MORE and len(self.text) <= 12


_NO_MORE = Cell("")[1:]


class Row(NamedTuple):
    cells: list[Cell]
    rule_below: bool = False  # the cut for the playoffs

    @property
    def followed(self) -> bool:
        return any(cell.followed for cell in self.cells)


class Table(NamedTuple):
    """A table is text, ready for any writer. Each row has a cell for each column, in the same order."""

    title: str
    columns: list[Header]
    rows: list[Row]

    @property
    def keys(self) -> list[str]:
        return [column.key for column in self.columns]

    @property
    def layout(self) -> tuple[Header, ...]:
        """Return the columns without their descriptions. Writers line up the tables that have the same layout."""
        return tuple(column._replace(description="") for column in self.columns)

    @property
    def is_of_players(self) -> bool:
        """Tell whether a table of records is about players rather than teams."""
        return "player" in self.keys

    def cell(self, row: Row, key: str) -> Cell:
        return row.cells[self.keys.index(key)]

    def sparse_row(self, cells: Mapping[str, str | Cell]) -> Row:
        """Return a row with these cells under their keys, and nothing in the other columns."""
        return plain_row(*(cells.get(key, "") for key in self.keys))

    def only(self, keys: Iterable[str]) -> "Table":
        """Return the table with those of these columns that it has, in this order."""
        own = self.keys
        kept = [own.index(key) for key in keys if key in own]
        rows = [row._replace(cells=[row.cells[index] for index in kept]) for row in self.rows]
        return Table(self.title, [self.columns[index] for index in kept], rows)

    def without(self, keys: Collection[str]) -> "Table":
        return self.only(key for key in self.keys if key not in keys)

    def without_optional(self) -> "Table":
        return self.only(column.key for column in self.columns if not column.optional)

    def without_blanks(self) -> "Table":
        return self.only(key for at, key in enumerate(self.keys) if any(row.cells[at].text for row in self.rows))


class Notes(NamedTuple):
    """Sentences, each a paragraph or an item of its own."""

    title: str
    lines: list[str]
    prose: bool = False  # the lines are paragraphs, even under a title
    explains: str = ""  # the key of a column, without which it is left out too
    glosses: Mapping[str, str] = {}  # likewise for single lines: each with the key of the column that it explains


class Marked(NamedTuple):
    """Text for a slot of a form, with a class that styles it: `won`, `favored`."""

    text: str
    mark: str


class Side(NamedTuple):
    """One of the two lines of a series in a bracket."""

    team: int | None
    seed: str
    name: str  # for a team not yet known, where it will come from, or empty where a line shows that
    code: str
    figure: str  # wins in the series, or points in a single game
    won: bool
    followed: bool = False


class Node(NamedTuple):
    """A series in a bracket, with the series whose winners fill its sides."""

    key: str
    label: str  # as W3, where another part of the bracket refers to it; else empty
    column: int
    section: str  # its conference, if any
    sides: tuple[Side, Side]
    feeders: tuple["Node | None", "Node | None"]
    games: range  # the numbers that its games take
    second_chance_of: str = ""  # the key of a series in the same tree whose loser comes here


class Tree(NamedTuple):
    """One part of a bracket: the play-in, the playoffs, the losers' side."""

    title: str
    stage: str
    rounds: list[str]  # a title for each column
    lengths: list[str]  # and under it, as "Best of 7", or empty for single games
    roots: list[Node]
    crowns: bool  # the winner of its last root is the champion


Block = Table | Notes | Tree
AnyBlock = TypeVar("AnyBlock", bound=Block)


class Document(NamedTuple):
    title: str
    subtitle: str
    blocks: list[Block]


Value = str | int | float | datetime.date | None


class Worksheet(NamedTuple):
    """A worksheet is one sheet of a spreadsheet. Numbers and dates stay what they are, one to a cell."""

    title: str
    headers: list[str]
    rows: list[list[Value]]


def plain_row(*texts: str | int | Cell) -> Row:
    return Row([text if isinstance(text, Cell) else Cell(str(text)) for text in texts])


def marked(block: AnyBlock, teams: Collection[int]) -> AnyBlock:
    """With these teams' names marked as followed, which each writer shows in its own way."""
    if teams and isinstance(block, Table):
        rows = [
            row._replace(cells=[cell._replace(followed=True) if cell.team in teams else cell for cell in row.cells])
            for row in block.rows
        ]
        return cast(AnyBlock, block._replace(rows=rows))
    if teams and isinstance(block, Tree):
        return cast(AnyBlock, block._replace(roots=[_marked_node(root, teams) for root in block.roots]))
    return block


def _marked_node(node: Node, teams: Collection[int]) -> Node:
    first, second = (side._replace(followed=side.followed or side.team in teams) for side in node.sides)
    upper, lower = (feeder and _marked_node(feeder, teams) for feeder in node.feeders)
    return node._replace(sides=(first, second), feeders=(upper, lower))


def all_nodes(roots: Sequence[Node | None]) -> list[Node]:
    return [found for node in roots if node for found in (*all_nodes(node.feeders), node)]
