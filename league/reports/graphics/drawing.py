"""Build vector drawings from boxes, strokes and real text. The templates' `drawing` macro renders them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import dist
from typing import Literal, NamedTuple

from league.reports.graphics.metrics import fit_text

# Defined in templates/shared/theme.css.
INK, GRAY, HAIRLINE, GRID = "var(--ink)", "var(--grey)", "var(--hairline)", "var(--grid)"
ACCENT, DARK_ACCENT, TINT, WHITE = "var(--accent)", "var(--accent-dark)", "var(--tint)", "var(--paper)"
FOLLOWED = "var(--followed)"

Align = Literal["left", "center", "right"]
Point = tuple[float, float]
_MIDLINE = 0.33  # ems from the baseline up to the middle of a capital


def by_scheme(light: str, dark: str) -> str:
    """Return a color that follows the reader's color scheme. Paper takes the light one."""
    return f"light-dark({light},{dark})"


def light_color(color: str) -> str:
    """Return the light one of a color from `by_scheme`, and any other color as it is."""
    return color.removeprefix("light-dark(").partition(",")[0] if color.startswith("light-dark(") else color


class Text(NamedTuple):
    x: float
    y: float  # the baseline
    text: str
    size: float
    bold: bool = False
    align: Align = "left"
    color: str = INK


class Stroke(NamedTuple):
    points: tuple[Point, ...]
    weight: float
    color: str


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str
    outline: str
    weight: float


@dataclass(eq=False)
class Drawing:
    """Holds shapes, measured from the top left corner. Insets are drawn first, then boxes, strokes and texts."""

    width: float
    height: float
    insets: list[tuple[float, float, "Drawing"]] = field(default_factory=list)
    boxes: list[Box] = field(default_factory=list)
    strokes: list[Stroke] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)

    def inset(self, x: float, y: float, drawing: "Drawing") -> None:
        """Place another drawing inside this one."""
        self.insets.append((x, y, drawing))

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        fill: str = "none",
        outline: str = "none",
        weight: float = 0.5,
    ) -> None:
        self.boxes.append(Box(x, y, width, height, fill, outline, weight))

    def stroke(self, *points: Point, weight: float = 0.4, color: str = HAIRLINE) -> None:
        self.strokes.append(Stroke(points, weight, color))

    def rule(self, left: float, right: float, y: float, weight: float = 0.4, color: str = HAIRLINE) -> None:
        """Add a horizontal stroke."""
        self.stroke((left, y), (right, y), weight=weight, color=color)

    def text(
        self, x: float, y: float, text: str, size: float, bold: bool = False, align: Align = "left", color: str = INK
    ) -> None:
        """Add text that is known to fit, on the baseline `y`."""
        if text:
            self.texts.append(Text(x, y, text, size, bold, align, color))

    def label(
        self,
        x: float,
        middle: float,
        text: str,
        size: float,
        width: float,
        *,
        bold: bool = False,
        align: Align = "left",
        color: str = INK,
        height: float = 0,
    ) -> None:
        """Add text, centered vertically on `middle` and made to fit `width`. It may wrap if a `height` is given."""
        lines, size = fit_text(text, width, size, bold, height=height)
        leading = min(1.15 * size, height / len(lines))
        for index, line in enumerate(lines):
            baseline = middle + (index - (len(lines) - 1) / 2) * leading + _MIDLINE * size
            self.text(x, baseline, line, size, bold, align, color)

    def paths(self) -> dict[tuple[float, str], str]:
        """Return the strokes as SVG path data, grouped by weight and color."""
        paths: dict[tuple[float, str], str] = {}
        for points, weight, color in self.strokes:
            data = "M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in points)
            paths[weight, color] = paths.get((weight, color), "") + data
        return paths


def split_into_dashes(path: Sequence[Point], ink: float, gap: float) -> Iterator[list[Point]]:
    """Split a path into dashes of length `ink`, with `gap` between them."""
    dash, remaining, in_dash = [path[0]], ink, True
    for start, end in pairwise(path):
        while (length := dist(start, end)) > remaining:
            start = (
                start[0] + (end[0] - start[0]) * remaining / length,
                start[1] + (end[1] - start[1]) * remaining / length,
            )
            if in_dash:
                yield [*dash, start]
            dash, remaining, in_dash = [start], gap if in_dash else ink, not in_dash
        dash.append(end)
        remaining -= length
    if in_dash:
        yield dash
