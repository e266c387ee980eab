"""Choose slightly smaller type where that keeps a report from spilling a few lines onto a second page."""

from collections.abc import Sequence

from league.reports.graphics.metrics import wrap_text
from league.reports.paper.masthead import MASTHEAD_HEIGHT
from league.reports.paper.sizes import PaperSize
from league.reports.paper.standings import Group
from league.reports.views.document import Block, Notes, Table

_SIZES = (9.0, 8.5, 8.0, 7.5, 7.0)


def table_size(blocks: Sequence[Block | Group], paper: PaperSize, above: float = 0) -> float:
    """Return the largest font size at which the blocks fit on one page, or the usual size if they never do.

    `above` is the height of whatever stands between the masthead and the blocks.
    """
    room = paper.inner_height - MASTHEAD_HEIGHT - 18 - above
    fitting = (size for size in _SIZES if sum(_height(block, size, paper.inner_width) for block in blocks) <= room)
    return next(fitting, _SIZES[0])


def _height(block: Block | Group, size: float, width: float) -> float:
    """Estimate a block's height from the sizes in base.css."""
    if isinstance(block, Group):
        return _height(block.standings, size, width) + 1.3 * _height(block.results, size, width)
    if isinstance(block, Table):
        return 21 * bool(block.title) + (len(block.rows) + 1) * (1.63 * size + 0.3) + 5
    if isinstance(block, Notes):
        return 19 * bool(block.title) + sum(9.8 * len(wrap_text(line, width - 8, 8)) + 1.5 for line in block.lines)
    return 0
