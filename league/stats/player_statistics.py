"""List the statistics that are counted for players, and add them up over games.

Box scores, game logs, totals, leaders, records, digests and careers all read `STATISTICS`, so a new statistic needs
only one entry there.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, NamedTuple

from engine.players.scorers import PlayerLine

DOUBLE_FIGURES = 10
_MAIN_KEYS = ("points", "rebounds", "assists", "steals", "blocks")


class Statistic(NamedTuple):
    """A statistic is something that a player does a number of times in a game, and that adds up over games."""

    key: str  # used in JSON and spreadsheets, so it must never change
    heading: str
    description: str
    value: Callable[[PlayerLine], int | None]  # None in a game in which it was not kept
    noun: str  # as in "Most threes"
    verb: str = "made"  # as in "Bird made 7 threes"
    needs_three_point_line: bool = False
    has_records: bool = True  # whether record books list the most in one game


class Percentage(NamedTuple):
    """A percentage is the shots of one kind that were made, of 100 tried."""

    key: str
    heading: str
    noun: str
    made: Statistic
    tried: Statistic


def _field(key: str, heading: str, description: str, noun: str, verb: str = "made", **options: bool) -> Statistic:
    """Return a statistic that is a field of a stat line."""
    return Statistic(key, heading, description, attrgetter(key), noun, verb, **options)


# These are in the order of a box score's columns.
STATISTICS = [
    _field("minutes", "Min", "Minutes played", "minutes", "played", has_records=False),
    _field("field_goals", "FG", "Field goals made, including threes", "field goals"),
    _field("field_goal_attempts", "FGA", "Field goals tried, including threes", "shots", "took", has_records=False),
    _field("threes", "3P", "Three-point shots made", "threes", needs_three_point_line=True),
    _field("three_attempts", "3PA", "Three-point shots tried", "threes tried", "had", has_records=False),
    _field("free_throws", "FT", "Free throws made", "free throws"),
    _field("free_throw_attempts", "FTA", "Free throws tried", "free throws tried", "had", has_records=False),
    _field("offensive_rebounds", "OR", "Offensive rebounds", "offensive rebounds", "had", has_records=False),
    _field("rebounds", "Reb", "Rebounds, including offensive ones", "rebounds", "had"),
    _field("assists", "Ast", "Assists", "assists", "had"),
    _field("steals", "Stl", "Steals", "steals", "had"),
    _field("blocks", "Blk", "Blocked shots", "blocks", "had"),
    _field("turnovers", "TO", "Turnovers", "turnovers", "had", has_records=False),
    _field("fouls", "PF", "Personal fouls", "fouls", "had", has_records=False),
    _field("points", "Pts", "Points scored", "points", "scored"),
]


def statistic(key: str) -> Statistic:
    return next(one for one in STATISTICS if one.key == key)


POINTS = statistic("points")
PERCENTAGES = [
    Percentage(key, heading, noun, statistic(made), statistic(tried))
    for key, heading, noun, made, tried in (
        ("field_goal_percent", "FG%", "field-goal percentage", "field_goals", "field_goal_attempts"),
        ("three_percent", "3P%", "three-point percentage", "threes", "three_attempts"),
        ("free_throw_percent", "FT%", "free-throw percentage", "free_throws", "free_throw_attempts"),
    )
]


def double_figures(line: PlayerLine) -> int:
    """Count how many of a stat line's points, rebounds, assists, steals and blocks reach ten."""
    return (
        (line.points >= DOUBLE_FIGURES)
        + ((line.rebounds or 0) >= DOUBLE_FIGURES)
        + (line.assists >= DOUBLE_FIGURES)
        + ((line.steals or 0) >= DOUBLE_FIGURES)
        + ((line.blocks or 0) >= DOUBLE_FIGURES)
    )


# These count a player's games of some kind. They add up as statistics do, but a box score has no column for them.
STARTS = Statistic("starts", "GS", "Games started", attrgetter("starter"), "starts")
DOUBLE_DOUBLES = Statistic(
    "double_doubles",
    "DD",
    "Double-doubles: games with ten or more in two of points, rebounds, assists, steals and blocks",
    lambda line: double_figures(line) >= 2,
    "double-doubles",
)
TRIPLE_DOUBLES = Statistic(
    "triple_doubles",
    "TD",
    "Triple-doubles: games with ten or more in three of points, rebounds, assists, steals and blocks",
    lambda line: double_figures(line) >= 3,
    "triple-doubles",
)
GAME_COUNTS = [STARTS, DOUBLE_DOUBLES, TRIPLE_DOUBLES]


def long_run_statistics() -> list[Statistic]:
    """Return the statistics whose totals over a season or a career are records, in the order of a record book."""
    return [*map(statistic, (*_MAIN_KEYS, "threes")), DOUBLE_DOUBLES, TRIPLE_DOUBLES]


def points_first() -> list[Statistic]:
    """Return the statistics that have records, in the order of a record book."""
    first = [statistic(key) for key in _MAIN_KEYS]
    return first + [one for one in STATISTICS if one.has_records and one not in first]


@dataclass(frozen=True)
class Figures:
    """Holds a player's or a team's statistics over some games. Both mappings go by the key of a statistic."""

    games: int
    totals: Mapping[str, int | None]  # None if the figure was kept in none of the games
    games_kept: Mapping[str, int]

    @property
    def points(self) -> int:
        return self.total("points")

    @property
    def average(self) -> float:
        """Return the points a game."""
        return self.points / self.games if self.games else 0.0

    def total(self, key: str) -> int:
        """Return a total, or zero if the figure was not kept."""
        return self.totals[key] or 0

    def per_game(self, key: str) -> float | None:
        """Return the average over the games in which a figure was kept, or None if there were none."""
        games = self.games_kept[key]
        return (self.totals[key] or 0) / games if games else None

    def percent(self, percentage: Percentage) -> float | None:
        """Return the shots made of 100 tried, or None if none were tried."""
        tried = self.totals[percentage.tried.key]
        return 100 * self.total(percentage.made.key) / tried if tried else None


def kept_values(lines: Sequence[PlayerLine], statistics: Iterable[Statistic]) -> dict[str, Sequence[int]]:
    """Return the values of each statistic in these stat lines, without those that were not kept."""
    # Turning the lines into columns in one step matters, because a season has 400,000 figures.
    fields = dict(zip(PlayerLine._fields, zip(*lines, strict=True), strict=False))
    values: dict[str, Sequence[int]] = {}
    for one in statistics:
        column: Sequence[Any] = fields.get(one.key) or tuple(map(one.value, lines))
        values[one.key] = [value for value in column if value is not None] if None in column else column
    return values


def figures_from(values: Mapping[str, Sequence[int]]) -> Figures:
    """Add up the result of `kept_values`, counting each stat line as one game."""
    games = len(values["points"])
    games_kept = {key: len(own) for key, own in values.items()}
    # Without a three-point line, a stat line has zero threes but no attempts. Such a game must not lower an average.
    games_kept |= {one.key: games_kept["three_attempts"] for one in STATISTICS if one.needs_three_point_line}
    return Figures(games, {key: sum(own) if own or not games else None for key, own in values.items()}, games_kept)


def add_up(lines: Sequence[PlayerLine]) -> Figures:
    """Add up some stat lines, counting each as one game."""
    return figures_from(kept_values(lines, STATISTICS))


def combine(parts: Sequence[Figures]) -> Figures:
    """Add up the figures of several sets of games. There must be at least one set."""
    played = [part for part in parts if part.games] or parts[:1]

    def total(key: str) -> int | None:
        kept = [value for part in played if (value := part.totals[key]) is not None]
        return sum(kept) if kept else None

    keys = played[0].totals
    games_kept = {key: sum(part.games_kept[key] for part in played) for key in keys}
    return Figures(sum(part.games for part in played), {key: total(key) for key in keys}, games_kept)
