"""The yearbook's ornamental drawings: its cover, the champion's banner, a strip of figures and the certificate."""

from collections.abc import Sequence
from math import cos, radians, sin

from league.reports.graphics.drawing import ACCENT, GREY, HAIRLINE, INK, TINT, WHITE, Drawing, Point
from league.reports.graphics.metrics import wrapped
from league.reports.views.review import Review

GAME = "Highlight Maker Basketball"
_PIPS = {3: ((-1, 1), (0, 0), (1, -1)), 6: tuple((x, y) for x in (-1, 1) for y in (-1, 0, 1))}


def cover(book: Review, width: float, height: float) -> Drawing:
    """Half a court, with the title where the other half would be."""
    page, middle = Drawing(width, height), width / 2
    court = 0.56 * height
    page.box(0, 0, width, court, ACCENT)
    _half_court(page, 22, 22, width - 44, court - 44)
    page.label(middle, court + 34, GAME.upper(), 11, width, bold=True, align="center", color=ACCENT)
    page.label(middle, court + 88, book.name, 64, width, bold=True, align="center", height=78)
    page.label(middle, court + 148, "Yearbook", 30, width, align="center")
    page.label(middle, court + 182, f"{book.format} · {book.as_of}", 12, width, align="center", color=GREY)
    foot = height - 62
    page.rule(0, width, foot, 2.2, INK)
    page.rule(0, width, foot + 3, 0.6, ACCENT)
    label, text = ("CHAMPION", book.champion.entrant.name) if book.champion else ("THE STORY SO FAR", book.status)
    page.label(middle, foot + 21, label, 9, width, bold=True, align="center", color=ACCENT)
    page.label(middle, foot + 44, text, 22, width, bold=True, align="center", height=26)
    return page


def banner(book: Review, width: float) -> Drawing:
    """The head of the champion's page, or of the page that stands in for it."""
    drawing, middle = Drawing(width, 196), width / 2
    drawing.box(0, 4, width, 184, TINT)
    _ball(drawing, middle, 47, 24)
    if book.champion:
        label, name, words = "CHAMPION", book.champion.entrant.name, book.status
    else:
        label, name, words = "THE TITLE IS STILL OPEN", book.status, book.as_of
    drawing.label(middle, 90, label, 11, width, bold=True, align="center", color=ACCENT)
    drawing.label(middle, 123, name, 40, width - 40, bold=True, align="center", height=44)
    drawing.label(middle, 164, words, 12, width - 40, align="center", height=26)
    return drawing


def figure_strip(figures: Sequence[tuple[str, str]], width: float) -> Drawing:
    drawing, step = Drawing(width, 48), width / len(figures)
    for index, (label, figure) in enumerate(figures):
        x = (index + 0.5) * step
        drawing.label(x, 17, figure, 21, step - 8, bold=True, align="center", color=INK if index else ACCENT)
        drawing.label(x, 35, label, 8, step - 8, align="center", color=GREY)
        if index:
            drawing.stroke((index * step, 6), (index * step, 40))
    return drawing


def certificate(book: Review, width: float, height: float) -> Drawing:
    """Until there is a champion it has lines to fill in."""
    page, middle, room = Drawing(width, height), width / 2, width - 120
    page.box(2, 2, width - 4, height - 4, outline=ACCENT, weight=4)
    page.box(10, 10, width - 20, height - 20, outline=INK, weight=0.6)
    for x, y in ((x, y) for x in (10, width - 10) for y in (10, height - 10)):
        page.box(x - 4, y - 4, 8, 8, ACCENT)
    top = (height - 500) / 2
    _ball(page, middle, top + 66, 28)
    page.label(middle, top + 116, GAME.upper(), 10, room, bold=True, align="center", color=ACCENT)
    page.label(middle, top + 150, "Certificate of Championship", 32, room, align="center")
    page.label(middle, top + 200, "This is to certify that", 13, room, align="center", color=GREY)
    if book.champion:
        name = book.champion.entrant.name
        page.label(middle, top + 244, name, 46, room, bold=True, align="center", color=ACCENT, height=52)
    page.rule(middle - 220, middle + 220, top + 276, 0.6, HAIRLINE if book.champion else INK)
    page.label(middle, top + 298, "won, by the roll of the dice, the title of", 13, room, align="center", color=GREY)
    page.label(middle, top + 328, book.name, 24, room, bold=True, align="center")
    about = " · ".join([book.format, *([book.as_of] if book.champion else [])])
    page.label(middle, top + 354, about, 11, room, align="center")
    for index, line in enumerate(wrapped(book.status, room, 10)[:3] if book.champion else ()):
        page.label(middle, top + 372 + 12 * index, line, 10, room, align="center", color=GREY)
    for x, label in ((middle - 180, "Commissioner"), (middle + 180, "Date")):
        page.rule(x - 90, x + 90, top + 448, 0.6, INK)
        page.label(x, top + 459, label, 9, 180, align="center", color=GREY)
    _die(page, middle - 17, top + 442, 26, 6, ACCENT)
    _die(page, middle + 17, top + 442, 26, 3, INK)
    return page


def _arc(x: float, y: float, radius: float, start: float = 0, end: float = 362) -> list[Point]:
    """Clockwise from three o'clock, in degrees. A whole circle overlaps itself a little, to close without a nick."""
    angles = [radians(start + (end - start) * step / 72) for step in range(73)]
    return [(x + radius * cos(angle), y + radius * sin(angle)) for angle in angles]


def _half_court(page: Drawing, left: float, top: float, width: float, depth: float) -> None:
    """Measured in feet of a real court, but as deep as there is room for."""
    foot, middle, bottom = width / 50, left + width / 2, top + depth

    def line(*points: Point) -> None:
        page.stroke(*points, weight=2, color=WHITE)

    rim, free_throws = top + 5.25 * foot, top + 19 * foot
    three = _arc(middle, rim, 23.75 * foot, 22, 158)
    page.box(left, top, width, depth, outline=WHITE, weight=2)
    page.box(middle - 8 * foot, top, 16 * foot, 19 * foot, "#85260b", WHITE, 2)
    line((three[0][0], top), *three, (three[-1][0], top))
    line(*_arc(middle, free_throws, 6 * foot, 0, 180))
    for start in range(186, 360, 30):
        line(*_arc(middle, free_throws, 6 * foot, start, start + 18))
    line(*_arc(middle, rim, 4 * foot, 0, 180))
    line(*_arc(middle, rim, 0.9 * foot))
    line((middle - 3 * foot, top + 4 * foot), (middle + 3 * foot, top + 4 * foot))
    for side, feet in ((side, feet) for side in (-1, 1) for feet in (7, 8, 11, 14)):
        line((middle + side * 8 * foot, top + feet * foot), (middle + side * 8.8 * foot, top + feet * foot))
    radius = min(6 * foot, bottom - rim - 25 * foot)
    line(*_arc(middle, bottom, radius, 180, 360))
    _die(page, middle - 0.27 * radius, bottom - 0.38 * radius, 0.42 * radius, 6, WHITE)
    _die(page, middle + 0.27 * radius, bottom - 0.38 * radius, 0.42 * radius, 3, WHITE)


def _ball(page: Drawing, x: float, y: float, radius: float) -> None:
    seams = [[(x - radius, y), (x + radius, y)], [(x, y - radius), (x, y + radius)], _arc(x, y, radius)]
    seams += [_arc(x - 1.414 * radius, y, radius, -45, 45), _arc(x + 1.414 * radius, y, radius, 135, 225)]
    for seam in seams:
        page.stroke(*seam, weight=1.6, color=ACCENT)


def _die(page: Drawing, x: float, y: float, side: float, face: int, color: str) -> None:
    reach = 0.32 * side
    corners = zip(((1, 1), (-1, 1), (-1, -1), (1, -1)), range(0, 360, 90), strict=True)
    edge = [one for (i, j), at in corners for one in _arc(x + i * reach, y + j * reach, 0.18 * side, at, at + 90)[::9]]
    page.stroke(*edge, *edge[:2], weight=1.3, color=color)
    for i, j in _PIPS[face]:
        pip = _arc(x + i * 0.23 * side, y + j * 0.25 * side, 0.04 * side, 0, 400)[::4]
        page.stroke(*pip, weight=0.085 * side, color=color)
