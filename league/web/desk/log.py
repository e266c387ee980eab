"""Undo and redo changes."""

from flask import Blueprint, abort, request
from werkzeug import Response

from league.actions.competitions import log as changes
from league.actions.support.access import Change
from league.web import current
from league.web.forms.base import change_fields
from league.web.responses import redirect_after, referring_page
from league.web.urls import url

blueprint = Blueprint("log", __name__)


@blueprint.post("/log")
def log() -> Response:
    undo_or_redo = {"undo": changes.undo, "redo": changes.redo}.get(request.form.get("do", "")) or abort(400)
    outcome = undo_or_redo(current.access(), Change(**change_fields()))
    new_urls = url().of(outcome.situation.competition.name)  # undoing a rename changes every address
    has_same_name = new_urls.front() == url().front()
    return redirect_after(outcome, (has_same_name and referring_page()) or new_urls.to("club.log"))
