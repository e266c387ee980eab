"""Draw the yearbook's ornaments: half a court, a ball and a pair of dice."""

from math import cos, radians, sin

from league.reports.graphics.drawing import ACCENT, DARK_ACCENT, INK, WHITE, Drawing, Point

_PIPS = {3: ((-1, 1), (0, 0), (1, -1)), 6: tuple((x, y) for x in (-1, 1) for y in (-1, 0, 1))}


def half_court(width: float, height: float) -> Drawing:
    drawing = Drawing(width, height)
    drawing.box(0, 0, width, height, ACCENT)
    _markings(drawing, 22, 22, width - 44, height - 44)
    return drawing


def ball(size: float) -> Drawing:
    drawing, radius = Drawing(size, size), size / 2
    seams = [[(0, radius), (size, radius)], [(radius, 0), (radius, size)], _arc(radius, radius, radius)]
    seams += [_arc(-0.414 * radius, radius, radius, -45, 45), _arc(2.414 * radius, radius, radius, 135, 225)]
    for seam in seams:
        drawing.stroke(*seam, weight=1.6, color=ACCENT)
    return drawing


def dice(side: float) -> Drawing:
    drawing = Drawing(2.3 * side, side)
    _die(drawing, 0.5 * side, side / 2, side, 6, ACCENT)
    _die(drawing, 1.8 * side, side / 2, side, 3, INK)
    return drawing


def _arc(x: float, y: float, radius: float, start: float = 0, end: float = 362) -> list[Point]:
    """Return the points of an arc. Angles are in degrees, clockwise from three o'clock.

    A whole circle overlaps itself a little, so that it closes without a gap.
    """
    angles = [radians(start + (end - start) * step / 72) for step in range(73)]
    return [(x + radius * cos(angle), y + radius * sin(angle)) for angle in angles]


def _markings(page: Drawing, left: float, top: float, width: float, depth: float) -> None:
    """Draw the court's markings. They are measured in feet of a real court, but the depth is whatever fits."""
    foot, middle, bottom = width / 50, left + width / 2, top + depth

    def paint(*points: Point) -> None:
        page.stroke(*points, weight=2, color=WHITE)

    rim, free_throws = top + 5.25 * foot, top + 19 * foot
    three_point_line = _arc(middle, rim, 23.75 * foot, 22, 158)
    page.box(left, top, width, depth, outline=WHITE, weight=2)
    page.box(middle - 8 * foot, top, 16 * foot, 19 * foot, DARK_ACCENT, WHITE, 2)
    paint((three_point_line[0][0], top), *three_point_line, (three_point_line[-1][0], top))
    paint(*_arc(middle, free_throws, 6 * foot, 0, 180))
    for start in range(186, 360, 30):
        paint(*_arc(middle, free_throws, 6 * foot, start, start + 18))
    paint(*_arc(middle, rim, 4 * foot, 0, 180))
    paint(*_arc(middle, rim, 0.9 * foot))
    paint((middle - 3 * foot, top + 4 * foot), (middle + 3 * foot, top + 4 * foot))
    for side, feet in ((side, feet) for side in (-1, 1) for feet in (7, 8, 11, 14)):
        paint((middle + side * 8 * foot, top + feet * foot), (middle + side * 8.8 * foot, top + feet * foot))
    radius = min(6 * foot, bottom - rim - 25 * foot)
    paint(*_arc(middle, bottom, radius, 180, 360))
    _die(page, middle - 0.27 * radius, bottom - 0.38 * radius, 0.42 * radius, 6, WHITE)
    _die(page, middle + 0.27 * radius, bottom - 0.38 * radius, 0.42 * radius, 3, WHITE)


def _die(page: Drawing, x: float, y: float, side: float, face: int, color: str) -> None:
    reach = 0.32 * side
    corners = zip(((1, 1), (-1, 1), (-1, -1), (1, -1)), range(0, 360, 90), strict=True)
    edge = [one for (i, j), at in corners for one in _arc(x + i * reach, y + j * reach, 0.18 * side, at, at + 90)[::9]]
    page.stroke(*edge, *edge[:2], weight=1.3, color=color)
    for i, j in _PIPS[face]:
        pip = _arc(x + i * 0.23 * side, y + j * 0.25 * side, 0.04 * side, 0, 400)[::4]
        page.stroke(*pip, weight=0.085 * side, color=color)
