"""Games played on paper: a grid for a day's or a team's scores, and one game's whole list of rolls."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from flask import abort, request
from werkzeug import Response
from wtforms import TextAreaField

from engine.errors import InputError, quoted
from league import parsing
from league.actions.games import rolling, scoring
from league.actions.games.scoring import PaperScore, check_points
from league.actions.support.access import Outcome
from league.competition.facts import Game
from league.competition.games.lookup import find_game
from league.errors import FaultyScoresError, NotAllowedError, OptionError
from league.reports.site.links import day_key
from league.reports.views.wording import day_text
from league.web import current
from league.web.access.permissions import may_play
from league.web.forms.base import Form, change, typed
from league.web.forms.fields import whole_number
from league.web.responses import done, go, page
from league.web.urls import url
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


blueprint = current.competition_blueprint("paper", __name__)

_PLAYED_SHOWN = 3  # of a team's games, so that its user finds the place


class NextDay(NamedTuple):
    label: str
    address: str


class RollsForm(Form):
    rolls = TextAreaField(
        "Or every roll of the game",
        description="In order, as 35 45 64. The game then has its commentary, and can be watched again.",
    )


@blueprint.route("/days/<key>/scores", methods=["GET", "POST"])
def day(key: str) -> str | Response:
    edition = current.edition()
    games = edition.days.get(key) or abort(404)
    later = next((game for game in edition.situation.unplayed if game.day > games[0].day and may_play(game)), None)
    onward = NextDay(day_text(later), url().to("paper.day", key=day_key(later))) if later else None
    return _grid(day_text(games[0]), list(filter(may_play, games)), request.path, onward=onward)


@blueprint.route("/teams/<int:number>/scores", methods=["GET", "POST"])
def team(number: int) -> str | Response:
    entrant = current.entrant(number)
    games = list(filter(may_play, current.edition().games_of[entrant.id]))
    first_open = next((at for at, game in enumerate(games) if not game.result), len(games))
    shown = games[max(0, first_open - _PLAYED_SHOWN) :]
    return _grid(entrant.name, shown, request.path, team=entrant.id)


@blueprint.route("/games/<int:number>/scores", methods=["GET", "POST"])
def game(number: int) -> str | Response:
    found = find_game(current.situation(), number)
    if not may_play(found):
        raise NotAllowedError(f"Your team is not in game {number}; leave it to its owners.")
    return _grid(f"Game {number}", [found], url().game(number), form=RollsForm())


def _grid(
    title: str,
    games: Sequence[Game],
    then: str,
    *,
    form: Form | None = None,
    team: int | None = None,
    onward: NextDay | None = None,
) -> str | Response:
    form, grid = form or Form(), ScoreGrid(games, typed())
    if form.is_submitted():
        if onward and "onward" in request.form:
            then = onward.address
            if not grid.typed:
                return go(then)
        with form.refusals():
            return done(_store(form, grid), then)
        if isinstance(form.refusal, FaultyScoresError):
            grid.mark(form.refusal.faults)
        form.seen = None  # the page that comes back shows each game as it now stands
    return page("web/play/scores.html", "games", title=title, grid=grid, form=form, team=team, onward=onward)


def _store(form: Form, grid: ScoreGrid) -> Outcome:
    """Store the rolls if any were typed, and otherwise the scores, whichever button was pressed."""
    rolls = (form.rolls.data or "").strip() if isinstance(form, RollsForm) else ""
    if not rolls:
        return scoring.enter_scores(current.access(), scoring.ScoresRequest(**change(), scores=grid.scores()))
    if grid.typed:
        raise OptionError("The rolls make the score, so give only one of the two; empty the other.", field="rolls")
    whole = rolling.WholeGameRequest(**change(), game=grid.games[0].number, rolls=parsing.parse_rolls(rolls))
    return rolling.enter_rolls(current.access(), whole)
