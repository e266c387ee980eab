"""Undo and redo."""

from flask import Blueprint, abort, request
from werkzeug import Response

from league.actions.competitions import log as changes
from league.actions.support.access import Change
from league.web import current
from league.web.forms.base import change
from league.web.responses import back, done
from league.web.urls import url

blueprint = Blueprint("log", __name__)


@blueprint.post("/log")
def log() -> Response:
    move = {"undo": changes.undo, "redo": changes.redo}.get(request.form.get("do", "")) or abort(400)
    outcome = move(current.access(), Change(**change()))
    now = url().of(outcome.situation.competition.name)  # undoing a rename changes every address
    return done(outcome, (now.front() == url().front() and back()) or now.to("club.log"))
