"""A bracket as drawings, one a page: series in columns, joined by lines."""

from collections import Counter
from collections.abc import Sequence

from league.competition.situation import Situation
from league.reports.graphics.bracket_boxes import caption, plaque, scale_for, series_box
from league.reports.graphics.bracket_plan import (
    HEADER_HEIGHT,
    PANEL_GAP,
    TITLE_HEIGHT,
    Panel,
    is_grid,
    pitch_of,
    plan_pages,
    rows_of,
)
from league.reports.graphics.drawing import ACCENT, GREY, INK, Align, Drawing, dashed
from league.reports.views.bracket.bracket_trees import bracket_trees
from league.reports.views.document import Node, all_nodes

_WIDEST_PITCH, _WIDEST_BOX, _WIDEST_WING_BOX, _WIDEST_GAP = 115.0, 190.0, 130.0, 75.0
_GAP = 10.0  # between columns, for the lines


def bracket_drawings(situation: Situation, width: float, height: float) -> list[Drawing]:
    trees = bracket_trees(situation)
    pages = []
    for panels in plan_pages(trees, height) if trees else ():
        page, top = Drawing(width, height), 0.0
        pitch = min(_WIDEST_PITCH, pitch_of(panels, height))
        for panel in panels:
            drawing = _PanelArtist(panel, width, pitch).draw()
            page.inset(0, top, drawing)
            top += drawing.height + PANEL_GAP
        if any(pool.by == "seed" for pool in situation.competition.format.pools.values()):
            page.text(width, 10, "After each round the best seed left meets the worst.", 7.5, align="right", color=GREY)
        pages.append(page)
    return pages


class _PanelArtist:
    """Columns are measured from the outer edge, so that a panel's right wing is its left one mirrored."""

    def __init__(self, panel: Panel, width: float, pitch: float) -> None:
        self.panel, self.width = panel, width
        self.top, self.body = TITLE_HEIGHT + HEADER_HEIGHT, panel.rows * pitch
        self.drawing = Drawing(width, self.top + self.body)
        self.levels: dict[str, float] = {}  # the middle of each series' box
        for wing in (panel.left, panel.right):
            self._level(wing)
        self.nodes = all_nodes([*panel.left, *panel.right])
        self.columns = sorted({node.column for node in self.nodes})
        self.box_width, self.starts = self._side_by_side()
        every_node = [*self.nodes, *filter(None, [panel.middle, panel.third_place])]
        self.scale = scale_for(every_node, pitch, self.box_width)
        if panel.middle and self._can_interlock():
            self.box_width, self.starts = self._interlocked()
            self.scale = scale_for(every_node, pitch, self.box_width)

    def draw(self) -> Drawing:
        panel = self.panel
        self._titles()
        for wing, mirrored in ((panel.left, False), (panel.right, True)):
            if wing:
                self._header(mirrored)
            for root in wing:
                self._branch(root, mirrored, "")
        if panel.middle:
            self._middle(panel.middle)
        elif panel.crowns:
            self._crown(panel.left[-1])
        return self.drawing

    def _level(self, roots: Sequence[Node]) -> None:
        """Series that no line leads to share the height evenly; any other lies midway between those that feed it."""
        rows: Counter[int] = Counter()
        for node in all_nodes(roots):
            feeders = [self.levels[feeder.key] for feeder in node.feeders if feeder]
            if feeders and node.second_chance_of in self.levels:
                feeders.append(self.levels[node.second_chance_of])
            if feeders:
                self.levels[node.key] = sum(feeders) / len(feeders)
            else:
                stack = node.column if is_grid(roots) else 0
                self.levels[node.key] = self.top + (rows[stack] + 0.5) * self.body / rows_of(roots) + 2
                rows[stack] += 1

    def _side_by_side(self) -> tuple[float, dict[int, float]]:
        count = len(self.columns)
        room = self.width / 2 - _GAP if self.panel.right else self.width
        widest = _WIDEST_WING_BOX if self.panel.right and count > 1 else _WIDEST_BOX
        box = min(widest, (room - 1.4 * _GAP * (count - 1)) / count)
        step = min(box + _WIDEST_GAP, (room - box) / max(1, count - 1))
        indent = (room - box - step * (count - 1)) / 2 if count == 1 or not self.panel.right else 0
        return box, {column: indent + place * step for place, column in enumerate(self.columns)}

    def _can_interlock(self) -> bool:
        """Whether each series from the third column on lies clear of the levels of all that lead to it."""
        return len(self.columns) > 2 and all(
            abs(self.levels[node.key] - self.levels[earlier.key]) > 2 * self.scale.row + 4
            for node in self.nodes
            if node.column in self.columns[2:]
            for earlier in all_nodes(node.feeders)
            if earlier.column != self.columns[0]
        )

    def _interlocked(self) -> tuple[float, dict[int, float]]:
        """Later rounds tuck in between the series that feed them, which leaves every name more room."""
        later = len(self.columns) - 2
        room = self.width / 2 - _GAP
        box = (room - _GAP) / (2 + max(0.62, 0.46 * later))
        # The last step is longer, which widens the channel that the final stands in.
        step = (room - _GAP - 2 * box) / (later + 0.3)
        starts = [0, *(box + _GAP + place * step for place in range(later)), room - box]
        return box, dict(zip(self.columns, starts, strict=True))

    def _x(self, from_edge: float, mirrored: bool) -> float:
        return self.width - from_edge if mirrored else from_edge

    def _titles(self) -> None:
        panel, third, edge = self.panel, self.width / 3, self.starts[self.columns[0]]
        if not (panel.right and panel.left[0].section):
            self.drawing.label(edge, 7, panel.title, 11, 2 * third - edge, bold=True, color=ACCENT)
            return
        self.drawing.label(self.width / 2, 7, panel.title, 11, third - 10, bold=True, align="center")
        room = third - edge
        self.drawing.label(edge, 7, panel.left[0].section, 11, room, bold=True, color=ACCENT)
        self.drawing.label(
            self.width - edge, 7, panel.right[0].section, 11, room, bold=True, align="right", color=ACCENT
        )

    def _header(self, mirrored: bool) -> None:
        """Each round's title heads its column; where others' boxes stand in that, it comes down to its own first."""
        nodes, free = all_nodes(self.panel.right if mirrored else self.panel.left), 0.0
        for column in self.columns:
            start, end, y = self.starts[column], self.starts[column] + self.box_width, TITLE_HEIGHT
            title, length = self.panel.rounds[column]
            own = [node for node in nodes if node.column == column]
            under_final = self.panel.middle and column == self.columns[-1] != self.columns[0]
            if own and (start < free or under_final):
                first = min(own, key=lambda node: self.levels[node.key])
                start = max(start, free + _GAP / 2 + 3.5) if start < free else start
                y = self.levels[first.key] - self.scale.row - (12 if length else 5) - (16 if caption(first) else 9)
            left, right = sorted((self._x(start, mirrored), self._x(end, mirrored)))
            align: Align = "right" if mirrored else "left"
            x = right if mirrored else left
            self.drawing.label(x, y + 5, title, 8, right - left, bold=True, align=align)
            self.drawing.rule(left, right, y + 11, 0.7, INK)
            self.drawing.label(x, y + 16.5, length, 6.5, right - left, align=align, color=GREY)
            free = end

    def _branch(self, node: Node, mirrored: bool, outer_section: str) -> None:
        start, level = self.starts[node.column], self.levels[node.key]
        left = self.width - start - self.box_width if mirrored else start
        section = node.section if node.section != outer_section and not self.panel.right else ""
        self._series(node, left, level, self.box_width, "right" if mirrored else "left", section)
        for feeder in filter(None, node.feeders):
            self._branch(feeder, mirrored, node.section)
            end, from_level = self.starts[feeder.column] + self.box_width, self.levels[feeder.key]
            if start > end:
                bend = start - min(start - end, 2 * _GAP + 10) / 2
                path = [(end, from_level), (bend, from_level), (bend, level), (start, level)]
            else:
                bend = end + _GAP / 2
                edge = level + (self.scale.row if from_level > level else -self.scale.row)
                path = [(end, from_level), (bend, from_level), (bend, edge)]
            self._line(*((self._x(x, mirrored), y) for x, y in path))
        for earlier in self.nodes:
            if earlier.key == node.second_chance_of and earlier.column < node.column:
                self._losers_line(earlier, node, mirrored)

    def _losers_line(self, earlier: Node, node: Node, mirrored: bool) -> None:
        """Dashed, and into the top of the box, so that it is not taken for a winner's."""
        end, level = self.starts[earlier.column] + self.box_width, self.levels[earlier.key]
        top, start = self.levels[node.key] - self.scale.row, self.starts[node.column]
        path = [(end, level), (start + 0.85 * self.box_width, level), (start + 0.85 * self.box_width, top)]
        if level > top - 1.2 * self.scale.size - 2:  # no room to pass above its caption
            bend = start - min(start - end, 2 * _GAP + 10) / 2
            path = [(end, level), (bend, level), (bend, top + self.scale.row / 2), (start, top + self.scale.row / 2)]
        for dash in dashed([(self._x(x, mirrored), y) for x, y in path], 2.4, 1.6):
            self.drawing.stroke(*dash, weight=0.7, color=ACCENT)
        align: Align = "right" if mirrored else "left"
        self.drawing.label(
            self._x(end + 2, mirrored), level - 4.5, "loser", 6.5, start - end - 3, align=align, color=ACCENT
        )

    def _series(self, node: Node, left: float, level: float, width: float, align: Align, prefix: str = "") -> None:
        top = level - self.scale.row
        self.drawing.inset(left, top, series_box(node, width, self.scale))
        text = " · ".join(filter(None, [prefix, caption(node)]))
        size = max(5.5, 0.65 * self.scale.size)
        x = left + width if align == "right" else left
        self.drawing.label(x, top - 0.6 * size, text, size, width, align=align, color=GREY)

    def _line(self, *points: tuple[float, float]) -> None:
        self.drawing.stroke(*points, weight=0.7, color=INK)

    def _middle(self, final: Node) -> None:
        """The last series stands in the channel between the wings, above the line that joins them."""
        centre, row = self.width / 2, self.scale.row
        wings = (self.panel.left[0], self.panel.right[0])
        levels = [self.levels[wing.key] for wing in wings]
        beside = self.starts[self.columns[-2]] + self.box_width if len(self.columns) > 1 else 0
        width = min(1.2 * self.box_width, 2 * (centre - beside - _GAP - 1))
        level = min(levels) - 2 * row - 16 - HEADER_HEIGHT * (len(self.columns) > 1)
        for wing, from_level, mirrored in zip(wings, levels, (False, True), strict=True):
            end = self._x(self.starts[wing.column] + self.box_width, mirrored)
            self._line((end, from_level), (centre, from_level), (centre, level + row))
        self._titled(final, centre, level, width, " · ".join(filter(None, self.panel.rounds[final.column])))
        if self.panel.crowns:
            crown = plaque(final, width, self.scale)
            self.drawing.inset(centre - width / 2, level - row - 24 - crown.height, crown)
        if self.panel.third_place:
            self._titled(self.panel.third_place, centre, max(levels) + 2 * row + 34, width, "Third place")

    def _titled(self, node: Node, centre: float, level: float, width: float, title: str) -> None:
        self._series(node, centre - width / 2, level, width, "left")
        above = level - self.scale.row - (14 if caption(node) else 7)
        self.drawing.label(centre, above, title, 8, width, bold=True, align="center")

    def _crown(self, final: Node) -> None:
        """The champion above the final, or below where a lopsided bracket leaves no room; then the third place."""
        left, level, row = self.starts[final.column], self.levels[final.key], self.scale.row
        crown = plaque(final, self.box_width, self.scale)
        top, bottom = level - row - 14 - crown.height, level + row
        if top < self.top - 4:
            top, bottom = bottom + 14, bottom + 14 + crown.height
        self.drawing.inset(left, top, crown)
        stem = left + 0.8 * self.box_width if caption(final) else left + self.box_width / 2
        ends = (top + crown.height, level - row) if top < level else (level + row, top)
        self.drawing.stroke((stem, ends[0]), (stem, ends[1]), weight=1.2, color=ACCENT)
        if self.panel.third_place:
            lowest = max(bottom + row + 22, self.top + 0.85 * self.body - row)
            self._titled(self.panel.third_place, left + self.box_width / 2, lowest, self.box_width, "Third place")
