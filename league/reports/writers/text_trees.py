"""Brackets in a fixed-width font."""

from itertools import groupby

from league.reports.views.document import Node, Side, Tree, all_nodes
from league.reports.writers.text_style import PLAIN, TextStyle, pad, shortened, width_of, with_mark, wrapped

_NAMES, _CODES, _TIGHT = range(3)  # ways to draw one, each narrower than the last


def tree_lines(tree: Tree, style: TextStyle = PLAIN) -> list[str]:
    """Where names do not fit it draws codes, then codes under no headings, and failing that it lists the series."""
    for way in (_NAMES, _CODES, _TIGHT):
        if style.width is None or max(map(width_of, _TreeDrawing(tree, PLAIN, way).lines())) <= style.width:
            rounds = " › ".join(tree.rounds) if way == _TIGHT and tree.rounds != [tree.title] else ""
            return [*(wrapped(rounds, style.width) if rounds else []), *_TreeDrawing(tree, style, way).lines()]
    return _listed(tree, style, style.width or 0)


def _listed(tree: Tree, style: TextStyle, room: int) -> list[str]:
    nodes = sorted(all_nodes(tree.roots), key=lambda node: node.column)
    sides = [side for node in nodes for side in node.sides]
    label = max(width_of(node.label) for node in nodes)
    seed, figure = (max(width_of(getattr(side, part)) for side in sides) for part in ("seed", "figure"))
    longest = max(width_of(with_mark(side.name, side.followed)) for side in sides)
    name = max(4, min(longest, (room - label - 3) // 2 - seed - figure - 2))

    def text(side: Side) -> str:
        stress = style.stress(side.won, side.followed)
        shown = shortened(with_mark(side.name or "_" * 8, side.followed), name)
        return (
            f"{pad(side.seed, seed, True)} {pad(shown, name, stress=stress)} {pad(side.figure, figure, True, stress)}"
        )

    lines = []
    for column, series in groupby(nodes, key=lambda node: node.column):
        lines += ["", *wrapped(" · ".join(filter(None, [tree.rounds[column], tree.lengths[column]])), room)]
        lines += [f"{pad(node.label, label)} {'  '.join(map(text, node.sides))}".rstrip() for node in series]
    return lines[1:]


class _TreeDrawing:
    """A team is named in full where it enters the tree, and by its code as it goes on."""

    def __init__(self, tree: Tree, style: TextStyle, way: int) -> None:
        self.tree = tree
        self.way = way
        self.style = style
        self.entries: dict[tuple[int, int], tuple[Side, str, str]] = {}  # by row and column: side, label, corner
        self.joints: dict[tuple[int, int], str] = {}
        self.outcomes: dict[int, tuple[int, str]] = {}  # by row: the column that it follows, and its text
        self.rows = 0
        for root in tree.roots:
            row = self._place(root)
            winner = next(
                (
                    with_mark(side.name if way == _NAMES else side.code, side.followed)
                    for side in root.sides
                    if side.won
                ),
                "",
            )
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
                side._replace(seed="") if feeder and self.way == _TIGHT else side,
                with_mark(side.code if (feeder or self.way != _NAMES) and side.code else side.name, side.followed),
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
            if any(texts) and self.way != _TIGHT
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
        if self.way == _TIGHT:
            return seed, max(name, 3), figure
        heading = max(width_of(self.tree.rounds[column]), width_of(self.tree.lengths[column]))
        return seed, max(name, 8, heading - seed - figure - 5), figure

    def _cell(self, row: int, column: int, sizes: tuple[int, int, int], width: int) -> str:
        if (row, column) in self.entries:
            side, label, corner = self.entries[row, column]
            stress = self.style.stress(side.won, side.followed)
            name = pad(label or "_" * min(8, sizes[1]), sizes[1], stress=stress)
            return f"{pad(side.seed, sizes[0], True)} {name} {pad(side.figure, sizes[2], True, stress)} ─{corner}  "
        joint = self.joints.get((row, column), "")
        if joint == "─":
            return "─" * (width + 1) + " "
        return pad(joint, width, True) + ("─ " if joint.endswith("├") else "  ")
