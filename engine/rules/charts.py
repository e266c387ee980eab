"""The game's five charts, read on first use from the CSV files in `data/`. Each maps a roll to its row."""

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
    """A row of the Action Launch chart. In a cell, the team with the advantage takes the first figure."""

    advantage: str  # "favorite", "underdog" or "rare"
    quarters: tuple[tuple[int, int], ...]  # empty for a Rare Play
    if_even: tuple[int, int] | None
    last_shot: bool
    theme: str


class BigPlay(NamedTuple):
    """One half's cell of the Big Play chart."""

    points: int
    scorer: str  # a role, or "" for anyone
    play: str
    mark: str  # "HF", "HU" or ""


class RarePlay(NamedTuple):
    """The early or the late cell of the Rare Play chart."""

    visitor_points: int
    home_points: int
    theme: str


class Shot(NamedTuple):
    """A cell of the Final Ticks or the Last Shot chart."""

    code: str  # such as "L+FT1"
    points: int
    mark: str  # "HF", "HU" or ""
    leaves_time: bool  # "bb": on the fourth possession, the other team gets a last shot


@cache
def action_launch() -> Mapping[int, LaunchRow]:
    return {
        roll: LaunchRow(
            row["advantage"],
            tuple(_pair(row[quarter]) for quarter in ("q1", "q2", "q3", "q4") if row[quarter]),
            _pair(row["if_even"]) if row["if_even"] else None,
            row["last_shot"] == "yes",
            row["theme"],
        )
        for roll, row in _read("action_launch").items()
    }


@cache
def big_plays() -> Mapping[int, tuple[BigPlay, ...]]:
    """Each roll's cells for the first and the second half."""
    return {
        roll: tuple(
            BigPlay(int(row[f"{half}_points"]), row[f"{half}_scorer"], row[f"{half}_play"], row["mark"])
            for half in ("first_half", "second_half")
        )
        for roll, row in _read("big_plays").items()
    }


@cache
def rare_plays() -> Mapping[int, tuple[RarePlay, ...]]:
    """Each roll's cells for the first three quarters, and for the fourth and overtime."""
    return {
        roll: tuple(
            RarePlay(int(row[f"{when}_visitor"]), int(row[f"{when}_home"]), row[f"{when}_theme"])
            for when in ("early", "late")
        )
        for roll, row in _read("rare_plays").items()
    }


@cache
def final_ticks() -> Mapping[int, Mapping[str, Shot]]:
    """Each roll's cells by the names in FINAL_TICKS_COLUMNS."""
    return _shots("final_ticks", FINAL_TICKS_COLUMNS)


@cache
def last_shot() -> Mapping[int, Mapping[str, Shot]]:
    """Each roll's cells by the names in LAST_SHOT_COLUMNS."""
    return _shots("last_shot", LAST_SHOT_COLUMNS)


def _read(name: str) -> dict[int, dict[str, str]]:
    return {int(row["roll"]): row for row in read_rows(name)}


def _pair(cell: str) -> tuple[int, int]:
    first, second = cell.split("-")
    return int(first), int(second)


def _shots(name: str, columns: tuple[str, ...]) -> dict[int, dict[str, Shot]]:
    return {roll: {column: _shot(row[column]) for column in columns} for roll, row in _read(name).items()}


@cache
def _shot(cell: str) -> Shot:
    code, _, note = cell.partition(" ")
    points = sum(CODE_POINTS[part] for part in code.split("+"))
    return Shot(code, points, "" if note == "bb" else note, note == "bb")
