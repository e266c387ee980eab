"""Load the game's five charts from the CSV files in `data/`, on first use. Each chart maps a roll to its row.

Some cells have a mark. "HF" changes the result for a heavy favorite, and "HU" changes it for a heavy underdog.
"""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from engine.data_files import read_rows

FINAL_TICKS_COLUMNS = ("up_3_or_more", "up_0_to_2", "down_1_or_2", "down_3", "down_4_or_more")
LAST_SHOT_COLUMNS = ("down_0_to_2", "down_3_or_more", "halftime")
CODE_POINTS = {
    "3P": 3,
    "HC": 3,
    "J": 2,
    "L": 2,
    "D": 2,
    "tapG": 2,
    "FT3": 3,
    "FT2": 2,
    "FT1": 1,
    "FT0": 0,
    "M": 0,
    "T": 0,
    "tapM": 0,
}


class LaunchRow(NamedTuple):
    """Holds one row of the Action Launch chart. The team with the advantage scores the first number of each pair."""

    advantage: str  # "favorite", "underdog" or "rare"
    quarters: tuple[tuple[int, int], ...]  # empty for a Rare Play
    if_even: tuple[int, int] | None  # replaces every quarter's points in an even matchup
    last_shot: bool  # whether a last shot follows, if this highlight ends the first half
    theme: str


class BigPlay(NamedTuple):
    """Holds one cell of the Big Play chart, for either the first or the second half."""

    points: int
    scorer: str  # a role, or "" for anyone
    play: str
    mark: str  # "HF", "HU" or ""


class RarePlay(NamedTuple):
    """Holds one cell of the Rare Play chart, for either early or late in the game."""

    visitor_points: int
    home_points: int
    theme: str


class Shot(NamedTuple):
    """Holds one cell of the Final Ticks chart or the Last Shot chart."""

    code: str  # such as "L+FT1"
    points: int
    mark: str  # "HF", "HU" or ""
    leaves_time: bool  # "bb": on the fourth possession, the other team gets a last shot


@cache
def action_launch() -> Mapping[int, LaunchRow]:
    """Return each roll's row of the Action Launch chart."""
    return {
        roll: LaunchRow(
            row["advantage"],
            tuple(_parse_points(row[quarter]) for quarter in ("q1", "q2", "q3", "q4") if row[quarter]),
            _parse_points(row["if_even"]) if row["if_even"] else None,
            row["last_shot"] == "yes",
            row["theme"],
        )
        for roll, row in _read_chart("action_launch").items()
    }


@cache
def big_plays() -> Mapping[int, tuple[BigPlay, ...]]:
    """Return each roll's two Big Play cells: one for the first half and one for the second."""
    return {
        roll: tuple(
            BigPlay(int(row[f"{half}_points"]), row[f"{half}_scorer"], row[f"{half}_play"], row["mark"])
            for half in ("first_half", "second_half")
        )
        for roll, row in _read_chart("big_plays").items()
    }


@cache
def rare_plays() -> Mapping[int, tuple[RarePlay, ...]]:
    """Return each roll's two Rare Play cells: one for the first three quarters and one for the rest of the game."""
    return {
        roll: tuple(
            RarePlay(int(row[f"{when}_visitor"]), int(row[f"{when}_home"]), row[f"{when}_theme"])
            for when in ("early", "late")
        )
        for roll, row in _read_chart("rare_plays").items()
    }


@cache
def final_ticks() -> Mapping[int, Mapping[str, Shot]]:
    """Return each roll's Final Ticks cells, keyed by the names in FINAL_TICKS_COLUMNS."""
    return _read_shot_chart("final_ticks", FINAL_TICKS_COLUMNS)


@cache
def last_shot() -> Mapping[int, Mapping[str, Shot]]:
    """Return each roll's Last Shot cells, keyed by the names in LAST_SHOT_COLUMNS."""
    return _read_shot_chart("last_shot", LAST_SHOT_COLUMNS)


def _read_chart(name: str) -> dict[int, dict[str, str]]:
    return {int(row["roll"]): row for row in read_rows(name)}


def _parse_points(cell: str) -> tuple[int, int]:
    first, second = cell.split("-")
    return int(first), int(second)


def _read_shot_chart(name: str, columns: tuple[str, ...]) -> dict[int, dict[str, Shot]]:
    return {roll: {column: _parse_shot(row[column]) for column in columns} for roll, row in _read_chart(name).items()}


@cache
def _parse_shot(cell: str) -> Shot:
    code, _, note = cell.partition(" ")
    points = sum(CODE_POINTS[part] for part in code.split("+"))
    return Shot(code, points, "" if note == "bb" else note, note == "bb")
