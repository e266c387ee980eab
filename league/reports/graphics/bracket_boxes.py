"""Draw the boxes of a bracket: one series, and the champion's plaque."""

from collections.abc import Sequence
from typing import NamedTuple

from league.competition.facts import Entrant
from league.reports.graphics.drawing import ACCENT, FOLLOWED, GRAY, INK, TINT, WHITE, Drawing
from league.reports.graphics.metrics import ems
from league.reports.graphics.team_looks import look_of
from league.reports.views.document import Node, Side

_TRIM = 1.6  # the width of a band in a team's second color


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
    seed_ems = max(0.8, *(0.8 * ems(side.seed, True) for side in sides))
    # An unplayed series leaves room to write in a score.
    figure_ems = max(0.8, *(ems(side.figure or "000", True) for side in sides))
    return Scale(row, round(min(10.5, 0.74 * row, width / 13.5), 1), seed_ems, figure_ems)


def series_box(node: Node, width: float, scale: Scale, teams: Sequence[Entrant]) -> Drawing:
    """Draw one series, with each team's seed on its colors, its name, and its wins or points."""
    row, size = scale.row, scale.size
    box = Drawing(width, 2 * row)
    seed_to = (scale.seed_ems + 0.4) * size
    name_from, name_to = seed_to + _TRIM + 0.25 * size, width - (scale.figure_ems + 0.6) * size
    figure_to = width - (0.3 if scale.figure_ems > 1 else 0.45) * size
    is_decided = any(side.won for side in node.sides)
    for index, side in enumerate(node.sides):
        top, middle = index * row, (index + 0.5) * row
        if side.won or side.followed:
            box.box(0, top, width, row, fill=FOLLOWED if side.followed else TINT)
        if side.followed:
            box.box(name_to - 1.8, top, 1.8, row, fill=INK)  # for a printer that loses the tint
        room = name_to - name_from - (2.8 if side.followed else 0.2 * size)
        look = None if side.team is None else look_of(teams[side.team])
        seed_color = look.ink if look else GRAY
        box.label(seed_to / 2, middle, side.seed, 0.8 * size, seed_to, bold=True, align="center", color=seed_color)
        if look:
            box.box(0, top, seed_to, row, fill=look.fill)
            box.box(seed_to, top, _TRIM, row, fill=look.trim)
            box.label(name_from, middle, side.name, size, room, bold=side.won, height=row - 1)
        else:
            _draw_origin(box, side, name_from, top, room)
        color = GRAY if is_decided and not side.won else INK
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


def plaque(final: Node, width: float, scale: Scale, teams: Sequence[Entrant]) -> Drawing:
    """Draw a box with the champion's name and colors, or with room to write the name."""
    champion = next((teams[side.team] for side in final.sides if side.won and side.team is not None), None)
    name, fill, ink, trim, line = "", ACCENT, WHITE, ACCENT, ACCENT
    if champion:
        look = look_of(champion)
        name, fill, ink, trim, line = champion.name, look.fill, look.ink, look.trim, look.line
    band = max(10.0, 0.8 * scale.row)
    field = max(22.0, 1.9 * scale.row)
    drawing = Drawing(width, band + field)
    drawing.box(0, 0, width, band + field, fill=WHITE)
    drawing.box(0, 0, width, band, fill=fill)
    drawing.box(0, band, width, _TRIM, fill=trim)
    drawing.box(0, 0, width, band + field, outline=line, weight=1.2)
    drawing.label(width / 2, band / 2, "CHAMPION", 0.62 * band, width, bold=True, align="center", color=ink)
    size, middle = 1.5 * scale.size, band + (_TRIM + field) / 2
    drawing.label(width / 2, middle, name, size, width - 10, bold=True, align="center", height=field - 5)
    return drawing
