"""A box score's lines: four quarters, Final Ticks, then one for each overtime."""

import re
from collections.abc import Sequence

from engine.errors import (
    LinesMismatchError,
    NeedlessOvertimeError,
    NegativeScoreError,
    TiedScoreError,
    UnreadableLinesError,
    quoted,
)

Line = tuple[int, int]

QUARTERS = 4
REGULATION_LINES = 5

_PERIODS = ("1st quarter", "2nd quarter", "3rd quarter", "4th quarter", "Final Ticks")
_SHORT_LABELS = ("Q1", "Q2", "Q3", "Q4", "Ticks")
_DASHES = "-‐‑‒–—−"


def period_label(line: int) -> str:
    """The full name of the line at this index: "1st quarter", "Final Ticks", "Overtime", "Overtime 2"."""
    if line < REGULATION_LINES:
        return _PERIODS[line]
    return "Overtime" if line == REGULATION_LINES else f"Overtime {line - QUARTERS}"


def line_labels(count: int) -> tuple[str, ...]:
    """Column heads for so many lines: Q1 to Q4, Ticks, OT1, OT2 and so on."""
    return tuple(_SHORT_LABELS[line] if line < REGULATION_LINES else f"OT{line - QUARTERS}" for line in range(count))


def parse_lines(text: str) -> tuple[Line, ...]:
    """Read "25-22 30-28 …", visitor first. Four quarters alone mean that no Final Ticks were played."""
    words = " ".join(re.sub("[,;]", " ", re.sub(f"[{_DASHES}]", "-", text)).split()).replace(" - ", "-").split()
    lines = []
    for position, word in enumerate(words, 1):
        match = re.fullmatch(r"(-?[0-9]{1,6})-(-?[0-9]{1,6})", word)
        if not match:
            raise UnreadableLinesError(
                f"Line {position} is {quoted(word)}: write each line as the visitor's points, "
                "a dash and the home team's, such as 25-22."
            )
        lines.append((int(match[1]), int(match[2])))
    _check_lines(lines)
    return (*lines, (0, 0)) if len(lines) == QUARTERS else tuple(lines)


def check_score(visitor_points: int, home_points: int, lines: Sequence[Line] | None = None) -> None:
    """Refuse a result that no game of basketball could have."""
    if min(visitor_points, home_points) < 0:
        raise NegativeScoreError(f"A team cannot score {min(visitor_points, home_points)} points: give 0 or more.")
    if visitor_points == home_points:
        raise TiedScoreError(
            f"A game cannot end tied at {visitor_points}-{home_points}: play overtime until one team leads."
        )
    if lines is None:
        return
    _check_lines(lines)
    visitor = home = 0
    for index, (visitor_gain, home_gain) in enumerate(lines):
        if index >= REGULATION_LINES and visitor != home:
            raise NeedlessOvertimeError(
                f"Line {index + 1} is an overtime, but the score before it is {visitor}-{home}, not a tie: "
                "give the four quarters, then Final Ticks, then any overtimes."
            )
        visitor, home = visitor + visitor_gain, home + home_gain
    if (visitor, home) != (visitor_points, home_points):
        raise LinesMismatchError(
            f"The lines add up to {visitor}-{home}, not {visitor_points}-{home_points}: "
            "check them, with the visitor first in each."
        )


def _check_lines(lines: Sequence[Line]) -> None:
    for position, line in enumerate(lines, 1):
        if min(line) < 0:
            raise NegativeScoreError(f"Line {position} gives a team {min(line)} points: give 0 or more.")
    if len(lines) < QUARTERS:
        raise UnreadableLinesError(
            f"A box score has at least four lines, not {len(lines)}: "
            "give the four quarters, then Final Ticks, then any overtimes."
        )
