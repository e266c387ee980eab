"""Divide a bracket into panels, and the panels into pages. Nothing is drawn here."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, groupby
from typing import NamedTuple

from league.reports.views.document import Node, Tree, all_nodes
from league.text import join_all

MOST_ROWS, MOST_COLUMNS = 16, 6  # more would be unreadable on a landscape page
TITLE_HEIGHT, HEADER_HEIGHT, PANEL_GAP = 16.0, 23.0, 8.0
_REGIONS = (
    *("East", "West", "South", "Midwest", "Northeast", "Northwest", "Southeast", "Southwest"),
    *("Atlantic", "Pacific", "Central", "Mountain", "Lakes", "Plains", "Gulf", "Valley"),
)
_LEAST_PITCH = 25.0  # the distance from one series to the next below it


class Panel(NamedTuple):
    """Holds the series that are drawn together under one row of round titles."""

    title: str
    rounds: dict[int, tuple[str, str]]  # each column's title and length
    left: list[Node]  # the trees that start at the left edge
    right: list[Node]  # the trees that start at the right edge, in a mirrored panel
    middle: Node | None = None  # the series in which the two sides meet
    decides_title: bool = False  # whether it shows the champion
    third_place: Node | None = None

    @property
    def rows(self) -> float:
        """Return the panel's height, counted in series, including room for the champion."""
        least_with_champion, least_without = (5, 4) if self.middle else (4, 1)
        least = least_with_champion if self.decides_title else least_without
        rows = max(least + bool(self.third_place and not self.middle), rows_of(self.left), rows_of(self.right))
        is_play_in = self.right and not self.middle and rows <= 2  # its rows can be closer together
        return 0.8 * rows if is_play_in else rows


def rows_of(roots: Sequence[Node]) -> int:
    """Return how many rows of series these trees need."""
    if is_grid(roots):
        return max(Counter(root.column for root in roots).values(), default=0)
    return sum(not any(node.feeders) for node in all_nodes(roots))


def is_grid(roots: Sequence[Node]) -> bool:
    """Tell whether none of these series feeds another, so that each column can be filled from the top."""
    return not any(feeder for root in roots for feeder in root.feeders)


def plan_pages(trees: Sequence[Tree], height: float) -> list[list[Panel]]:
    """Return the panels of each page. If the bracket has regions, its final rounds start a new page."""
    return [page for panels in _panels(trees) for page in _pack_pages(panels, height)]


def _pack_pages(panels: Sequence[Panel], height: float) -> list[list[Panel]]:
    pages: list[list[Panel]] = []
    for panel in panels:
        together = [*pages[-1], panel] if pages else []
        if together and pitch_of(together, height) >= _LEAST_PITCH and sum(one.rows for one in together) <= MOST_ROWS:
            pages[-1] = together
        else:
            pages.append([panel])
    return pages


def pitch_of(panels: Sequence[Panel], height: float) -> float:
    """Return the height of a row when these panels fill a page."""
    headings = len(panels) * (TITLE_HEIGHT + HEADER_HEIGHT + PANEL_GAP) - PANEL_GAP
    return (height - headings) / sum(panel.rows for panel in panels)


def _panels(trees: Sequence[Tree]) -> tuple[list[Panel], list[Panel]]:
    """Return two lists of panels: those up to the last region, and those of the final rounds."""
    third_place = next((tree.roots[0] for tree in trees if tree.stage == "third-place"), None)
    trees = _with_final_joined([tree for tree in trees if tree.stage != "third-place"])
    regions = (f"{name} {lap}" if lap > 1 else name for lap in count(1) for name in _REGIONS)
    early: list[Panel] = []
    late: list[Panel] = []
    # A play-in is played first, but it is drawn last because the playoffs matter more.
    for tree in sorted(trees, key=lambda tree: tree.stage in ("play-in", "pool")):
        tree = _in_two_columns(tree) if tree.stage == "pool" else tree
        roots = tree.roots
        while not (last := _panel(tree, tree.title, roots)) or _is_crowded(last):
            panels, roots = _split_regions(tree, roots, regions)
            early += panels
        title = tree.title if roots is tree.roots else f"{tree.title}: final rounds"
        last = last._replace(
            title=title, decides_title=tree.decides_title, third_place=third_place if tree.decides_title else None
        )
        (late if late or roots is not tree.roots else early).append(last)
    return early, late


def _in_two_columns(pool: Tree) -> Tree:
    """Spread each section's round-robin games over two columns, instead of one tall column."""
    roots = []
    for _, group in groupby(pool.roots, lambda root: root.section):
        games = list(group)
        roots += [game._replace(column=2 * index // len(games)) for index, game in enumerate(games)]
    return pool._replace(rounds=["First games", "Later games"], lengths=["", ""], roots=roots)


def _with_final_joined(trees: list[Tree]) -> list[Tree]:
    """Attach a double elimination's final to the end of the winners' bracket, if there is room."""
    winners, final = trees[0], trees[-1]
    if (winners.stage, final.stage) != ("winners", "final") or len(winners.rounds + final.rounds) > MOST_COLUMNS:
        return trees
    root = winners.roots[0]
    for node in all_nodes(final.roots):
        root = node._replace(column=root.column + 1, feeders=(root, None))
    rounds, lengths = winners.rounds + final.rounds, winners.lengths + final.lengths
    return [Tree("Winners' bracket and final", winners.stage, rounds, lengths, [root], True), *trees[1:-1]]


def _panel(tree: Tree, title: str, roots: list[Node]) -> Panel | None:
    """Return one panel for these series, or None if they have too many columns.

    Two conferences face each other across the panel, and so do the halves of a tall tree.
    """
    columns = sorted({node.column for node in all_nodes(roots)})
    rounds = {column: (_round_title(tree.rounds[column]), tree.lengths[column]) for column in columns}
    if len(columns) > MOST_COLUMNS:
        return None
    sections = list(dict.fromkeys(root.section for root in roots))
    if len(sections) == 2 and all(sections) and len(columns) <= 2:
        left, right = ([root for root in roots if root.section == section] for section in sections)
        return Panel(title, rounds, left, right)
    one, other = roots[0].feeders
    if len(roots) == 1 and one and other:
        are_rivals = one.section and other.section and one.section != other.section
        if are_rivals or (rows_of(roots) > MOST_ROWS and one.column == other.column):
            return Panel(title, rounds, [one], [other], roots[0])
    return Panel(title, rounds, roots, [])


def _round_title(title: str) -> str:
    """Shorten "Winners' round 3" to "Round 3" to fit a narrow column. The panel's title says the rest."""
    return re.sub(r"^\w+' round", "Round", title)


def _is_crowded(panel: Panel) -> bool:
    return panel.rows > MOST_ROWS


def _split_regions(tree: Tree, roots: list[Node], names: Iterator[str]) -> tuple[list[Panel], list[Node]]:
    """Split the early rounds into the largest regions that fit. Return their panels and the rest of the tree."""
    nodes = all_nodes(roots)
    first, last = min(node.column for node in nodes), max(node.column for node in nodes)
    for cut in range(min(first + MOST_COLUMNS - 1, last - 2), first - 1, -1):
        region_finals = [
            one for node in nodes if node.column > cut for one in node.feeders if one and one.column <= cut
        ]
        if all(
            (panel := _panel(tree, "", [region_final])) and not _is_crowded(panel) for region_final in region_finals
        ):
            break
    order = {node.key: place for place, node in enumerate(nodes)}
    region_finals.sort(key=lambda region_final: order[region_final.key])
    name_of = {region_final.key: next(names) for region_final in region_finals}
    tallest = max(rows_of([region_final]) for region_final in region_finals)
    regions_per_panel = MOST_ROWS // tallest if tallest <= MOST_ROWS // 4 else 1
    panels = []
    for start in range(0, len(region_finals), regions_per_panel):
        group = region_finals[start : start + regions_per_panel]
        title = f"{tree.title}: {join_all([name_of[one.key] for one in group])} region{'s' * (len(group) > 1)}"
        named = [one._replace(label=f"{one.label} {name_of[one.key]} final".lstrip()) for one in group]
        panel = _panel(tree, title, named)
        assert panel
        panels.append(panel)
    return panels, [_without_regions(root, name_of) for root in roots]


def _without_regions(node: Node, regions: dict[str, str]) -> Node:
    """Return the tree without its regions. A name such as "East winner" replaces the connector from each."""
    sides, feeders = list(node.sides), list(node.feeders)
    for index, feeder in enumerate(node.feeders):
        if feeder and feeder.key in regions:
            name = sides[index].name or f"{regions[feeder.key]} winner"
            sides[index], feeders[index] = sides[index]._replace(name=name), None
        elif feeder:
            feeders[index] = _without_regions(feeder, regions)
    return node._replace(sides=(sides[0], sides[1]), feeders=(feeders[0], feeders[1]))
