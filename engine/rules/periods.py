"""Name a game's periods, and parse and check line scores.

A line score has both teams' points in each period: four quarters, Final Ticks, and then any overtimes.
"""

import re
from collections.abc import Sequence

from engine.errors import (
    LineScoreMismatchError,
    NeedlessOvertimeError,
    NegativeScoreError,
    TiedScoreError,
    UnreadableLineScoreError,
    quote_input,
)

PeriodScore = tuple[int, int]  # the visitor's points and the home team's

QUARTERS = 4
QUARTERS_IN_HALF = 2
REGULATION_PERIODS = 5

_FULL_LABELS = ("1st quarter", "2nd quarter", "3rd quarter", "4th quarter", "Final Ticks")
_SHORT_LABELS = ("Q1", "Q2", "Q3", "Q4", "Ticks")
_DASHES = "-‐‑‒–—−"


def period_label(index: int) -> str:
    """Return the full name of the period at this index: "1st quarter", "Final Ticks", "Overtime", "Overtime 2"."""
    if index < REGULATION_PERIODS:
        return _FULL_LABELS[index]
    return "Overtime" if index == REGULATION_PERIODS else f"Overtime {index - QUARTERS}"


def short_period_labels(count: int) -> tuple[str, ...]:
    """Return the column headings for the first `count` periods: Q1 to Q4, Ticks, OT1, OT2 and so on."""
    return tuple(
        _SHORT_LABELS[index] if index < REGULATION_PERIODS else f"OT{index - QUARTERS}" for index in range(count)
    )


def with_ticks_in_fourth(index: int) -> int:
    """Return a period's index, or the fourth quarter's for Final Ticks, which end that quarter."""
    return QUARTERS - 1 if index == QUARTERS else index


def quarters_and_overtimes(periods: Sequence[PeriodScore]) -> dict[str, PeriodScore]:
    """Return a line score by its headings as a newspaper gives it, with Final Ticks in the fourth quarter."""
    points = dict(zip(short_period_labels(len(periods)), periods, strict=True))
    if ticks := points.pop("Ticks", None):
        points["Q4"] = (points["Q4"][0] + ticks[0], points["Q4"][1] + ticks[1])
    return points


def parse_line_score(text: str) -> tuple[PeriodScore, ...]:
    """Parse a line score such as "25-22 30-28 …", visitor first. With only four quarters, Final Ticks are 0-0."""
    normalized = re.sub("[,;]", " ", re.sub(f"[{_DASHES}]", "-", text))
    words = " ".join(normalized.split()).replace(" - ", "-").split()
    periods = []
    for position, word in enumerate(words, 1):
        match = re.fullmatch(r"(-?[0-9]{1,6})-(-?[0-9]{1,6})", word)
        if not match:
            raise UnreadableLineScoreError(
                f"Period {position} is {quote_input(word)}: write each period as the visitor's points, "
                "a dash and the home team's points, such as 25-22."
            )
        periods.append((int(match[1]), int(match[2])))
    _check_periods(periods)
    return (*periods, (0, 0)) if len(periods) == QUARTERS else tuple(periods)


def check_score(visitor_points: int, home_points: int, periods: Sequence[PeriodScore] | None = None) -> None:
    """Raise an error if no game of basketball could have this result."""
    if min(visitor_points, home_points) < 0:
        raise NegativeScoreError(f"A team cannot score {min(visitor_points, home_points)} points: give 0 or more.")
    if visitor_points == home_points:
        raise TiedScoreError(
            f"A game cannot end tied at {visitor_points}-{home_points}: play overtime until one team leads."
        )
    if periods is None:
        return
    _check_periods(periods)
    visitor = home = 0
    for index, (visitor_gain, home_gain) in enumerate(periods):
        if index >= REGULATION_PERIODS and visitor != home:
            raise NeedlessOvertimeError(
                f"Period {index + 1} is an overtime, but the score before it is {visitor}-{home}, not a tie: "
                "give the four quarters, then Final Ticks, then any overtimes."
            )
        visitor, home = visitor + visitor_gain, home + home_gain
    if (visitor, home) != (visitor_points, home_points):
        raise LineScoreMismatchError(
            f"The periods add up to {visitor}-{home}, not {visitor_points}-{home_points}: "
            "check them, with the visitor first in each."
        )


def _check_periods(periods: Sequence[PeriodScore]) -> None:
    for position, points in enumerate(periods, 1):
        if min(points) < 0:
            raise NegativeScoreError(f"Period {position} gives a team {min(points)} points: give 0 or more.")
    if len(periods) < QUARTERS:
        raise UnreadableLineScoreError(
            f"A line score has at least four periods, not {len(periods)}: "
            "give the four quarters, then Final Ticks, then any overtimes."
        )
