"""Draw one game's charts: the lead after every score, and the chance of winning after every roll."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from engine.odds.drama import moments, turning_point
from engine.rules.game import replay_so_far
from engine.rules.matchup import Setup
from engine.rules.periods import short_period_labels, with_ticks_in_fourth
from league.reports.graphics.charts import team_color
from league.reports.graphics.drawing import GRAY, GRID, INK, TINT, WHITE, Drawing, Point
from league.reports.graphics.metrics import ems
from league.reports.graphics.team_looks import Team, opposing_looks

_LEFT, _TOP, _BOTTOM, _SIZE = 18.0, 2.0, 10.0, 6.5


def lead_drawing(
    setup: Setup, rolls: Sequence[int], width: float, height: float, teams: tuple[Team, Team] | None = None
) -> Drawing:
    """Draw a bar for the lead after each score: hollow and upward for the visitor, solid and downward for home.

    `teams` are the visitor and the home team. Without them, the names in `setup` decide the colors.
    """
    drawing, room = Drawing(width, height), height - _TOP - _BOTTOM
    scores = [event for event in replay_so_far(setup, rolls)[1] if event.visitor_gain or event.home_gain]
    if not scores:  # a first roll of 36 only calls for a Rare Play
        return drawing
    above, below = max(0, *(-event.margin for event in scores)), max(0, *(event.margin for event in scores))
    unit = room / max(above + below, 10)
    level = _TOP + (room - (above + below) * unit) / 2 + above * unit
    step, (visitor, home) = (width - _LEFT) / len(scores), _side_colors(setup, teams)
    for index, event in enumerate(scores):
        top = level + min(0, event.margin) * unit
        fill, outline = (home, home) if event.margin > 0 else ("none", visitor)
        drawing.box(_LEFT + (index + 0.18) * step, top, 0.64 * step, abs(event.margin) * unit, fill, outline, 0.6)
    _draw_periods(drawing, [event.period_index for event in scores])
    drawing.rule(_LEFT, width, level, 0.7, INK)
    for lead, y, color in ((above, level - above * unit + 5, visitor), (below, level + below * unit, home)):
        if lead * unit >= 5:
            drawing.text(_LEFT - 3, y, f"+{lead}", _SIZE, bold=True, align="right", color=color)
    return drawing


def chance_drawing(
    setup: Setup, rolls: Sequence[int], width: float, height: float, teams: tuple[Team, Team] | None = None
) -> Drawing:
    """Draw the chance of winning, from a certain visitor win at the top to a certain home win at the bottom.

    The line has the color of the team that is favored. A finished game also has its turning point marked.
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
    colors = _side_colors(setup, teams)
    for is_below, part in _split_at_level(points, _TOP + room / 2):
        background.stroke(*part, weight=1.4, color=colors[is_below])
    drawing = Drawing(width, height, insets=[(0, 0, background)])
    if course[-1].turn.after.finished:
        x, y = points[turning_point(course).position]
        drawing.box(min(x, width - 2) - 2, y - 2, 4, 4, fill=WHITE, outline=INK, weight=0.9)
    return drawing


def _side_colors(setup: Setup, teams: tuple[Team, Team] | None) -> tuple[str, str]:
    """Return the colors of the visitor and the home team. If they are alike, the visitor's changes."""
    visitor, home = opposing_looks(*(teams or (setup.visitor.name, setup.home.name)))
    return team_color(visitor), team_color(home)


def _split_at_level(points: Sequence[Point], level: float) -> list[tuple[bool, list[Point]]]:
    """Cut a line wherever it crosses a level. Return each part, after whether it lies below that level."""
    parts = [(points[0][1] > level, [points[0]])]
    for (from_x, from_y), (x, y) in pairwise(points):
        if (y > level) != (from_y > level):
            crossing = from_x + (x - from_x) * (level - from_y) / (y - from_y), level
            parts[-1][1].append(crossing)
            parts.append((y > level, [crossing]))
        parts[-1][1].append((x, y))
    return parts


def _draw_periods(drawing: Drawing, periods: Sequence[int]) -> None:
    """Divide the chart into labeled periods, given the period of each step from left to right."""
    periods = list(map(with_ticks_in_fourth, periods))
    labels, step, start = short_period_labels(periods[-1] + 1), (drawing.width - _LEFT) / len(periods), _LEFT
    for period, group in groupby(periods):
        length = step * len(list(group))
        drawing.stroke((start, _TOP), (start, drawing.height))
        if ems(labels[period], True) * _SIZE + 2 <= length:
            drawing.text(start + 1.5, drawing.height - 1.5, labels[period], _SIZE, bold=True, color=GRAY)
        start += length
