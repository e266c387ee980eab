"""One game on one page: the scoreboard, the lead as it moved, and the commentary in type that fits."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from engine.commentary import Call, commentary
from engine.game import walk
from engine.lines import line_labels
from engine.matchup import Setup
from league.competition.facts import Result
from league.reports.graphics.drawing import ACCENT, GREY, HAIRLINE, INK, TINT, Drawing
from league.reports.graphics.metrics import ems, shortened, wrapped
from league.reports.paper.frame import MASTHEAD_HEIGHT
from league.reports.paper.sizes import PaperSize
from league.reports.views.wording import record_text, rules_text

_SIZES = [size / 10 for size in range(105, 39, -1)]
_EASY_SIZE, _NAME_EMS = 6.8, 16
_BOARD_HEIGHT, _CHART_HEIGHT = 80.0, 84.0
_MOST_LINES = 12  # on the scoreboard; later overtimes share the last column
# As in game_report.html.
_COLUMN_GAP, _LEADING, _SCORE_EMS, _CALL_GAP_EMS, _TITLE_EMS = 18, 1.22, 4.3, 0.3, 2.3


class Period(NamedTuple):
    title: str
    calls: list[Call]


def report_context(setup: Setup, result: Result, sheet: PaperSize) -> dict[str, Any]:
    rolls, width = result.rolls or (), sheet.inner_width
    periods = _periods(setup, rolls)
    notes = [note for note in (rules_text(setup), f"Rolls: {' '.join(map(str, rolls))}" if rolls else "") if note]
    notes_height = 12 + sum(9 * len(wrapped(note, width, 7.5)) for note in notes)
    room = sheet.inner_height - MASTHEAD_HEIGHT - _BOARD_HEIGHT - notes_height
    drawings = [_scoreboard(setup, result, width)]
    # After several overtimes the words need the chart's room.
    if rolls and _column_height(periods, _EASY_SIZE, width) <= room - _CHART_HEIGHT:
        drawings.append(_lead_chart(setup, rolls, width))
        room -= _CHART_HEIGHT
    size = next((size for size in _SIZES if _column_height(periods, size, width) <= room), _SIZES[-1])
    return {"drawings": drawings, "periods": periods, "size": size, "notes": notes}


def _periods(setup: Setup, rolls: Sequence[int]) -> list[Period]:
    """A very long name is given whole on the scoreboard, and shortened in the dozens of calls that repeat it."""
    calls = commentary(setup, rolls)
    names = sorted((setup.visitor.name, setup.home.name), key=len, reverse=True)
    short_names = [shortened(name, _NAME_EMS, 1) for name in names]
    for name, short in zip(names, short_names, strict=True) if len(set(short_names)) == 2 else ():
        calls = [call._replace(text=call.text.replace(name, short)) for call in calls]
    return [Period(title, list(group)) for title, group in groupby(calls, lambda call: call.period)]


def _column_height(periods: Sequence[Period], size: float, width: float) -> float:
    """Half of all the text, and enough more for the longest call to fall on either side of the break."""
    room = (width - _COLUMN_GAP) / 2 - _SCORE_EMS * size
    calls = [len(wrapped(call.text, room, size)) * _LEADING + _CALL_GAP_EMS for one in periods for call in one.calls]
    return size * (sum(calls) + len(periods) * _TITLE_EMS + max(calls, default=0) + _TITLE_EMS) / 2


def _scoreboard(setup: Setup, result: Result, width: float) -> Drawing:
    board, lines = Drawing(width, _BOARD_HEIGHT), result.lines or ()
    labels = list(line_labels(len(lines))[:_MOST_LINES])
    if len(lines) > _MOST_LINES:
        labels[-1] += "+"
    step = 30 if len(labels) <= 7 else 23
    rights = [width - 58 - step * (len(labels) - 1 - index) for index in range(len(labels))]
    for right, label in zip([*rights, width - 6], [*labels, "Final"], strict=True):
        board.text(right, 9, label, 7.5, bold=True, align="right")
    points = (result.visitor_points, result.home_points)
    for side, team in enumerate((setup.visitor, setup.home)):
        top, won = 13 + 30 * side, points[side] > points[1 - side]
        if won:
            board.box(0, top, width, 30, fill=TINT)
        record = record_text(team.wins, team.losses)
        board.label(6, top + 10.5, ("VISITOR", "HOME")[side], 6, 40, bold=True, color=GREY)
        board.label(6, top + 19.5, record, 8.5, 32, color=GREY)
        board.label(44, top + 15, team.name, 17, width - 108 - step * len(labels), bold=won, height=26)
        scored = [line[side] for line in lines]
        for index, right in enumerate(rights):
            figure = sum(scored[index:]) if index == _MOST_LINES - 1 else scored[index]
            board.label(right, top + 15, str(figure), 11, step - 3, align="right")
        color = ACCENT if won else INK
        board.label(width - 6, top + 15, str(points[side]), 22, 46, bold=won, align="right", color=color)
        board.rule(0, width, top, *((0.4, HAIRLINE) if side else (0.9, INK)))
    board.rule(0, width, 73, 0.9, INK)
    return board


def _lead_chart(setup: Setup, rolls: Sequence[int], width: float) -> Drawing:
    """A bar for each score: the visitor's lead above the line, as its name is above, and the home team's below."""
    chart, left, top, height = Drawing(width, _CHART_HEIGHT), 62.0, 6.0, 58.0
    scores = [event for event in walk(setup, rolls)[1] if event.visitor_gain or event.home_gain]
    above, below = max(0, *(-event.margin for event in scores)), max(0, *(event.margin for event in scores))
    unit = height / max(above + below, 10)
    level = top + (height - (above + below) * unit) / 2 + above * unit
    step, start = (width - left) / len(scores), left
    labels = line_labels(scores[-1].line + 1)
    for line, group in groupby(scores, lambda event: event.line):
        margins = [event.margin for event in group]
        chart.stroke((start, top - 2), (start, top + height + 11))
        if ems(labels[line], True) * 6.5 + 3 <= step * len(margins):
            chart.text(start + 2, top + height + 10, labels[line], 6.5, bold=True, color=GREY)
        for margin in margins:
            fill = ACCENT if margin > 0 else HAIRLINE
            chart.box(start + 0.12 * step, level + min(0, margin) * unit, 0.76 * step, abs(margin) * unit, fill=fill)
            start += step
    chart.rule(left, width, level, 0.7, INK)
    for y, side, lead, color in ((top + 6, "Visitor", above, GREY), (top + height - 10, "Home", below, ACCENT)):
        chart.text(0, y, f"{side} ahead", 7.5, bold=True, color=color)
        chart.text(0, y + 9, f"by as many as {lead}" if lead else "never", 7, color=GREY)
    return chart
