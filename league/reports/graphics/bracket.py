"""Draw a bracket, one drawing per page, with its series in columns and connectors between them.

Here a series' "level" is the y coordinate of its box's middle, and "pitch" is the distance from one row to the next.
"""

from collections import Counter
from collections.abc import Sequence

from league.competition.facts import Entrant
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
from league.reports.graphics.drawing import ACCENT, GRAY, INK, Align, Drawing, split_into_dashes
from league.reports.views.bracket.bracket_trees import bracket_trees
from league.reports.views.document import Node, all_nodes

_WIDEST_PITCH, _WIDEST_BOX, _WIDEST_WING_BOX, _WIDEST_GAP = 115.0, 190.0, 130.0, 75.0
_GAP = 10.0  # between columns, for the connectors


def bracket_drawings(situation: Situation, width: float, height: float) -> list[Drawing]:
    """Return a drawing of this size for each page of the bracket, or an empty list if there is no bracket."""
    trees = bracket_trees(situation)
    pages = []
    for panels in plan_pages(trees, height) if trees else ():
        page, top = Drawing(width, height), 0.0
        pitch = min(_WIDEST_PITCH, pitch_of(panels, height))
        for panel in panels:
            drawing = _PanelDrawer(panel, width, pitch, situation.competition.entrants).draw()
            page.inset(0, top, drawing)
            top += drawing.height + PANEL_GAP
        if any(pool.by == "seed" for pool in situation.competition.format.pools.values()):
            page.text(width, 10, "After each round the best seed left meets the worst.", 7.5, align="right", color=GRAY)
        pages.append(page)
    return pages


class _PanelDrawer:
    """Draws one panel. Columns are measured from the outer edge, so that the right wing mirrors the left."""

    def __init__(self, panel: Panel, width: float, pitch: float, teams: Sequence[Entrant]) -> None:
        self.panel, self.width, self.teams = panel, width, teams
        self.top, self.body = TITLE_HEIGHT + HEADER_HEIGHT, panel.rows * pitch
        self.drawing = Drawing(width, self.top + self.body)
        self.levels: dict[str, float] = {}  # by series key
        for wing in (panel.left, panel.right):
            self._assign_levels(wing)
        self.nodes = all_nodes([*panel.left, *panel.right])
        self.columns = sorted({node.column for node in self.nodes})
        self.box_width, self.starts = self._side_by_side_columns()
        every_node = [*self.nodes, *filter(None, [panel.middle, panel.third_place])]
        self.scale = scale_for(every_node, pitch, self.box_width)
        if panel.middle and self._can_interlock():
            self.box_width, self.starts = self._interlocked_columns()
            self.scale = scale_for(every_node, pitch, self.box_width)

    def draw(self) -> Drawing:
        panel = self.panel
        self._draw_titles()
        for wing, mirrored in ((panel.left, False), (panel.right, True)):
            if wing:
                self._draw_round_titles(mirrored)
            for root in wing:
                self._draw_branch(root, mirrored, "")
        if panel.middle:
            self._draw_final(panel.middle)
        elif panel.decides_title:
            self._draw_champion(panel.left[-1])
        return self.drawing

    def _assign_levels(self, roots: Sequence[Node]) -> None:
        """Place each series midway between those that feed it. Series with no feeders share the height evenly."""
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

    def _side_by_side_columns(self) -> tuple[float, dict[int, float]]:
        """Return the width of a box and the start of each column, for columns that do not overlap."""
        count = len(self.columns)
        room = self.width / 2 - _GAP if self.panel.right else self.width
        widest = _WIDEST_WING_BOX if self.panel.right and count > 1 else _WIDEST_BOX
        box = min(widest, (room - 1.4 * _GAP * (count - 1)) / count)
        step = min(box + _WIDEST_GAP, (room - box) / max(1, count - 1))
        indent = (room - box - step * (count - 1)) / 2 if count == 1 or not self.panel.right else 0
        return box, {column: indent + place * step for place, column in enumerate(self.columns)}

    def _can_interlock(self) -> bool:
        """Tell whether columns can overlap without any box touching another.

        Each series from the third column on must be clear of the levels of all that feed it, apart from the first
        column.
        """
        return len(self.columns) > 2 and all(
            abs(self.levels[node.key] - self.levels[earlier.key]) > 2 * self.scale.row + 4
            for node in self.nodes
            if node.column in self.columns[2:]
            for earlier in all_nodes(node.feeders)
            if earlier.column != self.columns[0]
        )

    def _interlocked_columns(self) -> tuple[float, dict[int, float]]:
        """Return the width of a box and the start of each column, for columns that overlap.

        Later rounds move in between the series that feed them, which leaves more room for every name.
        """
        later = len(self.columns) - 2
        room = self.width / 2 - _GAP
        box = (room - _GAP) / (2 + max(0.62, 0.46 * later))
        # The last step is longer, which widens the space for the final between the wings.
        step = (room - _GAP - 2 * box) / (later + 0.3)
        starts = [0, *(box + _GAP + place * step for place in range(later)), room - box]
        return box, dict(zip(self.columns, starts, strict=True))

    def _x(self, from_edge: float, mirrored: bool) -> float:
        return self.width - from_edge if mirrored else from_edge

    def _draw_titles(self) -> None:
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

    def _draw_round_titles(self, mirrored: bool) -> None:
        """Draw each round's title above its column.

        If the column overlaps the previous one or lies under the final, the title moves down to the round's first box.
        """
        nodes, previous_end = all_nodes(self.panel.right if mirrored else self.panel.left), 0.0
        for column in self.columns:
            start, end, y = self.starts[column], self.starts[column] + self.box_width, TITLE_HEIGHT
            title, length = self.panel.rounds[column]
            in_column = [node for node in nodes if node.column == column]
            under_final = self.panel.middle and column == self.columns[-1] != self.columns[0]
            if in_column and (start < previous_end or under_final):
                first = min(in_column, key=lambda node: self.levels[node.key])
                start = max(start, previous_end + _GAP / 2 + 3.5) if start < previous_end else start
                y = self.levels[first.key] - self.scale.row - (12 if length else 5) - (16 if caption(first) else 9)
            left, right = sorted((self._x(start, mirrored), self._x(end, mirrored)))
            align: Align = "right" if mirrored else "left"
            x = right if mirrored else left
            self.drawing.label(x, y + 5, title, 8, right - left, bold=True, align=align)
            self.drawing.rule(left, right, y + 11, 0.7, INK)
            self.drawing.label(x, y + 16.5, length, 6.5, right - left, align=align, color=GRAY)
            previous_end = end

    def _draw_branch(self, node: Node, mirrored: bool, outer_section: str) -> None:
        """Draw a series, all the series that feed it, and the connectors between them."""
        start, level = self.starts[node.column], self.levels[node.key]
        left = self.width - start - self.box_width if mirrored else start
        section = node.section if node.section != outer_section and not self.panel.right else ""
        self._draw_series(node, left, level, self.box_width, "right" if mirrored else "left", section)
        for feeder in filter(None, node.feeders):
            self._draw_branch(feeder, mirrored, node.section)
            end, from_level = self.starts[feeder.column] + self.box_width, self.levels[feeder.key]
            if start > end:
                bend = start - min(start - end, 2 * _GAP + 10) / 2
                path = [(end, from_level), (bend, from_level), (bend, level), (start, level)]
            else:
                bend = end + _GAP / 2
                edge = level + (self.scale.row if from_level > level else -self.scale.row)
                path = [(end, from_level), (bend, from_level), (bend, edge)]
            self._draw_connector(*((self._x(x, mirrored), y) for x, y in path))
        for earlier in self.nodes:
            if earlier.key == node.second_chance_of and earlier.column < node.column:
                self._draw_loser_connector(earlier, node, mirrored)

    def _draw_loser_connector(self, earlier: Node, node: Node, mirrored: bool) -> None:
        """Draw the loser's path. It is dashed and enters the top of the box, so that it differs from a winner's."""
        end, level = self.starts[earlier.column] + self.box_width, self.levels[earlier.key]
        top, start = self.levels[node.key] - self.scale.row, self.starts[node.column]
        path = [(end, level), (start + 0.85 * self.box_width, level), (start + 0.85 * self.box_width, top)]
        if level > top - 1.2 * self.scale.size - 2:  # no room to pass above its caption
            bend = start - min(start - end, 2 * _GAP + 10) / 2
            path = [(end, level), (bend, level), (bend, top + self.scale.row / 2), (start, top + self.scale.row / 2)]
        for dash in split_into_dashes([(self._x(x, mirrored), y) for x, y in path], 2.4, 1.6):
            self.drawing.stroke(*dash, weight=0.7, color=ACCENT)
        align: Align = "right" if mirrored else "left"
        self.drawing.label(
            self._x(end + 2, mirrored), level - 4.5, "loser", 6.5, start - end - 3, align=align, color=ACCENT
        )

    def _draw_series(self, node: Node, left: float, level: float, width: float, align: Align, prefix: str = "") -> None:
        top = level - self.scale.row
        self.drawing.inset(left, top, series_box(node, width, self.scale, self.teams))
        text = " · ".join(filter(None, [prefix, caption(node)]))
        size = max(5.5, 0.65 * self.scale.size)
        x = left + width if align == "right" else left
        self.drawing.label(x, top - 0.6 * size, text, size, width, align=align, color=GRAY)

    def _draw_connector(self, *points: tuple[float, float]) -> None:
        self.drawing.stroke(*points, weight=0.7, color=INK)

    def _draw_final(self, final: Node) -> None:
        """Draw the last series between the two wings, above the connector that joins them."""
        center, row = self.width / 2, self.scale.row
        wings = (self.panel.left[0], self.panel.right[0])
        levels = [self.levels[wing.key] for wing in wings]
        beside = self.starts[self.columns[-2]] + self.box_width if len(self.columns) > 1 else 0
        width = min(1.2 * self.box_width, 2 * (center - beside - _GAP - 1))
        level = min(levels) - 2 * row - 16 - HEADER_HEIGHT * (len(self.columns) > 1)
        for wing, from_level, mirrored in zip(wings, levels, (False, True), strict=True):
            end = self._x(self.starts[wing.column] + self.box_width, mirrored)
            self._draw_connector((end, from_level), (center, from_level), (center, level + row))
        self._draw_titled_series(final, center, level, width, " · ".join(filter(None, self.panel.rounds[final.column])))
        if self.panel.decides_title:
            champion_box = plaque(final, width, self.scale, self.teams)
            self.drawing.inset(center - width / 2, level - row - 24 - champion_box.height, champion_box)
        if self.panel.third_place:
            self._draw_titled_series(self.panel.third_place, center, max(levels) + 2 * row + 34, width, "Third place")

    def _draw_titled_series(self, node: Node, center: float, level: float, width: float, title: str) -> None:
        self._draw_series(node, center - width / 2, level, width, "left")
        above = level - self.scale.row - (14 if caption(node) else 7)
        self.drawing.label(center, above, title, 8, width, bold=True, align="center")

    def _draw_champion(self, final: Node) -> None:
        """Draw the champion's plaque above the final, or below it if there is no room. Then draw the third place."""
        left, level, row = self.starts[final.column], self.levels[final.key], self.scale.row
        champion_box = plaque(final, self.box_width, self.scale, self.teams)
        top, bottom = level - row - 14 - champion_box.height, level + row
        if top < self.top - 4:
            top, bottom = bottom + 14, bottom + 14 + champion_box.height
        self.drawing.inset(left, top, champion_box)
        stem = left + 0.8 * self.box_width if caption(final) else left + self.box_width / 2
        ends = (top + champion_box.height, level - row) if top < level else (level + row, top)
        self.drawing.stroke((stem, ends[0]), (stem, ends[1]), weight=1.2, color=INK)
        if self.panel.third_place:
            lowest = max(bottom + row + 22, self.top + 0.85 * self.body - row)
            center = left + self.box_width / 2
            self._draw_titled_series(self.panel.third_place, center, lowest, self.box_width, "Third place")
