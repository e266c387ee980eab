"""Every change, with undo and redo."""

from flask import Blueprint, abort, request
from werkzeug import Response

from league.actions import log as changes
from league.actions.frame import Change
from league.web import current
from league.web.forms import change
from league.web.responses import back, done, page
from league.web.urls import url

blueprint = Blueprint("log", __name__)

_LATEST = 100


@blueprint.route("/log", methods=["GET", "POST"])
def log() -> str | Response:
    if request.method == "POST":
        move = {"undo": changes.undo, "redo": changes.redo}.get(request.form.get("do", "")) or abort(400)
        outcome = move(current.access(), Change(**change()))
        now = url().of(outcome.situation.competition.name)  # undoing a rename changes every address
        return done(outcome, (now.front() == url().front() and back()) or now.to(".log"))
    current.kept()  # first, so that the revision which the buttons carry is never newer than their words
    most = None if "all" in request.args else _LATEST
    found = changes.read_log(current.access(), current.name(), most and most + 1)
    has_more = most is not None and len(found.entries) > most
    return page("web/desk/log.html", "desk", log=found, entries=found.entries[:most], has_more=has_more)
