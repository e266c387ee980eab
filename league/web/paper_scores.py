"""Games played on paper: a grid for a day's or a team's scores, and one game's whole list of rolls."""

from collections.abc import Sequence

from flask import abort, request
from werkzeug import Response
from wtforms import TextAreaField

from league import parsing
from league.actions import rolling, scoring
from league.competition.facts import Game
from league.competition.lookup import find_game
from league.errors import FaultyScoresError, NotAllowedError
from league.reports.site.links import day_key
from league.reports.views.wording import day_text
from league.web import current
from league.web.forms import Form, change, typed
from league.web.permissions import may_play
from league.web.responses import done, page
from league.web.score_grid import ScoreGrid
from league.web.urls import url

blueprint = current.competition_blueprint("paper", __name__)

_PLAYED_SHOWN = 3  # of a team's games, so that its user finds the place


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
    onward = later and (day_text(later), url().to("paper.day", key=day_key(later)))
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
    return _grid(f"Game {number}", [found], url().game(number), rolls_form=RollsForm(formdata=None))


@blueprint.post("/games/<int:number>/rolls")
def rolls(number: int) -> str | Response:
    form = RollsForm()
    with form.refusals():
        whole = rolling.WholeGameRequest(**change(), game=number, rolls=parsing.parse_rolls(form.rolls.data or ""))
        return done(rolling.enter_rolls(current.access(), whole), url().game(number))
    grid = ScoreGrid([find_game(current.situation(), number)], {})
    return _page(f"Game {number}", grid, Form(formdata=None), rolls_form=form)


def _grid(title: str, games: Sequence[Game], then: str, **facts: object) -> str | Response:
    form, grid = Form(), ScoreGrid(games, typed())
    if form.is_submitted():
        with form.refusals():
            stored = scoring.enter_scores(current.access(), scoring.ScoresRequest(**change(), scores=grid.scores()))
            return done(stored, then)
        if isinstance(form.refusal, FaultyScoresError):
            grid.mark(form.refusal.faults)
        form.seen = None  # the page that comes back shows each game as it now stands
    return _page(title, grid, form, **facts)


def _page(title: str, grid: ScoreGrid, form: Form, **facts: object) -> str:
    facts = {"team": None, "onward": None, "rolls_form": None} | facts
    return page("web/play/scores.html", "games", title=title, grid=grid, form=form, **facts)
