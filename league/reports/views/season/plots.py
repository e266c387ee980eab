"""Calculate the data of charts, which any writer can draw."""

import datetime
from collections.abc import Sequence
from itertools import accumulate
from math import ceil
from typing import Literal, NamedTuple

from engine.rules.game import replay_so_far
from engine.rules.periods import QUARTERS, short_period_labels
from league.competition.facts import Entrant, Game
from league.competition.playing import setup_of
from league.competition.situation import Situation
from league.reports.views.season.reality import Reality
from league.reports.views.wording import date_text
from league.stats.expected_wins import Expectation

Point = tuple[float, float]
Tone = Literal["lead", "strong", "faint", "guide"]

_MAX_TICKS = 8


class Track(NamedTuple):
    """Holds one line of a line chart."""

    label: str  # written at the end of the line
    points: list[Point]
    tone: Tone
    team: Entrant | None = None  # whose colors it has


class LineChart(NamedTuple):
    title: str
    caption: str
    tracks: list[Track]
    ticks: list[tuple[float, str]]  # the positions and labels along the bottom
    unsigned: bool = False  # true if values below zero are the other team's lead, and need no minus sign


class RealityRow(NamedTuple):
    """Holds one team's real, expected and actual wins, each as a position from 0 to 1 along the axis."""

    entrant: Entrant
    figures: Expectation
    real: float
    expected: float
    wins: float


class RealityChart(NamedTuple):
    baseline: str
    ticks: list[tuple[float, int]]
    rows: list[RealityRow]


def round_ticks(low: float, high: float, most: int = _MAX_TICKS) -> range:
    """Return evenly spaced round numbers that span a range. There are always at least two."""
    steps = (figure * 10**power for power in range(9) for figure in (1, 2, 5))
    step = next(step for step in steps if ceil(high / step) - low // step <= most)
    first = int(low // step)
    return range(first * step, max(ceil(high / step), first + 1) * step + 1, step)


def day_ticks(first: int, last: int, dated: bool) -> list[tuple[float, str]]:
    """Return the ticks for a range of days: months if it spans several, or else days."""
    days = range(first, last + 1)
    if not dated:
        return [(day, str(day)) for day in round_ticks(first, last) if day in days]
    words = {day: date_text(datetime.date.fromordinal(day)).replace(",", "").split() for day in days}
    ticks = [(day, month) for day, (month, number, _) in words.items() if number == "1"]
    if len(ticks) < 3:
        ticks = [(day, " ".join(words[day][:2])) for day in days[:: ceil(len(days) / 5)]]
    return [*ticks[:: ceil(len(ticks) / _MAX_TICKS)]]


def reality_chart(reality: Reality) -> RealityChart:
    figures = [figure for one in reality.teams.values() for figure in (one.real, one.expected, one.wins)] or [0]
    ticks = round_ticks(min(figures), max(figures))

    def share(figure: float) -> float:
        return (figure - ticks[0]) / (ticks[-1] - ticks[0])

    rows = [
        RealityRow(entrant, one, real=share(one.real), expected=share(one.expected), wins=share(one.wins))
        for entrant, one in reality.teams.items()
    ]
    return RealityChart(reality.baseline, [(share(tick), tick) for tick in ticks], rows)


def flow_chart(situation: Situation, game: Game) -> LineChart | None:
    """Return a chart of the lead after every score, or None if the game has no rolls."""
    if not (game.score and game.score.rolls and game.score.lines):
        return None
    events = replay_so_far(setup_of(situation.competition, game), game.score.rolls)[1]
    points: list[Point] = [(0, 0)]
    ticks: list[tuple[float, str]] = []
    for period, label in enumerate(short_period_labels(len(game.score.lines))):
        leads = [
            event.margin for event in events if event.period_index == period and event.visitor_gain + event.home_gain
        ]
        start, length = points[-1][0], 1 if label.startswith("Q") else 0.5
        ticks += [(start, label)] if leads and period != QUARTERS else []  # Final Ticks end the fourth quarter
        points += [(start + length * step / len(leads), lead) for step, lead in enumerate(leads, 1)]
    visitor, home = (situation.competition.entrants[team].name for team in (game.visitor, game.home))
    caption = f"The lead: {home} above the line, {visitor} below."
    winner = situation.competition.entrants[game.winner or 0]
    track = Track(f"{winner.code} by {abs(points[-1][1])}", points, "lead", winner)
    return LineChart("", caption, [track], ticks, unsigned=True)


def running_total(start: float, steps: Sequence[Point]) -> list[Point]:
    """Return a line that starts at zero on day `start`, and adds each step on its day."""
    totals = accumulate(change for _, change in steps)
    return [(start, 0), *{day: total for (day, _), total in zip(steps, totals, strict=True)}.items()]
