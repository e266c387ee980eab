"""Draw the boxes of a bracket: one series, and the champion's plaque."""

from typing import NamedTuple

from league.reports.graphics.drawing import ACCENT, FOLLOWED, GRAY, INK, TINT, WHITE, Drawing
from league.reports.graphics.metrics import ems
from league.reports.views.document import Node, Side


class Scale(NamedTuple):
    """Holds the sizes that all the series of a panel share."""

    row: float  # the height of one team's row, which is half a box
    size: float  # the font size
    seed_ems: float
    figure_ems: float


def scale_for(nodes: list[Node], pitch: float, width: float) -> Scale:
    """Return sizes at which all these series fit the row pitch and the box width."""
    sides = [side for node in nodes for side in node.sides]
    row = min(18.0, max(0.27 * pitch, min(13.0, (pitch - 7) / 2)))
    seed_ems = max(0.8, *(0.8 * ems(side.seed) for side in sides))
    # An unplayed series leaves room to write in a score.
    figure_ems = max(0.8, *(ems(side.figure or "000", True) for side in sides))
    return Scale(row, round(min(10.5, 0.74 * row, width / 13.5), 1), seed_ems, figure_ems)


def series_box(node: Node, width: float, scale: Scale) -> Drawing:
    """Draw one series, with each team's seed, name and wins or points."""
    row, size = scale.row, scale.size
    box = Drawing(width, 2 * row)
    name_from, name_to = (scale.seed_ems + 0.75) * size, width - (scale.figure_ems + 0.6) * size
    figure_to = width - (0.3 if scale.figure_ems > 1 else 0.45) * size
    is_decided = any(side.won for side in node.sides)
    for index, side in enumerate(node.sides):
        middle = (index + 0.5) * row
        if side.won or side.followed:
            box.box(0, index * row, width, row, fill=FOLLOWED if side.followed else TINT)
        if side.followed:
            box.box(0, index * row, 1.8, row, fill=ACCENT)
        box.label(name_from - 0.4 * size, middle, side.seed, 0.8 * size, name_from, align="right", color=GRAY)
        room = name_to - name_from - 0.25 * size
        if side.team is not None:
            box.label(name_from, middle, side.name, size, room, bold=side.won, height=row - 1)
        else:
            _draw_origin(box, side, name_from, index * row, room)
        color = ACCENT if side.won else GRAY if is_decided else INK
        box.label(figure_to, middle, side.figure, size, width, bold=side.won, align="right", color=color)
    box.box(0, 0, width, 2 * row, outline=GRAY)
    box.rule(0, width, row)
    box.stroke((name_to, 0), (name_to, 2 * row))
    return box


def _draw_origin(box: Drawing, side: Side, x: float, top: float, room: float) -> None:
    """Say where an unknown team will come from, in small type in a corner so that its name can be written in."""
    box.label(x + room, top + 3.8, side.name, 5.5, room, align="right", color=GRAY)


def caption(node: Node) -> str:
    """Return a series' label and, until the series is decided, its game numbers."""
    first, last = node.games[0], node.games[-1]
    games = f"Game {first}" if first == last else f"Games {first}–{last}"
    return " · ".join(filter(None, [node.label, "" if any(side.won for side in node.sides) else games]))


def plaque(final: Node, width: float, scale: Scale) -> Drawing:
    """Draw a box with the champion's name, or with room to write it."""
    band = max(10.0, 0.8 * scale.row)
    field = max(22.0, 1.9 * scale.row)
    drawing = Drawing(width, band + field)
    drawing.box(0, 0, width, band + field, fill=WHITE, outline=ACCENT, weight=1.2)
    drawing.box(0, 0, width, band, fill=ACCENT)
    drawing.label(width / 2, band / 2, "CHAMPION", 0.62 * band, width, bold=True, align="center", color=WHITE)
    name = next((side.name for side in final.sides if side.won), "")
    size = 1.5 * scale.size
    drawing.label(width / 2, band + field / 2, name, size, width - 10, bold=True, align="center", height=field - 4)
    return drawing
