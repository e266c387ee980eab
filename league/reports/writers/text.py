"""Documents as aligned plain text, for a terminal or a forum that has no tables."""

import textwrap
from collections.abc import Callable
from typing import NamedTuple

from league.reports.views.bracket import series_table
from league.reports.views.document import Cell, Document, Node, Notes, Side, Table, Tree

GAP = "  "
_SHORTEST_NAME = 12  # that a narrow terminal may cut one to


class TextStyle(NamedTuple):
    """How to stress text, and how wide lines may be. With no width nothing is wrapped or left out."""

    strong: Callable[[str], str] = str
    heading: Callable[[str], str] = str
    width: int | None = None


PLAIN = TextStyle()


def width_of(text: str) -> int:
    """In terminal cells, of which a Japanese letter takes two and an accent none."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return max(0, int(wcswidth(text)))


def pad(text: str, width: int, right: bool = False, stress: Callable[[str], str] = str) -> str:
    space = " " * (width - width_of(text))
    stressed = stress(text) if text else text
    return space + stressed if right else stressed + space


def _shortened(text: str, width: int) -> str:
    if width_of(text) <= width:
        return text
    while width_of(text) >= width:
        text = text[:-1]
    return f"{text}…"


def document_text(document: Document, style: TextStyle = PLAIN) -> str:
    parts = [[style.heading(document.title), *filter(None, [document.subtitle])]] if document.title else []
    for block in document.blocks:
        if isinstance(block, Table):
            lines = table_lines(block, style)
        elif isinstance(block, Tree):
            lines = tree_lines(block, style)
        else:
            lines = _notes_lines(block, style)
        parts.append([style.heading(block.title), *lines] if block.title else lines)
    return "\n\n".join("\n".join(part) for part in parts) + "\n"


def _notes_lines(notes: Notes, style: TextStyle) -> list[str]:
    if style.width is None:
        return notes.lines
    wrapper = textwrap.TextWrapper(style.width, subsequent_indent="    ", break_on_hyphens=False)
    return [part for line in notes.lines for part in wrapper.wrap(line)]


def table_lines(table: Table, style: TextStyle = PLAIN) -> list[str]:
    widths = [
        max([width_of(column.heading), *(width_of(row.cells[index].text) for row in table.rows)])
        for index, column in enumerate(table.columns)
    ]
    total = sum(widths) + len(GAP) * (len(widths) - 1)
    optional = [index for index, column in enumerate(table.columns) if column.optional]
    if style.width is not None and total > style.width and optional:
        return table_lines(table.without({optional[-1]}), style)
    while style.width is not None and total > style.width and max(widths) > _SHORTEST_NAME:
        widths[widths.index(max(widths))] -= 1
        total -= 1

    def line(cells: list[Cell]) -> str:
        return GAP.join(
            pad(_shortened(cell.text, width), width, column.numeric, style.strong if cell.strong else str)
            for cell, width, column in zip(cells, widths, table.columns, strict=True)
        ).rstrip()

    lines = [line([Cell(column.heading) for column in table.columns]), "─" * total]
    for row in table.rows:
        lines += [line(row.cells), "╌" * total] if row.rule_below else [line(row.cells)]
    return lines


def tree_lines(tree: Tree, style: TextStyle = PLAIN) -> list[str]:
    """Where the terminal is too narrow for names it draws codes, and failing that it lists the series."""
    for codes_only in (False, True):
        if style.width is None or max(map(width_of, _TreeDrawing(tree, PLAIN, codes_only).lines())) <= style.width:
            return _TreeDrawing(tree, style, codes_only).lines()
    return table_lines(series_table(tree), style)


class _TreeDrawing:
    """A team is named in full where it enters the tree, and by its code as it goes on."""

    def __init__(self, tree: Tree, style: TextStyle, codes_only: bool) -> None:
        self.tree = tree
        self.codes_only = codes_only
        self.style = style
        self.entries: dict[tuple[int, int], tuple[Side, str, str]] = {}  # by row and column: side, label, corner
        self.joints: dict[tuple[int, int], str] = {}
        self.outcomes: dict[int, tuple[int, str]] = {}  # by row: the column that it follows, and its text
        self.rows = 0
        for root in tree.roots:
            row = self._place(root)
            winner = next((side.code if codes_only else side.name for side in root.sides if side.won), "")
            self.outcomes[row] = (root.column, winner)

    def _place(self, node: Node) -> int:
        rows = []
        for side, feeder, corner in zip(node.sides, node.feeders, "┐┘", strict=True):
            row = self._place(feeder) if feeder else self.rows
            if feeder:
                self.joints |= {(row, column): "─" for column in range(feeder.column + 1, node.column)}
            else:
                self.rows += 2
            self.entries[row, node.column] = (
                side,
                side.code if (feeder or self.codes_only) and side.code else side.name,
                corner,
            )
            rows.append(row)
        middle = sum(rows) // 2
        self.joints |= {(row, node.column): "│" for row in range(rows[0] + 1, rows[1])}
        self.joints[middle, node.column] = f"{node.label} ├".lstrip()
        return middle

    def lines(self) -> list[str]:
        tree = self.tree
        sizes = [self._sizes(column) for column in range(len(tree.rounds))]
        widths = [sum(size) + 5 for size in sizes]
        headings = [tree.rounds] if tree.rounds != [tree.title] else []
        lines = [
            "".join(pad(text, width + 2) for text, width in zip(texts, widths, strict=True)).rstrip()
            for texts in (*headings, tree.lengths)
            if any(texts)
        ]
        for row in range(self.rows - 1):
            last, outcome = self.outcomes.get(row, (len(widths) - 1, ""))
            cells = (self._cell(row, column, sizes[column], widths[column]) for column in range(last + 1))
            lines.append(("".join(cells) + (outcome and self.style.strong(outcome))).rstrip())
        return lines

    def _sizes(self, column: int) -> tuple[int, int, int]:
        """The widths of a column's seeds, names and figures."""
        entries = [
            (side.seed, label, side.figure) for (_, at), (side, label, _) in self.entries.items() if at == column
        ]
        seed, name, figure = (max(map(width_of, texts)) for texts in zip(*entries, strict=True))
        heading = max(width_of(self.tree.rounds[column]), width_of(self.tree.lengths[column]))
        return seed, max(name, 8, heading - seed - figure - 5), figure

    def _cell(self, row: int, column: int, sizes: tuple[int, int, int], width: int) -> str:
        if (row, column) in self.entries:
            side, label, corner = self.entries[row, column]
            stress = self.style.strong if side.won else str
            name = pad(label or "_" * 8, sizes[1], stress=stress)
            return f"{pad(side.seed, sizes[0], True)} {name} {pad(side.figure, sizes[2], True, stress)} ─{corner}  "
        joint = self.joints.get((row, column), "")
        if joint == "─":
            return "─" * (width + 1) + " "
        return pad(joint, width, True) + ("─ " if joint.endswith("├") else "  ")
