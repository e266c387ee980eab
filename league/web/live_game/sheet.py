"""The scoresheet beside the dice: a row for each highlight, and for each possession at the end."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.rules import events
from engine.rules.game import State, Turn
from engine.rules.periods import QUARTERS, line_labels
from engine.rules.rulebook import FINAL_TICKS, HIGHLIGHTS, LAST_SHOT, PER_QUARTER

_FOR_BOTH = (events.HIGHLIGHT, events.RARE_PLAY, events.EXPERIENCE_CHECK, events.REFEREE_CHECK)
_NO_POINTS = (events.REFERRAL, events.COACH_ROLL)

_Key = tuple[int, int, int]  # the box score's line, the highlight, and a turn each at Final Ticks


@dataclass
class SheetRow:
    period: str
    rolls: list[int] = field(default_factory=list)
    gains: tuple[list[int], list[int]] = field(default_factory=lambda: ([], []))
    score: tuple[int, int] | None = None
    is_current: bool = False


def sheet_rows(state: State, taken: Sequence[Turn]) -> list[SheetRow]:
    """Regulation's twelve are there from the start, to be filled in."""
    labels = line_labels(max(QUARTERS, len(state.lines)))
    rows = {(at // PER_QUARTER, at + 1, 0): SheetRow(labels[at // PER_QUARTER]) for at in range(HIGHLIGHTS)}

    def row_of(before: State) -> SheetRow:
        key = _key(before)
        return rows.setdefault(key, SheetRow(labels[key[0]]))

    for turn in taken:
        row = row_of(turn.before)
        row.rolls.append(turn.roll)
        for event in turn.events:
            if event.kind in _NO_POINTS:
                continue
            row.score = event.visitor_points, event.home_points
            for side, gain in enumerate((event.visitor_gain, event.home_gain)):
                if event.kind in _FOR_BOTH or side == event.side:
                    row.gains[side].append(gain)
    if not state.finished:
        row_of(state).is_current = True
    return list(rows.values())


def _key(state: State) -> _Key:
    turn = (state.possession + 1) // 2 if state.chart == FINAL_TICKS else 3 if state.chart == LAST_SHOT else 0
    return len(state.breaks), state.highlight, turn
