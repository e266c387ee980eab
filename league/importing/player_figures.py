"""Read the counts and percentages of a table of players, whether it has averages or season totals."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from league.importing.cells import CellError, comparison_key, decimal_number, is_blank, quote_cell
from league.importing.table import Row, Table

# These are counts. A column in which two are above these limits has season totals.
_MOST_IN_A_GAME = {
    **dict.fromkeys(("average", "minutes", "field_goal_attempts"), 60),
    **dict.fromkeys(("rebounds", "offensive_rebounds", "defensive_rebounds", "assists"), 30),
    **dict.fromkeys(("field_goals_made", "threes_made", "three_attempts"), 30),
    **dict.fromkeys(("free_throws_made", "free_throw_attempts"), 30),
    **dict.fromkeys(("steals", "blocks", "turnovers", "fouls"), 10),
}
_ON_A_CARD = (
    "average",
    "minutes",
    "rebounds",
    "offensive_rebounds",
    "assists",
    "steals",
    "blocks",
    "turnovers",
    "fouls",
)
# For each kind of shot, these are the fields for those made, those tried and the percentage.
_SHOTS = (
    ("field_goals_made", "field_goal_attempts", "field_goal_percent"),
    ("threes_made", "three_attempts", "three_percent"),
    ("free_throws_made", "free_throw_attempts", "free_throw_percent"),
)
_MADE = {made for made, _, _ in _SHOTS}
_PERCENTAGES = ("two_percent", *(percent for _, _, percent in _SHOTS))
_ROUNDING = 0.2  # how far the points may be from the shots made, when each average has one decimal

_PER_GAME_HEADING = re.compile(r"(?:pg|game|avg|average|(?:pts|min|reb|ast|stl|blk)g)$")
_WHOLE = re.compile(r"\d+(?:[.,]0{1,2})?")
_THOUSANDS = re.compile(r"[1-9][,. '’]\d{3}")
_CLOCK = re.compile(r"(\d{1,4}):([0-5]\d)(?::00)?")
_MADE_AND_TRIED = re.compile(r"([\d.,]+) ?[-–/] ?([\d.,]+)")


class FigureColumns:
    """Holds how each column of figures in one table is written, which no single cell can tell."""

    def __init__(self, table: Table, rows: Sequence[Row]) -> None:
        self._table = table
        texts = {
            field: [text for row in rows if not is_blank(text := _first_of_pair(field, row.text(field)))]
            for field in (*_MOST_IN_A_GAME, *_PERCENTAGES)
            if field in table.field_columns
        }
        self._counts = [field for field in texts if field in _MOST_IN_A_GAME]
        has_hundreds = any(text.isdecimal() and len(text) > 2 for field in self._counts for text in texts[field])
        self._whole = {field for field in self._counts if _are_whole(texts[field], has_hundreds)}
        self._totals = self._columns_of_totals(texts)
        # A percentage of shots is written as .456 or as 45.6.
        self._scales = {field: _scale_of(texts[field]) for field in _PERCENTAGES if field in texts}
        if self._totals and "games" in table.field_columns:
            table.reading.guess("the figures are season totals, so they are divided by the games played")

    def read(self, row: Row, games: int | None) -> dict[str, Any]:
        """Return the figures of a typed card that this row gives, directly or by calculation."""
        counts = self._per_game(row, games)
        figures: dict[str, float] = {}
        for field, scale in self._scales.items():
            if (percent := row.value(field, percent_cell)) is not None:
                figures[field] = scale * percent
        for made, tried, percent_field in _SHOTS:
            if counts.get(made, 0) > counts.get(tried, float("inf")):
                row.fault(made, "more shots are made than tried; correct one of them")
            elif made in counts and counts.get(tried):
                figures.setdefault(percent_field, 100 * counts[made] / counts[tried])
            elif tried in counts and percent_field in figures:
                counts.setdefault(made, counts[tried] * figures[percent_field] / 100)
        _add_sums(counts)
        figures |= {field: counts[field] for field in _ON_A_CARD if field in counts}
        return {field: round(figure, 1) for field, figure in figures.items()} | _parts_of_points(counts)

    def _columns_of_totals(self, texts: Mapping[str, list[str]]) -> set[str]:
        """Return the fields that hold totals: those too high for a game, and the whole numbers beside such points."""
        unclear = {field for field in self._counts if not _PER_GAME_HEADING.search(self._heading(field))}
        too_high = {
            field
            for field in unclear
            if sum(_size_of(text, field in self._whole) > _MOST_IN_A_GAME[field] for text in texts[field]) > 1
        }
        if "average" in too_high or (too_high and "average" not in unclear):
            return too_high | (unclear & self._whole) - {"minutes"}
        return too_high

    def _heading(self, field: str) -> str:
        return comparison_key(self._table.header.cells[self._table.field_columns[field][0]])

    def _per_game(self, row: Row, games: int | None) -> dict[str, float]:
        counts: dict[str, float] = {}
        totals = [field for field in self._counts if field in self._totals and not is_blank(row.text(field))]
        if totals and is_blank(row.text("games")):
            problem = "looks like a season's total; give the games played in a column called G, or give averages"
            row.fault(totals[0], f"{quote_cell(row.text(totals[0]))} {problem}")
        tried_of = {made: tried for made, tried, _ in _SHOTS}
        for field in self._counts:
            numbers = row.value(field, partial(_counts_in, field, field in self._whole)) or ()
            if divisor := games if field in self._totals else 1:
                for name, number in zip((field, tried_of.get(field, "")), numbers, strict=False):
                    counts[name] = number / divisor
        return counts


def percent_cell(text: str) -> float | None:
    """Parse a percentage, with or without its sign. A spreadsheet shows an error for that of no shots."""
    return None if text == "#DIV/0!" else decimal_number(text.removesuffix("%").strip())


def minutes_cell(text: str) -> float | None:
    """Parse minutes, written as 36.5 or as 36:30."""
    clock = _CLOCK.fullmatch(text)
    return round(int(clock[1]) + int(clock[2]) / 60, 1) if clock else decimal_number(text)


def _counts_in(field: str, is_whole: bool, text: str) -> list[float]:
    """Parse a count. A cell of shots such as 8.1-17.2 has two: those made, and those tried."""
    pair = _MADE_AND_TRIED.fullmatch(text) if field in _MADE else None
    parse = minutes_cell if field == "minutes" else decimal_number
    parts = [_without_separator(part) if is_whole else part for part in (pair.groups() if pair else [text])]
    numbers = [number for part in parts if (number := parse(part)) is not None]
    if any(number < 0 for number in numbers):
        raise CellError(f"{quote_cell(text)} is negative; give 0 or more")
    return numbers


def _first_of_pair(field: str, text: str) -> str:
    return pair[1] if field in _MADE and (pair := _MADE_AND_TRIED.fullmatch(text)) else text


def _are_whole(texts: Sequence[str], has_hundreds: bool) -> bool:
    """Check whether a column has whole numbers. 2,491 is one, and so is 2.491 in a table that `has_hundreds`."""
    others = [text for text in texts if not _WHOLE.fullmatch(text) and _size_of(text, True)]
    return all(_THOUSANDS.fullmatch(text) and (has_hundreds or "." not in text) for text in others)


def _without_separator(text: str) -> str:
    return text[0] + text[2:] if _THOUSANDS.fullmatch(text) else text


def _size_of(text: str, is_whole: bool) -> float:
    """Return the number in a cell, or 0 if it has none. The fault is reported when its row is read."""
    try:
        return minutes_cell(_without_separator(text) if is_whole else text) or 0
    except CellError:
        return 0


def _scale_of(texts: Sequence[str]) -> int:
    """Return 100 if most of a column's percentages are written as fractions, and otherwise 1."""
    sizes = [size for text in texts if (size := _size_of(text.removesuffix("%").strip(), False))]
    return 100 if 2 * sum(size <= 1 for size in sizes) > len(sizes) else 1


def _add_sums(counts: dict[str, float]) -> None:
    """Add the counts that a table leaves out, where they follow from the others."""
    if "defensive_rebounds" in counts and "offensive_rebounds" in counts:
        counts.setdefault("rebounds", counts["defensive_rebounds"] + counts["offensive_rebounds"])
    elif "defensive_rebounds" in counts and "rebounds" in counts:
        counts["offensive_rebounds"] = max(0, counts["rebounds"] - counts["defensive_rebounds"])
    if "field_goals_made" in counts and "free_throws_made" in counts:
        as_twos = 2 * counts["field_goals_made"] + counts["free_throws_made"]
        counts.setdefault("average", as_twos + counts.get("threes_made", 0))
        extra_points = counts["average"] - as_twos
        counts.setdefault("threes_made", extra_points if extra_points > _ROUNDING else 0)


def _parts_of_points(counts: Mapping[str, float]) -> dict[str, int]:
    """Return the percentages of a player's points that come from threes and from free throws, if they are known."""
    parts: dict[str, int] = {}
    for field, made, value in (("threes", "threes_made", 3), ("free_throws", "free_throws_made", 1)):
        if made in counts and counts.get("average"):
            parts[field] = round(min(100 - sum(parts.values()), 100 * value * counts[made] / counts["average"]))
    return parts
