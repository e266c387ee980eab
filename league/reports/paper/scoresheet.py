"""Scoresheets, four games a page. The ruled form is drawn once and shared; each game only adds its text."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.house_rules import EXPERIENCE
from engine.lines import QUARTERS, REGULATION_LINES
from engine.matchup import ROLES, SIDE_NAMES, active_role
from engine.rules import PER_QUARTER
from league.competition.facts import Game
from league.competition.situation import Situation
from league.reports.graphics.drawing import ACCENT, GREY, INK, TINT, Drawing
from league.reports.views.scoresheet import Scoresheet, scoresheet

GAMES_A_PAGE = 4
_OVERTIMES, _MOST_OVERTIMES = 3, 6  # rows that a form always has, and that it can be squeezed to hold
_GUTTER, _STUB, _TOTAL = 14.0, 34.0, 28.0  # between forms; the column of row titles; a team's column of totals
_BAR, _TEAMS, _RULE_LINE = 17.0, 46.0, 9.5  # heights
_BLANK_RULES = ("Swing", "Roles", "Referees")


class _Form(NamedTuple):
    """Everything that decides how the ruled form looks."""

    width: float
    height: float
    overtimes: int
    rule_titles: tuple[str, ...]
    shows_roles: bool = False
    is_blank: bool = False

    @property
    def lines(self) -> int:
        return REGULATION_LINES + min(self.overtimes, _MOST_OVERTIMES)

    @property
    def rule_height(self) -> float:
        return 1.5 * _RULE_LINE if self.is_blank else _RULE_LINE

    @property
    def row_height(self) -> float:
        notes = len(self.rule_titles) * self.rule_height + 3 * bool(self.rule_titles)
        return (self.height - _BAR - _TEAMS - notes) / (self.lines + 1)

    @property
    def team_width(self) -> float:
        return (self.width - _STUB) / 2

    @property
    def box_width(self) -> float:
        return (self.team_width - _TOTAL) / PER_QUARTER

    def left(self, side: int) -> float:
        return _STUB + side * self.team_width

    def top(self, line: float) -> float:
        return _BAR + _TEAMS + line * self.row_height

    def rule_middle(self, index: int) -> float:
        return self.top(self.lines + 1) + 3 + (index + 0.5) * self.rule_height


def scoresheet_pages(situation: Situation, games: Sequence[Game], width: float, height: float) -> Iterator[Drawing]:
    shows_roles = EXPERIENCE in situation.competition.rules
    for start in range(0, len(games), GAMES_A_PAGE):
        sheets = [scoresheet(situation, game) for game in games[start : start + GAMES_A_PAGE]]
        yield _page([_filled(sheet, *_card_size(width, height), shows_roles) for sheet in sheets], width, height)


def blank_page(width: float, height: float) -> Drawing:
    form = _Form(*_card_size(width, height), _OVERTIMES, _BLANK_RULES, is_blank=True)
    return _page([_ruled(form)] * GAMES_A_PAGE, width, height)


def _card_size(width: float, height: float) -> tuple[float, float]:
    return (width - _GUTTER) / 2, (height - _GUTTER - 2) / 2


def _page(cards: Sequence[Drawing], width: float, height: float) -> Drawing:
    page = Drawing(width, height)
    for place, card in enumerate(cards):
        page.inset(place % 2 * (card.width + _GUTTER), 2 + place // 2 * (card.height + _GUTTER), card)
    return page


def _filled(sheet: Scoresheet, width: float, height: float, shows_roles: bool) -> Drawing:
    overtimes = max(_OVERTIMES, len(sheet.lines) - REGULATION_LINES)
    form = _Form(width, height, overtimes, tuple(title for title, _ in sheet.house_rules), shows_roles)
    card = Drawing(width, height)
    card.inset(0, 0, _ruled(form))
    card.label(_STUB + 4, _BAR / 2, str(sheet.number), 11, 32, bold=True, color=ACCENT)
    card.label(width / 2 + 6, _BAR / 2, sheet.round, 7.5, width - 136, align="center")
    card.label(width - 4, _BAR / 2, sheet.date, 8, 48, bold=True, align="right")
    is_summed = overtimes > _MOST_OVERTIMES
    for side, team in enumerate(sheet.teams):
        left, room = form.left(side), form.team_width - 8
        right = left + form.team_width - 4
        card.label(right, _BAR + 6.5, team.record, 8, 60, align="right")
        card.label(left + 4, _BAR + 23, team.name, 11, room, bold=team.won, height=22)
        is_favored = "underdog" not in team.standing
        card.label(left + 4, _BAR + 39, team.standing, 7.5, room, bold=is_favored, color=ACCENT if is_favored else GREY)
        points = [line[side] for line in sheet.lines]
        if is_summed:
            points[form.lines - 1 :] = [sum(points[form.lines - 1 :])]
        for line, scored in enumerate(points):
            card.label(right - 1, form.top(line + 0.5), str(scored), 11.5, _TOTAL - 6, align="right")
        size, color = min(17, 0.8 * form.row_height), ACCENT if team.won else INK
        final = form.top(form.lines + 0.5)
        card.label(right - 1, final, team.final, size, room, bold=team.won, align="right", color=color)
    for (line, side, box), gains in sheet.tallies.items():
        if line < form.lines - is_summed:
            x, y = form.left(side) + (box + 0.5) * form.box_width, form.top(line + 0.5) + 2
            card.label(x, y, "+".join(map(str, gains)), 8.5, form.box_width - 2, align="center", color=GREY)
    for index, (_, text) in enumerate(sheet.house_rules):
        card.label(_STUB + 4, form.rule_middle(index), text, 7.5, width - _STUB - 4)
    return card


@lru_cache(maxsize=64)
def _ruled(form: _Form) -> Drawing:
    width, final, bottom = form.width, form.top(form.lines), form.top(form.lines + 1)
    drawing = Drawing(width, form.height)
    drawing.box(0, 0, width, _BAR, fill=TINT)
    drawing.box(0, final, width, form.row_height, fill=TINT)
    drawing.label(4, _BAR / 2, "GAME", 8, _STUB, bold=True, color=ACCENT)
    if form.is_blank:
        drawing.label(form.left(1) + 4, _BAR / 2, "DATE", 8, _STUB, bold=True, color=ACCENT)
    for line, title in enumerate([*_row_titles(form), "Final"]):
        drawing.label(4, form.top(line + 0.5), title, 8.5, _STUB - 6, bold=True, height=form.row_height - 2)
        is_break = line in (0, QUARTERS, REGULATION_LINES, form.lines)
        drawing.rule(0, width, form.top(line), *((0.7, INK) if is_break else ()))
    for side, name in enumerate(SIDE_NAMES):
        left = form.left(side)
        drawing.label(left + 4, _BAR + 6.5, name.upper(), 6, 40, bold=True, color=GREY)
        if form.is_blank:
            drawing.label(left + form.team_width - 30, _BAR + 6.5, "WINS", 6, 40, bold=True, align="right", color=GREY)
            drawing.label(left + 4, _BAR + 40, "circle: favorite · HF · HU", 6.5, form.team_width, color=GREY)
        drawing.stroke((left, _BAR), (left, bottom), weight=0.7, color=INK)
        for box in range(PER_QUARTER):
            x = left + box * form.box_width
            drawing.stroke((x + form.box_width, form.top(0)), (x + form.box_width, final))
            for line in range(form.lines):
                drawing.text(x + 1.8, form.top(line) + 5.2, _corner(form, line, box), 4.6, color=GREY)
        total = left + form.team_width - _TOTAL
        drawing.stroke((total, form.top(0)), (total, final), weight=0.5, color=GREY)
    for index, title in enumerate(form.rule_titles):
        drawing.label(0, form.rule_middle(index), title, 7.5, _STUB, bold=True)
        if form.is_blank:
            drawing.rule(_STUB, width, form.rule_middle(index) + 5)
    drawing.rule(0, width, _BAR, 0.7, INK)
    drawing.box(0, 0, width, bottom, outline=INK, weight=1)
    return drawing


def _row_titles(form: _Form) -> list[str]:
    titles = ["1st", "2nd", "3rd", "4th", "Final Ticks"]
    titles += [f"OT {number + 1}" for number in range(form.lines - REGULATION_LINES)]
    if form.overtimes > _MOST_OVERTIMES:
        titles[-1] += f"–{form.overtimes}"
    return titles


def _corner(form: _Form, line: int, box: int) -> str:
    """What a tally box is for: a highlight by its number, with the active role where that matters."""
    if line >= QUARTERS and (line == QUARTERS or box):
        return "last shot" if box == 2 else "ticks"
    highlight = line * PER_QUARTER + box + 1 if line < QUARTERS else line + 2 * QUARTERS
    role = "".join(word[0] for word in ROLES[active_role(highlight)].split("_")).upper()
    return f"{highlight} {role}" if form.shows_roles else str(highlight)
