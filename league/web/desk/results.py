"""Correct, clear or postpone one game, or write a note on it."""

import datetime

from flask import Blueprint, redirect, request
from werkzeug import Response
from wtforms import StringField, TextAreaField

from league import limits, parsing
from league.actions.competitions import personal
from league.actions.games import postponing, scoring
from league.actions.support.access import Outcome
from league.competition.facts import Game
from league.competition.games.lookup import find_game
from league.competition.games.postponing import allowed_days, can_move, next_free_day
from league.competition.situation import Situation
from league.errors import errors_for_field
from league.web import current
from league.web.desk.attempts import form_for, submit_form
from league.web.forms.base import Form, change_fields
from league.web.forms.fields import WholeNumberField
from league.web.responses import page
from league.web.urls import url

blueprint = Blueprint("results", __name__)

_LATEST_RESULTS = 24


class FindForm(Form):
    game = WholeNumberField(
        "Game number", needed=True, description="It is at the bottom of the game's page, and on its sheet."
    )


class ScoreForm(Form):
    visitor_points = WholeNumberField("Visitor", needed=True)
    home_points = WholeNumberField("Home", needed=True)
    lines = StringField(
        "Quarter by quarter, if you have it", description="Put the visitor first, like 25-22 30-28 19-24 27-25."
    )


class PostponeForm(Form):
    day = StringField("New day")


class NoteForm(Form):
    text = TextAreaField(
        "Your note",
        description=f"It is shown with the game on every page and post. Up to {limits.NOTE_LENGTH:,} characters.",
    )


def latest_results(situation: Situation, limit: int) -> list[Game]:
    """Return the newest results first, without the forfeits of days that are still to come."""
    return [game for game in reversed(situation.played) if game.score or game.day <= situation.day_reached][:limit]


@blueprint.get("/games")
def games() -> str | Response:
    form, situation = FindForm(formdata=request.args or None), current.situation()
    if request.args and form.validate():
        with form.catch_refusals(), errors_for_field("game"):
            return redirect(url().to(".game", number=find_game(situation, form.game.number or 0).number))
    return page("web/desk/games.html", "desk", form=form, latest=latest_results(situation, _LATEST_RESULTS))


@blueprint.route("/games/<int:number>", methods=["GET", "POST"])
def game(number: int) -> str | Response:
    access, situation = current.access(), current.situation()
    found, game_page = find_game(situation, number), url().game(number)
    score, clear = _score_form(found), form_for("clear", Form)
    note = form_for("note", NoteForm, text=situation.competition.notes.get(number))
    move = _postpone_form(found)

    def postpone() -> Outcome:
        day = parsing.parse_day(move.day.data or "", "day")
        return postponing.postpone(access, postponing.PostponeRequest(**change_fields(), game=number, day=day))

    def correct() -> Outcome:
        return scoring.score(
            access,
            scoring.ScoreRequest(
                **change_fields(),
                game=number,
                visitor_points=score.visitor_points.number or 0,
                home_points=score.home_points.number or 0,
                lines=parsing.parse_lines((score.lines.data or "").strip() or None),
            ),
        )

    def write_note() -> Outcome:
        return personal.set_note(
            access, personal.NoteRequest(**change_fields(), game=number, text=note.text.data or "")
        )

    def game_or_front_page(outcome: Outcome) -> str:
        return game_page if number in outcome.situation.by_number else url().front()

    return (
        submit_form("score", score, correct, game_or_front_page)
        or submit_form(
            "clear",
            clear,
            lambda: scoring.clear(access, scoring.GameChange(**change_fields(), game=number)),
            game_or_front_page,
        )
        or submit_form("note", note, write_note, game_page)
        or submit_form("move", move, postpone, game_page)
        or page(
            "web/desk/game.html",
            "desk",
            game=found,
            score=score,
            clear=clear,
            note=note,
            move=move,
            can_move=can_move(situation, found),
        )
    )


def _postpone_form(game: Game) -> PostponeForm:
    situation = current.situation()
    if not can_move(situation, game):
        return form_for("move", PostponeForm)
    reach = allowed_days(situation)
    days = (next_free_day(situation, game, game.day), reach[0], reach[-1])
    free, first, last = (str(datetime.date.fromordinal(day) if game.date else day) for day in days)
    form = form_for("move", PostponeForm, day=free)
    form.day.description = "This is the next free day for both teams. The game keeps its number and its dice."
    form.day.render_kw = {"type": "date" if game.date else "number", "min": first, "max": last, "required": True}
    return form


def _score_form(game: Game) -> ScoreForm:
    old, entrants = game.score, current.snapshot().entrants
    points = {"visitor_points": str(old.visitor_points), "home_points": str(old.home_points)} if old else {}
    form = form_for("score", ScoreForm, **points)
    form.visitor_points.label.text = entrants[game.visitor].name
    form.home_points.label.text = entrants[game.home].name
    return form
