"""A form that has been acted on is never acted on again: the second time, it is sent where it went the first."""

import time

from flask import g, request, session
from werkzeug import Response
from werkzeug.exceptions import BadRequest

from league.actions.friends import link_auth
from league.web import current, unsaved
from league.web.app_state import app_state
from league.web.forms.base import can_return, change
from league.web.forms.form_tokens import Drawn, new_token
from league.web.memory.flash import Message
from league.web.memory.forms import Answer
from league.web.responses import go

_DOUBLE_CLICK_SECONDS = 1.5
_LONGEST_TOKEN = 64


def claim() -> Response | None:
    if request.method != "POST" or request.routing_exception:
        return None
    token = request.form.get("once", "")
    if not 0 < len(token) <= _LONGEST_TOKEN:
        raise BadRequest
    if earlier := app_state().sent_forms.claim(token):
        return _answer_again(token, earlier)
    g.once = token
    return _return_after_restart() if _may_have_been_saved(token) else None


def refuse_out_of_date() -> Response:
    """Return a form whose CSRF token does not fit the browser's cookie, and say why it does not."""
    token, state = request.form.get("once", ""), app_state()
    if earlier := state.sent_forms.find(token):
        return _answer_again(token, earlier)
    if _may_have_been_saved(token):
        return _return_after_restart()
    return unsaved.return_form(Message(why_out_of_date(), "warning"))


def why_out_of_date() -> str:
    # A shared server signs its forms with the same secret in every run.
    was_restarted = not app_state().door and Drawn.of(request.form.get("once", "")).run != app_state().run
    cause = "hmb was started again" if was_restarted else "Your browser dropped hmb's cookie"
    return f"{cause} after that page was opened, so nothing was saved. Send the form again."


def settle(response: Response) -> Response:
    """A form that was refused may be sent again."""
    if "once" in g and response.location and "refused" not in g:
        answer = Answer(response.location, g.get("messages", ()), time.monotonic(), _fingerprint())
        app_state().sent_forms.answer(g.once, answer)
        _note_saved(g.once)
    return response


def release(_error: BaseException | None) -> None:
    if "once" in g:
        app_state().sent_forms.release(g.pop("once"))


def _answer_again(token: str, earlier: Answer) -> Response:
    _note_saved(token)
    is_same_form = earlier.fingerprint == _fingerprint()
    if not is_same_form and can_return():
        text = "That form had been sent already, so nothing more was saved. To use it a second time, send it again."
        why = Message(text, "warning", ("See what it did the first time", earlier.location))
        return unsaved.return_form(why, once=new_token())
    if time.monotonic() - earlier.time < _DOUBLE_CLICK_SECONDS:
        return go(earlier.location, *earlier.messages)
    return go(earlier.location, Message("That form had been sent already, so nothing more was saved.", "warning"))


def _may_have_been_saved(token: str) -> bool:
    """Tell whether an earlier run of the server, whose answers are forgotten, could have acted on this form."""
    then = Drawn.of(token)
    if then.run == app_state().run:
        return False
    if request.blueprint == "desk.links":  # links have no revision
        return True
    if then.revision == str(current.reading().revision):
        return False
    # The next season is another competition, so this one's log would not show it.
    seen = change()["seen"] if g.competition and request.blueprint != "going_on" else None
    return seen is None or link_auth.has_acted_since(current.access(), current.name(), seen)


def _return_after_restart() -> Response:
    text = "hmb was started again, and that form may have been sent already. Look, and send it again if it was not."
    return unsaved.return_form(Message(text, "warning"), once=new_token())


def _fingerprint() -> int:
    """Identify what was sent, so that a form with other values is not taken for a second click."""
    fields = (pair for pair in request.form.items(multi=True) if pair[0] not in ("csrf_token", "seen"))
    return hash((*fields, *(file.filename for _, file in request.files.items(multi=True))))


def _note_saved(token: str) -> None:
    """Let the next page tell typed.js that this form needs no keeping."""
    if "Hmb-Stay" not in request.headers:
        session["saved"] = token
