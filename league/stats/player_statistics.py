"""List the statistics that are counted for players.

Box scores, game logs, totals, leaders, records, digests and careers all read `STATISTICS`, so a new statistic needs
only one entry there.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple

from engine.players.scorers import PlayerLine


class Statistic(NamedTuple):
    """A statistic is something that a player does a number of times in a game, and that adds up over games."""

    key: str  # used in JSON and spreadsheets, so it must never change
    heading: str
    description: str
    value: Callable[[PlayerLine], int]
    noun: str  # as in "Most threes"
    verb: str = "made"  # as in "Bird made 7 threes"
    needs_three_point_line: bool = False
    # These two tables have little room. Their JSON and spreadsheets still include every statistic.
    left_out_of: tuple[Literal["leaders", "careers"], ...] = ()


POINTS = Statistic("points", "Pts", "Points scored", lambda line: line.points, noun="points", verb="scored")

# These are in the order of a box score's columns.
STATISTICS = [
    Statistic(
        "field_goals",
        "FG",
        "Field goals made, including threes",
        lambda line: line.field_goals,
        noun="field goals",
        left_out_of=("leaders", "careers"),
    ),
    Statistic(
        "threes",
        "3P",
        "Three-point shots made",
        lambda line: line.threes,
        noun="threes",
        needs_three_point_line=True,
        left_out_of=("leaders",),
    ),
    Statistic(
        "free_throws",
        "FT",
        "Free throws made",
        lambda line: line.free_throws,
        noun="free throws",
        left_out_of=("leaders", "careers"),
    ),
    POINTS,
]


def points_first() -> list[Statistic]:
    """Return the statistics in the order of a record book."""
    return [POINTS, *(statistic for statistic in STATISTICS if statistic is not POINTS)]
