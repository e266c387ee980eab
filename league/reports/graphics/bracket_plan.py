"""Dividing a bracket into panels, and panels into pages. Nothing is drawn here."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, groupby
from typing import NamedTuple

from league.reports.views.document import Node, Tree, all_nodes
from league.text import listed

MOST_ROWS, MOST_COLUMNS = 16, 6  # that stay readable on a landscape sheet
TITLE_HEIGHT, HEADER_HEIGHT, PANEL_GAP = 16.0, 23.0, 8.0
_REGIONS = (
    *("East", "West", "South", "Midwest", "Northeast", "Northwest", "Southeast", "Southwest"),
    *("Atlantic", "Pacific", "Central", "Mountain", "Lakes", "Plains", "Gulf", "Valley"),
)
_LEAST_PITCH = 25.0  # from one series to the next below it


class Panel(NamedTuple):
    """Series that are drawn together under one row of round titles."""

    title: str
    rounds: dict[int, tuple[str, str]]  # each column's title and length
    left: list[Node]  # roots that grow from the left edge
    right: list[Node]  # and from the right edge, in a mirrored panel
    middle: Node | None = None  # where those two meet
    crowns: bool = False
    third_place: Node | None = None

    @property
    def rows(self) -> float:
        """Its height in series, with room for the champion."""
        least = (5 if self.middle else 4) if self.crowns else 4 if self.middle else 1
        rows = max(least + bool(self.third_place and not self.middle), rows_of(self.left), rows_of(self.right))
        is_prelude = self.right and not self.middle and rows <= 2  # a play-in, which can be set closer
        return 0.8 * rows if is_prelude else rows


def rows_of(roots: Sequence[Node]) -> int:
    if is_grid(roots):
        return max(Counter(root.column for root in roots).values(), default=0)
    return sum(not any(node.feeders) for node in all_nodes(roots))


def is_grid(roots: Sequence[Node]) -> bool:
    """No lines join these series, so each column can be filled from its top."""
    return not any(feeder for root in roots for feeder in root.feeders)


def plan_pages(trees: Sequence[Tree], height: float) -> list[list[Panel]]:
    """The final rounds of a bracket in regions start a page of their own."""
    return [page for panels in _panels(trees) for page in _packed(panels, height)]


def _packed(panels: Sequence[Panel], height: float) -> list[list[Panel]]:
    pages: list[list[Panel]] = []
    for panel in panels:
        together = [*pages[-1], panel] if pages else []
        if together and pitch_of(together, height) >= _LEAST_PITCH and sum(one.rows for one in together) <= MOST_ROWS:
            pages[-1] = together
        else:
            pages.append([panel])
    return pages


def pitch_of(panels: Sequence[Panel], height: float) -> float:
    """The height of a row when these panels fill a page."""
    headings = len(panels) * (TITLE_HEIGHT + HEADER_HEIGHT + PANEL_GAP) - PANEL_GAP
    return (height - headings) / sum(panel.rows for panel in panels)


def _panels(trees: Sequence[Tree]) -> tuple[list[Panel], list[Panel]]:
    """Those up to the last region, and those of the final rounds."""
    third_place = next((tree.roots[0] for tree in trees if tree.stage == "third-place"), None)
    trees = _with_final_joined([tree for tree in trees if tree.stage != "third-place"])
    regions = (f"{name} {lap}" if lap > 1 else name for lap in count(1) for name in _REGIONS)
    early: list[Panel] = []
    late: list[Panel] = []
    # A play-in comes first in time, but the playoffs are what the page is for.
    for tree in sorted(trees, key=lambda tree: tree.stage in ("play-in", "pool")):
        tree = _in_two_columns(tree) if tree.stage == "pool" else tree
        roots = tree.roots
        while not (last := _panel(tree, tree.title, roots)) or _is_crowded(last):
            panels, roots = _regions(tree, roots, regions)
            early += panels
        title = tree.title if roots is tree.roots else f"{tree.title}: final rounds"
        last = last._replace(title=title, crowns=tree.crowns, third_place=third_place if tree.crowns else None)
        (late if late or roots is not tree.roots else early).append(last)
    return early, late


def _in_two_columns(pool: Tree) -> Tree:
    """A round robin's games, which would make one tall column, side by side in each section."""
    roots = []
    for _, group in groupby(pool.roots, lambda root: root.section):
        games = list(group)
        roots += [game._replace(column=2 * index // len(games)) for index, game in enumerate(games)]
    return pool._replace(rounds=["First games", "Later games"], lengths=["", ""], roots=roots)


def _with_final_joined(trees: list[Tree]) -> list[Tree]:
    """Double elimination's final carries on from the winners' bracket, where there is room."""
    winners, final = trees[0], trees[-1]
    if (winners.stage, final.stage) != ("winners", "final") or len(winners.rounds + final.rounds) > MOST_COLUMNS:
        return trees
    root = winners.roots[0]
    for node in all_nodes(final.roots):
        root = node._replace(column=root.column + 1, feeders=(root, None))
    rounds, lengths = winners.rounds + final.rounds, winners.lengths + final.lengths
    return [Tree("Winners' bracket and final", winners.stage, rounds, lengths, [root], True), *trees[1:-1]]


def _panel(tree: Tree, title: str, roots: list[Node]) -> Panel | None:
    """These series on one panel, if they fit. Two conferences face each other, as do the halves of a tall tree."""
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
    """Under the panel's title "Winners' round 3" can be "Round 3", which fits a narrow column."""
    return re.sub(r"^\w+' round", "Round", title)


def _is_crowded(panel: Panel) -> bool:
    return panel.rows > MOST_ROWS


def _regions(tree: Tree, roots: list[Node], names: Iterator[str]) -> tuple[list[Panel], list[Node]]:
    """Panels for the early rounds, in regions as large as will fit, and what is left of the tree without them."""
    nodes = all_nodes(roots)
    first, last = min(node.column for node in nodes), max(node.column for node in nodes)
    for cut in range(min(first + MOST_COLUMNS - 1, last - 2), first - 1, -1):
        heads = [one for node in nodes if node.column > cut for one in node.feeders if one and one.column <= cut]
        if all((panel := _panel(tree, "", [head])) and not _is_crowded(panel) for head in heads):
            break
    order = {node.key: place for place, node in enumerate(nodes)}
    heads.sort(key=lambda head: order[head.key])
    name_of = {head.key: next(names) for head in heads}
    tallest = max(rows_of([head]) for head in heads)
    together = MOST_ROWS // tallest if tallest <= MOST_ROWS // 4 else 1
    panels = []
    for start in range(0, len(heads), together):
        group = heads[start : start + together]
        title = f"{tree.title}: {listed([name_of[one.key] for one in group])} region{'s' * (len(group) > 1)}"
        named = [one._replace(label=f"{one.label} {name_of[one.key]} final".lstrip()) for one in group]
        panel = _panel(tree, title, named)
        assert panel
        panels.append(panel)
    return panels, [_pruned(root, name_of) for root in roots]


def _pruned(node: Node, regions: dict[str, str]) -> Node:
    """Without its regions, whose winners are named in place of a line from them."""
    sides, feeders = list(node.sides), list(node.feeders)
    for index, feeder in enumerate(node.feeders):
        if feeder and feeder.key in regions:
            name = sides[index].name or f"{regions[feeder.key]} winner"
            sides[index], feeders[index] = sides[index]._replace(name=name), None
        elif feeder:
            feeders[index] = _pruned(feeder, regions)
    return node._replace(sides=(sides[0], sides[1]), feeders=(feeders[0], feeders[1]))
