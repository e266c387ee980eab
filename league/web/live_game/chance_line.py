"""Plot the chance of winning against the game clock.

The axis is not the number of rolls. It is the same however the game will end, so it gives nothing away.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from engine.odds.chance import win_chance
from engine.rules.game import State, Turn
from engine.rules.periods import QUARTERS, REGULATION_PERIODS, short_period_labels
from engine.rules.rulebook import HIGHLIGHTS, PER_QUARTER

_CLOSING_WIDTH = 2  # the width of Final Ticks or of an overtime, in highlights


class ChanceLine(NamedTuple):
    """Holds the points of the graph, from 0 to 100 on both axes. At y = 100, the bottom, the home team has won."""

    home_chance: float
    points: list[tuple[float, float]]
    periods: list[tuple[float, str]]  # the x at which each period begins, and its label


def chance_line(tip: State, turns: Sequence[Turn]) -> ChanceLine:
    state = turns[-1].after if turns else tip
    labels = short_period_labels(max(REGULATION_PERIODS, len(state.lines)))
    length = _period_start(len(labels))
    clock = [0.0]
    for (start, width), group in groupby(turns, lambda turn: _clock_span(turn.before)):
        count = len(list(group))
        is_open = not state.finished and _clock_span(state) == (start, width)
        clock += [start + width * (roll + 1) / (count + is_open) for roll in range(count)]
    chances = [win_chance(tip), *(win_chance(turn.after) for turn in turns)]
    points = [(100 * time / length, 100 * chance) for time, chance in zip(clock, chances, strict=True)]
    if state.finished and clock[-1] < length:
        points.append((100, 100 * chances[-1]))
    periods = [(100 * _period_start(period) / length, label) for period, label in enumerate(labels)]
    return ChanceLine(home_chance=chances[-1], points=points, periods=periods)


def _period_start(period: int) -> int:
    return period * PER_QUARTER if period < QUARTERS else HIGHLIGHTS + (period - QUARTERS) * _CLOSING_WIDTH


def _clock_span(state: State) -> tuple[int, int]:
    """Return the start and the width of the highlight, Final Ticks or overtime that is being played."""
    period = len(state.breaks)
    return (state.highlight - 1, 1) if period < QUARTERS else (_period_start(period), _CLOSING_WIDTH)
