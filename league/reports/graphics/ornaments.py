"""Draw the yearbook's ornaments: half a court, a ball and a pair of dice."""

from math import cos, radians, sin

from league.reports.graphics.badges import draw_badge
from league.reports.graphics.drawing import ACCENT, DARK_ACCENT, INK, WHITE, Drawing, Point
from league.reports.graphics.team_looks import Team, look_of

_BORDER, _TRIM = 7.0, 4.0  # the widths of the two bands around the court
_PIPS = {3: ((-1, 1), (0, 0), (1, -1)), 6: tuple((x, y) for x in (-1, 1) for y in (-1, 0, 1))}


def half_court(width: float, height: float, team: Team | None = None) -> Drawing:
    """Draw half a court, painted in a team's colors and with its badge, or else in the theme's and with two dice.

    Only the key and a narrow border are filled, which spares a printer's ink.
    """
    fill, ink, trim, line = ACCENT, WHITE, DARK_ACCENT, ACCENT
    if team:
        look = look_of(team)
        fill, ink, trim, line = look.fill, look.ink, look.trim, look.line
    drawing, inset = Drawing(width, height), _BORDER + _TRIM
    for edge, weight, color in ((_BORDER / 2, _BORDER, fill), (_BORDER + _TRIM / 2, _TRIM, trim)):
        drawing.box(edge, edge, width - 2 * edge, height - 2 * edge, outline=color, weight=weight)
    court = Drawing(width - 2 * inset, height - 2 * inset)
    radius = _markings(court, fill, ink, line)
    middle = court.width / 2
    if team:
        side = 0.7 * radius
        draw_badge(court, middle - side / 2, court.height - 0.12 * radius - side, side, team)
    else:
        for across, face in ((-0.27, 6), (0.27, 3)):
            _die(court, middle + across * radius, court.height - 0.38 * radius, 0.42 * radius, face, line)
    drawing.inset(inset, inset, court)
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


def _markings(court: Drawing, fill: str, ink: str, line: str) -> float:
    """Draw the markings, in `ink` on the key's `fill` and in `line` elsewhere. Return the center circle's radius.

    They are measured in feet of a real court, but the depth is whatever fits.
    """
    foot, middle = court.width / 50, court.width / 2

    def paint(color: str, *points: Point) -> None:
        court.stroke(*points, weight=2, color=color)

    rim, free_throws = 5.25 * foot, 19 * foot
    three_point_line = _arc(middle, rim, 23.75 * foot, 22, 158)
    court.box(middle - 8 * foot, 0, 16 * foot, free_throws, fill, line, 2)
    paint(line, (three_point_line[0][0], 0), *three_point_line, (three_point_line[-1][0], 0))
    paint(line, *_arc(middle, free_throws, 6 * foot, 0, 180))
    for start in range(186, 360, 30):
        paint(ink, *_arc(middle, free_throws, 6 * foot, start, start + 18))
    paint(ink, *_arc(middle, rim, 4 * foot, 0, 180))
    paint(ink, *_arc(middle, rim, 0.9 * foot))
    paint(ink, (middle - 3 * foot, 4 * foot), (middle + 3 * foot, 4 * foot))
    for side, feet in ((side, feet) for side in (-1, 1) for feet in (7, 8, 11, 14)):
        paint(line, (middle + side * 8 * foot, feet * foot), (middle + side * 8.8 * foot, feet * foot))
    radius = min(9 * foot, court.height - rim - 25 * foot)
    paint(line, *_arc(middle, court.height, radius, 180, 360))
    return radius


def _die(page: Drawing, x: float, y: float, side: float, face: int, color: str) -> None:
    reach = 0.32 * side
    corners = zip(((1, 1), (-1, 1), (-1, -1), (1, -1)), range(0, 360, 90), strict=True)
    edge = [one for (i, j), at in corners for one in _arc(x + i * reach, y + j * reach, 0.18 * side, at, at + 90)[::9]]
    page.stroke(*edge, *edge[:2], weight=1.3, color=color)
    for i, j in _PIPS[face]:
        pip = _arc(x + i * 0.23 * side, y + j * 0.25 * side, 0.04 * side, 0, 400)[::4]
        page.stroke(*pip, weight=0.085 * side, color=color)
