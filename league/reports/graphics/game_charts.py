"""Draw one game's charts: the lead after every score, and the chance of winning after every roll."""

from collections.abc import Sequence
from itertools import groupby

from engine.odds.drama import moments, turning_point
from engine.rules.game import replay_so_far
from engine.rules.matchup import Setup
from engine.rules.periods import short_period_labels
from league.reports.graphics.drawing import ACCENT, GRAY, GRID, HAIRLINE, INK, TINT, WHITE, Drawing
from league.reports.graphics.metrics import ems

_LEFT, _TOP, _BOTTOM, _SIZE = 18.0, 2.0, 10.0, 6.5


def lead_drawing(setup: Setup, rolls: Sequence[int], width: float, height: float) -> Drawing:
    """Draw a bar for the lead after each score: upward for the visitor, and downward for the home team."""
    drawing, room = Drawing(width, height), height - _TOP - _BOTTOM
    scores = [event for event in replay_so_far(setup, rolls)[1] if event.visitor_gain or event.home_gain]
    if not scores:  # a first roll of 36 only calls for a Rare Play
        return drawing
    above, below = max(0, *(-event.margin for event in scores)), max(0, *(event.margin for event in scores))
    unit = room / max(above + below, 10)
    level = _TOP + (room - (above + below) * unit) / 2 + above * unit
    step = (width - _LEFT) / len(scores)
    for index, event in enumerate(scores):
        top, fill = level + min(0, event.margin) * unit, ACCENT if event.margin > 0 else HAIRLINE
        drawing.box(_LEFT + (index + 0.12) * step, top, 0.76 * step, abs(event.margin) * unit, fill=fill)
    _draw_periods(drawing, [event.period_index for event in scores])
    drawing.rule(_LEFT, width, level, 0.7, INK)
    for lead, y, color in ((above, level - above * unit + 5, GRAY), (below, level + below * unit, ACCENT)):
        if lead * unit >= 5:
            drawing.text(_LEFT - 3, y, f"+{lead}", _SIZE, bold=True, align="right", color=color)
    return drawing


def chance_drawing(setup: Setup, rolls: Sequence[int], width: float, height: float) -> Drawing:
    """Draw the chance of winning, from a certain visitor win at the top to a certain home win at the bottom.

    A finished game also has its turning point marked.
    """
    background, course = Drawing(width, height), moments(setup, rolls)
    room, step = height - _TOP - _BOTTOM, (width - _LEFT) / len(course)
    background.box(_LEFT, _TOP + room / 2, width - _LEFT, room / 2, fill=TINT)
    for share, label in ((0, "100"), (0.5, "50"), (1, "100")):
        background.rule(_LEFT, width, _TOP + share * room, 0.4, GRAY if share == 0.5 else GRID)
        background.text(_LEFT - 3, _TOP + share * (room - 4.5) + 4.5, label, _SIZE, align="right", color=GRAY)
    _draw_periods(background, [moment.turn.events[0].period_index for moment in course])
    chances = [course[0].before, *(moment.after for moment in course)]
    points = [(_LEFT + index * step, _TOP + chance * room) for index, chance in enumerate(chances)]
    background.stroke(*points, weight=1.3, color=ACCENT)
    drawing = Drawing(width, height, insets=[(0, 0, background)])
    if course[-1].turn.after.finished:
        x, y = points[turning_point(course).position]
        drawing.box(min(x, width - 2) - 2, y - 2, 4, 4, fill=WHITE, outline=INK, weight=0.9)
    return drawing


def _draw_periods(drawing: Drawing, periods: Sequence[int]) -> None:
    """Divide the chart into labeled periods, given the period of each step from left to right."""
    labels, step, start = short_period_labels(periods[-1] + 1), (drawing.width - _LEFT) / len(periods), _LEFT
    for period, group in groupby(periods):
        length = step * len(list(group))
        drawing.stroke((start, _TOP), (start, drawing.height))
        if ems(labels[period], True) * _SIZE + 2 <= length:
            drawing.text(start + 1.5, drawing.height - 1.5, labels[period], _SIZE, bold=True, color=GRAY)
        start += length
