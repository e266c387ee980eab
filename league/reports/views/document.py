"""The parts that every report is made of. All text in them is plain: each writer escapes it in its own way."""

from typing import NamedTuple


class Column(NamedTuple):
    heading: str
    numeric: bool = True  # set flush right
    optional: bool = False  # may be left out where space is short


class Cell(NamedTuple):
    text: str
    strong: bool = False
    team: int | None = None  # the entrant, or the game, that a site links it to
    game: int | None = None
    heat: float | None = None  # from 0 to 1, in a heat map


class Row(NamedTuple):
    cells: list[Cell]
    rule_below: bool = False  # the cut for the playoffs


class Table(NamedTuple):
    title: str
    columns: list[Column]
    rows: list[Row]

    def without(self, dropped: set[int]) -> "Table":
        kept = [index for index in range(len(self.columns)) if index not in dropped]
        rows = [row._replace(cells=[row.cells[index] for index in kept]) for row in self.rows]
        return Table(self.title, [self.columns[index] for index in kept], rows)


class Notes(NamedTuple):
    """Sentences, each a paragraph or an item of its own."""

    title: str
    lines: list[str]


class Side(NamedTuple):
    """One of the two lines of a series in a bracket."""

    team: int | None
    seed: str
    name: str  # for a team not yet known, where it will come from, or empty where a line shows that
    code: str
    figure: str  # wins in the series, or points in a single game
    won: bool


class Node(NamedTuple):
    """A series in a bracket, with the series whose winners fill its sides."""

    key: str
    label: str  # as W3, where another part of the bracket refers to it; else empty
    column: int
    section: str  # its conference, if any
    sides: tuple[Side, Side]
    feeders: tuple["Node | None", "Node | None"]
    games: range  # the numbers that its games take


class Tree(NamedTuple):
    """One part of a bracket: the play-in, the playoffs, the losers' side."""

    title: str
    stage: str
    rounds: list[str]  # a title for each column
    lengths: list[str]  # and under it, as "Best of 7", or empty for single games
    roots: list[Node]
    crowns: bool  # the winner of its last root is the champion


Block = Table | Notes | Tree


class Document(NamedTuple):
    title: str
    subtitle: str
    blocks: list[Block]


def plain_row(*texts: str | int | Cell) -> Row:
    return Row([text if isinstance(text, Cell) else Cell(str(text)) for text in texts])
