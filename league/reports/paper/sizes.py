"""Define the paper sizes and their margins. Every length on paper is in points."""

from typing import NamedTuple

from league.errors import OptionError

MARGIN = 36.0  # left, top and right
FOOT = 48.0  # the bottom margin, which holds the running footer
GUTTER = 14.0  # between blocks side by side
_PAPERS = {"letter": (612.0, 792.0), "a4": (595.28, 841.89)}


class PaperSize(NamedTuple):
    width: float
    height: float

    @property
    def inner_width(self) -> float:
        return self.width - 2 * MARGIN

    @property
    def inner_height(self) -> float:
        # Subtract one point, or rounding could push a drawing of this height onto the next page.
        return self.height - MARGIN - FOOT - 1

    @property
    def landscape(self) -> "PaperSize":
        return PaperSize(max(self), min(self))


def paper_size(paper: str) -> PaperSize:
    if paper.lower() not in _PAPERS:
        raise OptionError(f"There is no paper size '{paper}'; choose {' or '.join(_PAPERS)}.", field="paper")
    return PaperSize(*_PAPERS[paper.lower()])
