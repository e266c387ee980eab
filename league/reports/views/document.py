"""Define the parts that every report is made of. All their text is plain, and each writer escapes it in its own way."""

import datetime
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, TypeVar, cast

# Says which rows come first when a page is sorted by a column. "made" is for shots made and tried, as in 9-17.
Order = Literal["highest", "lowest", "alphabet", "made"]


class Header(NamedTuple):
    """Describes one column of a finished table. `Column` explains the fields."""

    key: str
    heading: str
    description: str = ""
    numeric: bool = True
    optional: bool = False
    priority: int = 0
    squeezes: bool = False
    order: Order | None = None


class Cell(NamedTuple):
    """Holds the text of one cell of a table, with its emphasis and what it links to."""

    text: str
    strong: bool = False
    team: int | None = None  # the id of the entrant that a site links to; `game` links to a game in the same way
    game: int | None = None
    heat: float | None = None  # from 0 to 1, in a heat map
    short: str = ""  # a shorter text for when space is short, such as a team's code
    followed: bool = False  # true if the user follows this cell's team
    player: tuple[int, int] | None = None  # the entrant's id and the card's serial
    franchise: str | None = None  # a franchise's key, in a dynasty's history
    season: int | None = None  # a season's number in its dynasty; `game` and `player` then refer to that season
    owner: str | None = None  # an owner's key, in a dynasty's history
    sort_value: float | str | None = None  # what a page sorts it by, where its text would mislead

    @property
    def is_short_text(self) -> bool:
        """Check whether the cell is only a short text. Most are, and templates render those in a faster way."""
        return self[1:] == _CELL_DEFAULTS and len(self.text) <= 12


_CELL_DEFAULTS = Cell("")[1:]


class Row(NamedTuple):
    cells: list[Cell]
    rule_below: bool = False  # draws a rule under the row, such as the cut for the playoffs
    is_footer: bool = False  # a row such as the totals, which stays at the end when a page is sorted
    is_part: bool = False  # it belongs to the row before it, and stays under that row when a page is sorted

    @property
    def followed(self) -> bool:
        return any(cell.followed for cell in self.cells)


class Table(NamedTuple):
    """Holds text that is ready for any writer. Each row has a cell for each column, in the same order."""

    title: str
    columns: list[Header]
    rows: list[Row]

    @property
    def keys(self) -> list[str]:
        return [column.key for column in self.columns]

    @property
    def layout(self) -> tuple[Header, ...]:
        """Return the columns without what only a page uses. Writers line up the tables that have the same layout."""
        return tuple(column._replace(description="", order=None) for column in self.columns)

    @property
    def is_about_players(self) -> bool:
        """Check whether a table of records is about players rather than teams."""
        return "player" in self.keys

    def cell(self, row: Row, key: str) -> Cell:
        return row.cells[self.keys.index(key)]

    def sparse_row(self, cells: Mapping[str, str | Cell]) -> Row:
        """Return a row with these cells under their keys, and nothing in the other columns."""
        return plain_row(*(cells.get(key, "") for key in self.keys))

    def footer_row(self, cells: Mapping[str, str | Cell]) -> Row:
        """Return a sparse row that stays at the end when a page is sorted."""
        return self.sparse_row(cells)._replace(is_footer=True)

    def only(self, keys: Iterable[str]) -> "Table":
        """Return the table with only these columns, in this order. Keys that it does not have are ignored."""
        own = self.keys
        indexes = [own.index(key) for key in keys if key in own]
        rows = [row._replace(cells=[row.cells[index] for index in indexes]) for row in self.rows]
        return Table(self.title, [self.columns[index] for index in indexes], rows)

    def without(self, keys: Collection[str]) -> "Table":
        return self.only(key for key in self.keys if key not in keys)

    def without_optional(self) -> "Table":
        return self.only(column.key for column in self.columns if not column.optional)

    def without_blanks(self) -> "Table":
        """Return the table without the columns that are empty in every row."""
        return self.only(key for at, key in enumerate(self.keys) if any(row.cells[at].text for row in self.rows))


class Notes(NamedTuple):
    """Holds lines of text, each shown as a paragraph or a list item."""

    title: str
    lines: list[str]
    prose: bool = False  # if true, the lines are paragraphs even when there is a title
    explains: str = ""  # the key of a column; if that column is dropped, so are these notes
    column_by_line: Mapping[str, str] = {}  # the same for single lines: the key of the column that each one explains


class StyledText(NamedTuple):
    """Holds the text for a slot of a form, and a CSS class for it, such as `won` or `favored`."""

    text: str
    mark: str


class Side(NamedTuple):
    """Holds one of the two teams of a series in a bracket."""

    team: int | None
    seed: str
    name: str  # if the team is not known yet, where it will come from, or empty if the drawing shows that
    code: str
    figure: str  # wins in the series, or points in a single game
    won: bool
    followed: bool = False


class Node(NamedTuple):
    """Holds one series in a bracket. `feeders` are the series whose winners play in it."""

    key: str
    label: str  # such as "W3", if another part of the bracket refers to this series; otherwise empty
    column: int
    section: str  # its conference, if any
    sides: tuple[Side, Side]
    feeders: tuple["Node | None", "Node | None"]
    games: range  # the numbers reserved for its games
    second_chance_of: str = ""  # the key of a series in the same tree whose loser comes here


class Tree(NamedTuple):
    """Holds one part of a bracket, such as the play-in, the playoffs or the losers' bracket."""

    title: str
    stage: str
    rounds: list[str]  # a title for each column
    lengths: list[str]  # the text under each title, such as "Best of 7", or empty for single games
    roots: list[Node]
    decides_title: bool  # true if the winner of its last root is the champion


Block = Table | Notes | Tree
AnyBlock = TypeVar("AnyBlock", bound=Block)


class Document(NamedTuple):
    """Holds a whole report."""

    title: str
    subtitle: str
    blocks: list[Block]


Value = str | int | float | datetime.date | None


class Worksheet(NamedTuple):
    """Holds one sheet of a spreadsheet. Numbers and dates keep their types, and each has its own cell."""

    title: str
    headers: list[str]
    rows: list[list[Value]]


def plain_row(*texts: str | int | Cell) -> Row:
    return Row([text if isinstance(text, Cell) else Cell(str(text)) for text in texts])


def mark_followed(block: AnyBlock, teams: Collection[int]) -> AnyBlock:
    """Return the block with these teams marked as followed. Each writer shows that in its own way."""
    if teams and isinstance(block, Table):
        rows = [
            row._replace(cells=[cell._replace(followed=True) if cell.team in teams else cell for cell in row.cells])
            for row in block.rows
        ]
        return cast(AnyBlock, block._replace(rows=rows))
    if teams and isinstance(block, Tree):
        return cast(AnyBlock, block._replace(roots=[_mark_followed_in_node(root, teams) for root in block.roots]))
    return block


def _mark_followed_in_node(node: Node, teams: Collection[int]) -> Node:
    first, second = (side._replace(followed=side.followed or side.team in teams) for side in node.sides)
    upper, lower = (feeder and _mark_followed_in_node(feeder, teams) for feeder in node.feeders)
    return node._replace(sides=(first, second), feeders=(upper, lower))


def all_nodes(roots: Sequence[Node | None]) -> list[Node]:
    """Return every series in these trees, each after the series that feed it."""
    return [found for node in roots if node for found in (*all_nodes(node.feeders), node)]
