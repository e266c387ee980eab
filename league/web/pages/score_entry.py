"""Enter games that were played on paper: a grid of scores for a day or a team, or all the rolls of one game."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from flask import abort, request
from werkzeug import Response
from wtforms import TextAreaField

from engine.errors import InputError, quote_input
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
from league.web.forms.base import Form, change_fields, typed_values
from league.web.forms.fields import whole_number
from league.web.responses import page, redirect_after, redirect_to
from league.web.urls import own_path, url
from league.web.vocabulary import browser_text

blueprint = current.competition_blueprint("score_entry", __name__)

_PLAYED_SHOWN = 3  # a team's grid starts with a few played games, to help the user find their place
_POINTS = ("visitor_points", "home_points")
_COLUMNS = (*_POINTS, "lines")
_CELL = re.compile(rf"({'|'.join(_COLUMNS)})-([0-9]{{1,7}})")


class ScoreGrid:
    """Holds the scores that were typed for some games, and their errors."""

    def __init__(self, games: Sequence[Game], posted: Mapping[str, str]) -> None:
        self.games = list(games)
        self.typed: dict[int, dict[str, str]] = {}  # by game, then column
        self.faults: dict[int, tuple[str, str]] = {}  # by game: the column with the error, and the message
        for name, text in posted.items():
            if (cell := _CELL.fullmatch(name)) and text.strip():
                self.typed.setdefault(int(cell[2]), dict.fromkeys(_COLUMNS, ""))[cell[1]] = text.strip()

    @property
    def has_line_scores(self) -> bool:
        return any(row["lines"] for row in self.typed.values())

    @property
    def stray_faults(self) -> list[str]:
        """Return the errors of games that were in the grid when it was filled in, but no longer are."""
        shown = {game.number for game in self.games}
        return [text for number, (_, text) in self.faults.items() if number not in shown]

    def scores(self) -> list[PaperScore]:
        """Parse every typed row, or raise one error that holds the errors of all the rows."""
        scores, faults = [], {}
        for number, row in self.typed.items():
            try:
                scores.append(_parse_score(number, row))
            except InputError as error:
                faults[number] = error
        if faults:
            raise FaultyScoresError(faults)
        return scores

    def mark(self, faults: Mapping[int, InputError]) -> None:
        for number, error in faults.items():
            self.faults[number] = error.field if error.field in _COLUMNS else _POINTS[0], browser_text(error.parts)


def _parse_score(number: int, row: Mapping[str, str]) -> PaperScore:
    """Parse one row. A line score alone is enough, since it adds up to the final score."""
    line_score = parsing.parse_lines(row["lines"] or None)
    points = []
    for side, column in enumerate(_POINTS):
        if (typed := whole_number(row[column])) is not None:
            points.append(typed)
        elif row[column]:
            raise OptionError(f"{quote_input(row[column])} is not a number of points; type only digits.", field=column)
        elif line_score:
            points.append(sum(period[side] for period in line_score))
        else:
            raise OptionError("Give both teams' points, or neither.", field=column)
    check_points(points[0], points[1], line_score)
    return PaperScore(game=number, visitor_points=points[0], home_points=points[1], lines=line_score)


class NextDay(NamedTuple):
    label: str
    address: str


class RollsForm(Form):
    rolls = TextAreaField(
        "Or every roll of the game",
        description="Type them in order, like 35 45 64. The game then has its commentary, and can be watched again.",
    )


@blueprint.route("/days/<key>/scores", methods=["GET", "POST"])
def day(key: str) -> str | Response:
    snapshot = current.snapshot()
    games = snapshot.days.get(key) or abort(404)
    later = next((game for game in snapshot.situation.unplayed if game.day > games[0].day and may_play(game)), None)
    onward = NextDay(day_text(later), url().to("score_entry.day", key=day_key(later))) if later else None
    return _show_or_save_grid(day_text(games[0]), list(filter(may_play, games)), own_path(), onward=onward)


@blueprint.route("/teams/<int:number>/scores", methods=["GET", "POST"])
def team(number: int) -> str | Response:
    entrant = current.entrant(number)
    games = list(filter(may_play, current.snapshot().games_of[entrant.id]))
    first_open = next((at for at, game in enumerate(games) if not game.result), len(games))
    shown = games[max(0, first_open - _PLAYED_SHOWN) :]
    return _show_or_save_grid(entrant.name, shown, own_path(), team=entrant.id)


@blueprint.route("/games/<int:number>/scores", methods=["GET", "POST"])
def game(number: int) -> str | Response:
    found = find_game(current.situation(), number)
    if not may_play(found):
        raise NotAllowedError(f"Your team is not in game {number}; leave it to its owners.")
    return _show_or_save_grid(f"Game {number}", [found], url().game(number), form=RollsForm())


def _show_or_save_grid(
    title: str,
    games: Sequence[Game],
    destination: str,
    *,
    form: Form | None = None,
    team: int | None = None,
    onward: NextDay | None = None,
) -> str | Response:
    """Show a grid of these games. If it was submitted, save it and redirect to `destination`."""
    form, grid = form or Form(), ScoreGrid(games, typed_values())
    if form.is_submitted():
        if onward and "onward" in request.form:
            destination = onward.address
            if not grid.typed:
                return redirect_to(destination)
        with form.catch_refusals():
            return redirect_after(_store(form, grid), destination)
        if isinstance(form.refusal, FaultyScoresError):
            grid.mark(form.refusal.faults)
        form.seen = None  # the page that comes back shows each game as it now stands
    return page("web/play/scores.html", "games", title=title, grid=grid, form=form, team=team, onward=onward)


def _store(form: Form, grid: ScoreGrid) -> Outcome:
    """Store the rolls if any were typed, and otherwise the scores, whichever button was pressed."""
    rolls = (form.rolls.data or "").strip() if isinstance(form, RollsForm) else ""
    if not rolls:
        return scoring.enter_scores(current.access(), scoring.ScoresRequest(**change_fields(), scores=grid.scores()))
    if grid.typed:
        raise OptionError("The rolls decide the score, so give only one of the two. Empty the other.", field="rolls")
    whole = rolling.WholeGameRequest(**change_fields(), game=grid.games[0].number, rolls=parsing.parse_rolls(rolls))
    return rolling.enter_rolls(current.access(), whole)
