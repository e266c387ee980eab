"""Draw brackets in a fixed-width font."""

from itertools import groupby

from league.reports.views.document import Node, Side, Tree, all_nodes
from league.reports.writers.text_style import PLAIN, TextStyle, pad, shorten, width_of, with_mark, wrap_text

_NAMES, _CODES, _TIGHT = range(3)  # the layouts of a bracket, each narrower than the one before


def tree_lines(tree: Tree, style: TextStyle = PLAIN) -> list[str]:
    """Draw a bracket in the widest layout that fits: names, codes, or codes without headings.

    If none fits, list the series instead.
    """
    for layout in (_NAMES, _CODES, _TIGHT):
        if style.width is None or max(map(width_of, _TreeDrawing(tree, PLAIN, layout).lines())) <= style.width:
            rounds = " › ".join(tree.rounds) if layout == _TIGHT and tree.rounds != [tree.title] else ""
            return [*(wrap_text(rounds, style.width) if rounds else []), *_TreeDrawing(tree, style, layout).lines()]
    return _list_series(tree, style, style.width or 0)


def _list_series(tree: Tree, style: TextStyle, room: int) -> list[str]:
    nodes = sorted(all_nodes(tree.roots), key=lambda node: node.column)
    sides = [side for node in nodes for side in node.sides]
    label_width = max(width_of(node.label) for node in nodes)
    seed_width, figure_width = (max(width_of(getattr(side, part)) for side in sides) for part in ("seed", "figure"))
    longest = max(width_of(with_mark(side.name, side.followed)) for side in sides)
    name_width = max(4, min(longest, (room - label_width - 3) // 2 - seed_width - figure_width - 2))

    def text(side: Side) -> str:
        emphasis = style.emphasis(side.won, side.followed)
        shown = shorten(with_mark(side.name or "_" * 8, side.followed), name_width)
        name = pad(shown, name_width, emphasis=emphasis)
        return f"{pad(side.seed, seed_width, True)} {name} {pad(side.figure, figure_width, True, emphasis)}"

    lines = []
    for column, series in groupby(nodes, key=lambda node: node.column):
        lines += ["", *wrap_text(" · ".join(filter(None, [tree.rounds[column], tree.lengths[column]])), room)]
        lines += [f"{pad(node.label, label_width)} {'  '.join(map(text, node.sides))}".rstrip() for node in series]
    return lines[1:]


class _TreeDrawing:
    """Draws one bracket. A team has its full name where it enters the bracket, and its code in later rounds."""

    def __init__(self, tree: Tree, style: TextStyle, layout: int) -> None:
        self.tree = tree
        self.layout = layout
        self.style = style
        self.entries: dict[tuple[int, int], tuple[Side, str, str]] = {}  # by row and column: side, label, corner
        self.joints: dict[tuple[int, int], str] = {}
        self.outcomes: dict[int, tuple[int, str]] = {}  # by row: the column that it follows, and its text
        self.rows = 0
        for root in tree.roots:
            row = self._place(root)
            winner = next((side for side in root.sides if side.won), None)
            label = with_mark(winner.name if layout == _NAMES else winner.code, winner.followed) if winner else ""
            self.outcomes[row] = (root.column, label)

    def _place(self, node: Node) -> int:
        """Assign rows to a series and to all that feed it, and return the row on which its winner goes on."""
        rows = []
        for side, feeder, corner in zip(node.sides, node.feeders, "┐┘", strict=True):
            row = self._place(feeder) if feeder else self.rows
            if feeder:
                self.joints |= {(row, column): "─" for column in range(feeder.column + 1, node.column)}
            else:
                self.rows += 2
            self.entries[row, node.column] = (
                side._replace(seed="") if feeder and self.layout == _TIGHT else side,
                with_mark(side.code if (feeder or self.layout != _NAMES) and side.code else side.name, side.followed),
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
            if any(texts) and self.layout != _TIGHT
        ]
        for row in range(self.rows - 1):
            last, outcome = self.outcomes.get(row, (len(widths) - 1, ""))
            cells = (self._cell(row, column, sizes[column], widths[column]) for column in range(last + 1))
            lines.append(("".join(cells) + (outcome and self.style.strong(outcome))).rstrip())
        return lines

    def _sizes(self, column: int) -> tuple[int, int, int]:
        """Return the widths of a column's seeds, names and figures."""
        entries = [
            (side.seed, label, side.figure) for (_, at), (side, label, _) in self.entries.items() if at == column
        ]
        seed, name, figure = (max(map(width_of, texts)) for texts in zip(*entries, strict=True))
        if self.layout == _TIGHT:
            return seed, max(name, 3), figure
        heading = max(width_of(self.tree.rounds[column]), width_of(self.tree.lengths[column]))
        return seed, max(name, 8, heading - seed - figure - 5), figure

    def _cell(self, row: int, column: int, sizes: tuple[int, int, int], width: int) -> str:
        if (row, column) in self.entries:
            side, label, corner = self.entries[row, column]
            emphasis = self.style.emphasis(side.won, side.followed)
            name = pad(label or "_" * min(8, sizes[1]), sizes[1], emphasis=emphasis)
            return f"{pad(side.seed, sizes[0], True)} {name} {pad(side.figure, sizes[2], True, emphasis)} ─{corner}  "
        joint = self.joints.get((row, column), "")
        if joint == "─":
            return "─" * (width + 1) + " "
        return pad(joint, width, True) + ("─ " if joint.endswith("├") else "  ")
