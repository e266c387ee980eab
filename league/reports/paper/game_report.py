"""Print one game on one page: the scoreboard, the story, the box score, the charts and the commentary."""

from collections.abc import Sequence
from itertools import accumulate, groupby
from math import ceil, sqrt
from typing import Any, NamedTuple

from engine.commentary.call import Call, commentary
from engine.players.scorers import Rosters
from engine.rules.matchup import Setup
from league.competition.facts import Game, Result
from league.competition.playing import setup_of
from league.competition.situation import Situation
from league.reports.graphics.metrics import ems, shorten, wrap_text
from league.reports.graphics.team_looks import Team
from league.reports.paper.masthead import GAME, MASTHEAD_HEIGHT, Heading, heading_of
from league.reports.paper.output import Printed, PrintOptions, names_in, print_template
from league.reports.paper.sizes import PaperSize
from league.reports.views.document import Block, Table
from league.reports.views.games.box_scores import box_score, exhibition_box_score
from league.reports.views.games.game_titles import game_text
from league.reports.views.games.line_scores import exhibition_line_score
from league.reports.views.games.lineups import lineup_tables
from league.reports.views.games.plays_as import plays_as_text
from league.reports.views.stories.game_pages import game_page
from league.reports.views.stories.game_story import game_story
from league.reports.views.wording import rules_text
from league.stats.box_scores import result_lines

# These are the commentary's font sizes. What does not fit even as a last resort goes on a second page.
_LARGEST, _SMALLEST, _LAST_RESORT = 10.5, 6.4, 5.4
_NAME_EMS, _SURNAME_EMS = 16, 9
_CHARTS_HEIGHT = 56  # below a box score, as in game.html
_COLUMN_GAP, _SCORE_EMS = 14, 3.9  # as in game.css


class Period(NamedTuple):
    title: str
    calls: list[Call]


class GameReport(NamedTuple):
    """Holds what a game's page shows. Whatever is not known about the game is empty."""

    setup: Setup
    teams: tuple[Team, Team]  # the visitor and the home team
    rolls: Sequence[int]
    line_score: Table | None
    players: list[Table]  # the box score, or before the tip the players who will dress
    standout: str
    periods: list[Period]
    out: str = ""  # names the regulars who are out
    occasion: str = ""
    headline: str = ""
    story: Sequence[str] = ()
    own_note: str = ""
    remark: str = ""
    plays_as: str = ""  # why a team did not play as its own record
    preview: Sequence[Block] = ()
    has_charts: bool = True

    @property
    def small_print(self) -> list[str]:
        rolls = f"Rolls: {' '.join(map(str, self.rolls))}" if self.rolls else ""
        rules = "" if self.preview else rules_text(self.setup)  # a preview gives them
        return [line for line in (self.remark, self.plays_as, rules, rolls) if line]

    def halfway(self, width: float, size: float) -> Call | None:
        """Return the call that starts the second of two equal columns, or None if the calls may need another page."""
        if size <= _SMALLEST or not self.periods:
            return None
        room = (width - _COLUMN_GAP) / 2 - _SCORE_EMS * size
        calls = [(call, not index) for period in self.periods for index, call in enumerate(period.calls)]
        heights = [1.2 * len(wrap_text(call.text, room, size)) + 0.25 + 2 * is_first for call, is_first in calls]
        tops = list(accumulate(heights, initial=0.0))
        half = (tops[-1] + 2 * len(self.small_print)) / 2
        return calls[min(range(len(calls)), key=lambda index: abs(tops[index] - half))][0]


def print_game(situation: Situation, game: Game, options: PrintOptions) -> Printed:
    heading = heading_of(situation, f"Game {game.number}")
    return _print(game_report(situation, game), heading, options, names_in(situation))


def print_exhibition(setup: Setup, caption: str, result: Result, rosters: Rosters, options: PrintOptions) -> Printed:
    """Print a game that belongs to no competition."""
    players = exhibition_box_score(setup, rosters, result_lines(setup, rosters, result), result)
    report = GameReport(
        setup=setup,
        teams=(setup.visitor.name, setup.home.name),
        rolls=result.rolls or (),
        line_score=exhibition_line_score(setup, result),
        players=list(map(_with_surnames, players.tables)),
        standout=players.standout,
        periods=periods_of(setup, commentary(setup, result.rolls or (), rosters)),
    )
    heading = Heading(name="Game report", what="", about=GAME, date=caption)
    return _print(report, heading, options, (setup.visitor.name, setup.home.name))


def game_report(situation: Situation, game: Game) -> GameReport:
    page, setup = game_page(situation, game), setup_of(situation.competition, game)
    players, story = box_score(situation.competition, game), game_story(situation, game)
    is_before_tip = page.preview and not game.begun
    return GameReport(
        setup=setup,
        teams=(situation.competition.entrants[game.visitor], situation.competition.entrants[game.home]),
        rolls=game.rolls,
        line_score=page.line_score,
        players=lineup_tables(situation, game) if is_before_tip else list(map(_with_surnames, players.tables)),
        standout=players.standout,
        out=players.out,
        periods=periods_of(setup, page.calls),
        occasion=f"{page.round} · {page.day}",
        headline=story.headline if story else game_text(situation, game),
        story=story.paragraphs if story else (),
        own_note=page.own_note,
        remark=page.remark,
        plays_as="" if page.preview else plays_as_text(situation.competition, game).removesuffix("."),
        preview=page.preview,
    )


def _with_surnames(table: Table) -> Table:
    """Shorten the names in a box score, so that the two teams' tables fit side by side."""
    names = [row.cells[0] for row in table.rows]
    short = [name._replace(text=shorten(name.short or name.text, _SURNAME_EMS, 1)) for name in names]
    rows = [row._replace(cells=[name, *row.cells[1:]]) for name, row in zip(short, table.rows, strict=True)]
    return table._replace(rows=rows)


def periods_of(setup: Setup, calls: Sequence[Call]) -> list[Period]:
    """Group the calls by period. A very long team name is shortened, because dozens of calls repeat it."""
    names = sorted((setup.visitor.name, setup.home.name), key=len, reverse=True)
    short_names = [shorten(name, _NAME_EMS, 1) for name in names]
    if len(set(short_names)) == 2:  # the shortened names must still differ
        for name, short in zip(names, short_names, strict=True):
            calls = [call._replace(text=call.text.replace(name, short)) for call in calls]
    return [Period(title, list(group)) for title, group in groupby(calls, lambda call: call.period)]


def fit_to_page(report: GameReport, paper: PaperSize) -> tuple[GameReport, float]:
    """Return the report and its commentary's font size. The charts are dropped if the type would be too small."""
    if report.players and _estimate_font_size(report, paper) < _SMALLEST:
        report = report._replace(has_charts=False)
    return report, round(max(_LAST_RESORT, min(_LARGEST, _estimate_font_size(report, paper))), 1)


def _estimate_font_size(report: GameReport, paper: PaperSize) -> float:
    """Estimate the font size at which the commentary fills the rest of the page, by comparing their areas."""
    story_height = (
        sum(ems(text) + 20 for text in (*report.story, report.own_note) if text) * 9**2 * 1.3 / paper.inner_width
    )
    rows = max((len(table.rows) for table in report.players), default=0)
    box_score_height = 34 + 8.6 * rows + _CHARTS_HEIGHT * report.has_charts if rows else 108
    box_score_height += 9 * ceil(ems(report.out) * 7.2 / paper.inner_width)
    room = paper.inner_height - MASTHEAD_HEIGHT - 105 - 36 * bool(report.headline) - story_height - box_score_height
    calls_area = sum(1.22 * (1.17 * ems(call.text) + 21) for period in report.periods for call in period.calls)
    area = calls_area + 110 * len(report.periods) + 100
    return sqrt(max(room, 0) * paper.inner_width / area)


def _print(report: GameReport, heading: Heading, options: PrintOptions, names: Sequence[str]) -> Printed:
    fitted, size = fit_to_page(report, options.size)
    sizes = dict.fromkeys(max(_LAST_RESORT, round(size * factor, 1)) for factor in (1.05, 0.97, 0.9))
    attempts: list[dict[str, Any]] = [{"size": one, "charts": fitted.has_charts} for one in sizes]
    # After several overtimes the commentary needs the room that the charts take.
    attempts += [
        {"size": one, "charts": False} for one in (_SMALLEST, _LAST_RESORT) if fitted.has_charts or one < min(sizes)
    ]
    attempts.append({"size": 8, "charts": True, "level": False})  # on two pages
    return print_template("game_report.html", heading, options.size, options, names, attempts, report=report)
