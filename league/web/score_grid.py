"""The cells of a grid of scores: what was typed in each, and what is wrong with it."""

import re
from collections.abc import Mapping, Sequence

from engine.errors import InputError, quoted
from league import parsing
from league.actions.scoring import PaperScore, check_points
from league.competition.facts import Game
from league.errors import FaultyScoresError, OptionError
from league.web.fields import whole_number
from league.web.vocabulary import in_our_words

_POINTS = ("visitor_points", "home_points")
_COLUMNS = (*_POINTS, "lines")
_CELL = re.compile(rf"({'|'.join(_COLUMNS)})-([0-9]{{1,7}})")


class ScoreGrid:
    def __init__(self, games: Sequence[Game], posted: Mapping[str, str]) -> None:
        self.games = list(games)
        self.typed: dict[int, dict[str, str]] = {}  # by game, then column
        self.faults: dict[int, tuple[str, str]] = {}  # a game's column at fault, and why
        for name, text in posted.items():
            if (cell := _CELL.fullmatch(name)) and text.strip():
                self.typed.setdefault(int(cell[2]), dict.fromkeys(_COLUMNS, ""))[cell[1]] = text.strip()

    @property
    def has_lines(self) -> bool:
        return any(row["lines"] for row in self.typed.values())

    @property
    def stray_faults(self) -> list[str]:
        """Of games that were in the grid when it was filled in, and are no longer."""
        shown = {game.number for game in self.games}
        return [text for number, (_, text) in self.faults.items() if number not in shown]

    def scores(self) -> list[PaperScore]:
        scores, faults = [], {}
        for number, row in self.typed.items():
            try:
                scores.append(_score(number, row))
            except InputError as error:
                faults[number] = error
        if faults:
            raise FaultyScoresError(faults)
        return scores

    def mark(self, faults: Mapping[int, InputError]) -> None:
        for number, error in faults.items():
            self.faults[number] = error.field if error.field in _COLUMNS else _POINTS[0], in_our_words(error.parts)


def _score(number: int, row: Mapping[str, str]) -> PaperScore:
    """Lines alone are enough: they add up to the score."""
    lines = parsing.parse_lines(row["lines"] or None)
    points = []
    for side, column in enumerate(_POINTS):
        if (typed := whole_number(row[column])) is not None:
            points.append(typed)
        elif row[column]:
            raise OptionError(f"{quoted(row[column])} is not a number of points; type digits alone.", field=column)
        elif lines:
            points.append(sum(line[side] for line in lines))
        else:
            raise OptionError("Give both teams' points, or neither.", field=column)
    check_points(points[0], points[1], lines)
    return PaperScore(game=number, visitor_points=points[0], home_points=points[1], lines=lines)
