"""The schedule in two columns a page, with a box for each score."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from league.reports.graphics.drawing import ACCENT, GREY, HAIRLINE, INK, Drawing
from league.reports.views.schedule import ScheduleBlock, ScheduledGame

_GUTTER, _BOX, _NUMBER = 16.0, 23.0, 22.0  # widths
_HEADER = 14.0
_LEAGUE_ROW, _TEAM_ROW = 12.8, 15.0  # the least height of a line; a short schedule has more
_TALLEST_ROW = 20.0
_SIZE = 8.0

_Line = ScheduleBlock | ScheduledGame  # a section stands for its title


def schedule_pages(sections: Sequence[ScheduleBlock], for_team: bool, width: float, height: float) -> list[Drawing]:
    room = height - _HEADER
    lines = sum(len(section.entries) + 1 for section in sections)
    # Three to spare: a repeated title, a title kept with its first game, and an odd line.
    one_page = room / ((lines + 3) // 2 + 1)
    row = min(_TALLEST_ROW, one_page) if one_page >= _LEAGUE_ROW else _TEAM_ROW if for_team else _LEAGUE_ROW
    column_width = (width - _GUTTER) / 2
    pages: list[Drawing] = []
    for place, column in enumerate(_columns(sections, int(room / row + 0.01))):
        if place % 2 == 0:
            pages.append(Drawing(width, height))
        left = place % 2 * (column_width + _GUTTER)
        pages[-1].inset(left, 0, _header(column_width, for_team))
        for index, line in enumerate(column):
            pages[-1].inset(left, _HEADER + index * row, _drawn(line, column_width, row, for_team))
    return pages


def _columns(sections: Sequence[ScheduleBlock], most: int) -> Iterator[list[_Line]]:
    """Each column begins with a title, and none ends with one."""
    column: list[_Line] = []
    for section in sections:
        for index, entry in enumerate(section.entries):
            if len(column) + 1 + (index == 0) > most:
                yield column
                column = []
            if index == 0 or not column:
                column.append(section._replace(aside="continued") if index else section)
            column.append(entry)
    yield column


def _box_lefts(width: float, for_team: bool) -> tuple[float, ...]:
    if for_team:
        return width - 2 * _BOX - 32, width - _BOX - 32
    return (width + _NUMBER) / 2 - _BOX, width - _BOX


@lru_cache(maxsize=8)
def _header(width: float, for_team: bool) -> Drawing:
    header, boxes = Drawing(width, _HEADER), _box_lefts(width, for_team)
    titles = [(0, "Game"), (_NUMBER + 2, "Visitor"), (boxes[0] + _BOX + 4, "Home")]
    if for_team:
        titles = [(0, "Game"), (_NUMBER + 2, "Date"), (_NUMBER + 50, "Opponent"), (boxes[0] + 6, "For")]
        titles += [(boxes[1] + 3, "Agst"), (width - 15, "W-L")]
    for x, title in titles:
        header.text(x, _HEADER - 4, title, 7.5, bold=True)
    header.rule(0, width, _HEADER - 0.5, 0.9, INK)
    return header


@lru_cache(maxsize=8)
def _ruling(width: float, height: float, for_team: bool) -> Drawing:
    ruling = Drawing(width, height)
    ruling.rule(0, width, height, 0.3, HAIRLINE)
    for left in _box_lefts(width, for_team):
        ruling.box(left, 0, _BOX, height, outline=GREY, weight=0.4)
    return ruling


def _drawn(line: _Line, width: float, height: float, for_team: bool) -> Drawing:
    drawing, middle = Drawing(width, height), height / 2
    if isinstance(line, ScheduleBlock):
        room = width * (0.5 if line.aside and not for_team else 0.8)
        drawing.label(0, height - 5.2, line.title, _SIZE + 0.5, room, bold=True, color=ACCENT)
        drawing.label(width, height - 5.2, line.aside, _SIZE - 1, width - room - 4, align="right", color=GREY)
        return drawing
    boxes = _box_lefts(width, for_team)
    drawing.inset(0, 0, _ruling(width, height, for_team))
    drawing.label(_NUMBER - 4, middle, str(line.number), _SIZE - 1, _NUMBER - 4, align="right", color=GREY)
    if for_team:
        drawing.label(_NUMBER + 2, middle, line.date, _SIZE, 45)
        drawing.label(_NUMBER + 50, middle, line.venue, _SIZE, 10, color=GREY)
        drawing.label(_NUMBER + 60, middle, line.names[1], _SIZE, boxes[0] - _NUMBER - 62, height=height - 1)
    for side, box in enumerate(boxes):
        won = line.won[side]
        if not for_team:
            left = boxes[0] + _BOX + 4 if side else _NUMBER + 2
            drawing.label(left, middle, line.names[side], _SIZE, box - left - 2, bold=won, height=height - 1)
        drawing.label(box + _BOX - 4, middle, line.points[side], _SIZE, _BOX - 5, bold=won, align="right")
    drawing.label(width, middle, line.record, _SIZE, 29, align="right")
    return drawing
