"""The chance of winning as a line that grows across the game's clock, and not across its rolls.

The frame is the same however the game will go, so it gives nothing away.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from engine.odds.chance import win_chance
from engine.rules.game import State, Turn
from engine.rules.periods import QUARTERS, REGULATION_LINES, line_labels
from engine.rules.rulebook import HIGHLIGHTS, PER_QUARTER

_CLOSING = 2  # the width of Final Ticks or of an overtime, in highlights


class ChanceLine(NamedTuple):
    """Both ways it is in hundredths. The home team's certainty is at the bottom."""

    home_chance: float
    points: list[tuple[float, float]]
    periods: list[tuple[float, str]]  # where each begins


def chance_line(tip: State, taken: Sequence[Turn]) -> ChanceLine:
    state = taken[-1].after if taken else tip
    labels = line_labels(max(REGULATION_LINES, len(state.lines)))
    length = _start_of(len(labels))
    clock = [0.0]
    for (start, width), group in groupby(taken, lambda turn: _stretch(turn.before)):
        count = len(list(group))
        is_open = not state.finished and _stretch(state) == (start, width)
        clock += [start + width * (roll + 1) / (count + is_open) for roll in range(count)]
    chances = [win_chance(tip), *(win_chance(turn.after) for turn in taken)]
    points = [(100 * time / length, 100 * chance) for time, chance in zip(clock, chances, strict=True)]
    if state.finished and clock[-1] < length:
        points.append((100, 100 * chances[-1]))
    periods = [(100 * _start_of(line) / length, label) for line, label in enumerate(labels)]
    return ChanceLine(home_chance=chances[-1], points=points, periods=periods)


def _start_of(line: int) -> int:
    return line * PER_QUARTER if line < QUARTERS else HIGHLIGHTS + (line - QUARTERS) * _CLOSING


def _stretch(state: State) -> tuple[int, int]:
    """Where the highlight, Final Ticks or overtime in play begins, and how wide it is."""
    line = len(state.breaks)
    return (state.highlight - 1, 1) if line < QUARTERS else (_start_of(line), _CLOSING)
