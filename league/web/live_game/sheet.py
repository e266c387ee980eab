"""Build the scoresheet beside the dice, with a row for each highlight and for each closing pair of possessions."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.rules import events
from engine.rules.game import State, Turn
from engine.rules.periods import QUARTERS, short_period_labels
from engine.rules.rulebook import FINAL_TICKS, HIGHLIGHTS, LAST_SHOT, PER_QUARTER

_BOTH_TEAMS_SCORE = (events.HIGHLIGHT, events.RARE_PLAY, events.EXPERIENCE_CHECK, events.REFEREE_CHECK)
_NO_POINTS = (events.REFERRAL, events.COACH_ROLL)

_Key = tuple[int, int, int]  # the period, the highlight, and the pair of possessions in Final Ticks


@dataclass
class SheetRow:
    period: str
    rolls: list[int] = field(default_factory=list)
    gains: tuple[list[int], list[int]] = field(default_factory=lambda: ([], []))
    score: tuple[int, int] | None = None
    is_current: bool = False


def sheet_rows(state: State, turns: Sequence[Turn]) -> list[SheetRow]:
    """Return the rows of the scoresheet. The twelve highlights of regulation are there from the start."""
    labels = short_period_labels(max(QUARTERS, len(state.lines)))
    rows = {(at // PER_QUARTER, at + 1, 0): SheetRow(labels[at // PER_QUARTER]) for at in range(HIGHLIGHTS)}

    def row_of(before: State) -> SheetRow:
        key = _key(before)
        return rows.setdefault(key, SheetRow(labels[key[0]]))

    for turn in turns:
        row = row_of(turn.before)
        row.rolls.append(turn.roll)
        for event in turn.events:
            if event.kind in _NO_POINTS:
                continue
            row.score = event.visitor_points, event.home_points
            for side, gain in enumerate((event.visitor_gain, event.home_gain)):
                if event.kind in _BOTH_TEAMS_SCORE or side == event.side:
                    row.gains[side].append(gain)
    if not state.finished:
        row_of(state).is_current = True
    return list(rows.values())


def _key(state: State) -> _Key:
    if state.chart == FINAL_TICKS:
        pair = (state.possession + 1) // 2
    elif state.chart == LAST_SHOT:
        pair = 3
    else:
        pair = 0
    return len(state.breaks), state.highlight, pair
