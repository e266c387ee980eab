"""Make sure that a form is saved only once. If it is sent again, redirect to where it led the first time."""

import time

from flask import g, request, session
from werkzeug import Response
from werkzeug.exceptions import BadRequest

from league.actions.friends import link_auth
from league.web import current, unsaved
from league.web.app_state import app_state
from league.web.forms.base import can_return, change_fields
from league.web.forms.form_tokens import TokenOrigin, new_token
from league.web.memory.flash import Message
from league.web.memory.forms import Answer
from league.web.responses import redirect_to

_DOUBLE_CLICK_SECONDS = 1.5
_MAX_TOKEN_LENGTH = 64


def claim_token() -> Response | None:
    """Reserve a posted form's token for this request, or answer at once if the form was already sent."""
    if request.method != "POST" or request.routing_exception:
        return None
    token = request.form.get("once", "")
    if not 0 < len(token) <= _MAX_TOKEN_LENGTH:
        raise BadRequest
    if earlier := app_state().sent_forms.claim(token):
        return _answer_repeated_form(token, earlier)
    g.form_token = token
    return _return_after_restart() if _may_have_been_saved(token) else None


def refuse_out_of_date() -> Response:
    """Send back a form whose CSRF token does not match the browser's cookie, and say why."""
    token, state = request.form.get("once", ""), app_state()
    if earlier := state.sent_forms.find(token):
        return _answer_repeated_form(token, earlier)
    if _may_have_been_saved(token):
        return _return_after_restart()
    return unsaved.return_form(Message(why_out_of_date(), "warning"))


def why_out_of_date() -> str:
    """Return the message for a form whose CSRF token does not match."""
    # A shared server signs its forms with the same secret in every run.
    was_restarted = (
        not app_state().share_config and TokenOrigin.of(request.form.get("once", "")).run_id != app_state().run_id
    )
    cause = "hmb was started again" if was_restarted else "Your browser dropped hmb's cookie"
    return f"{cause} after that page was opened, so nothing was saved. Send the form again."


def remember_response(response: Response) -> Response:
    """Remember the response to a form that was saved. A refused form is not remembered, so it may be sent again."""
    if "form_token" in g and response.location and "refused" not in g:
        answer = Answer(response.location, g.get("messages", ()), time.monotonic(), _fingerprint())
        app_state().sent_forms.answer(g.form_token, answer)
        _note_saved(g.form_token)
    return response


def release_token(_error: BaseException | None) -> None:
    """Release the token that this request reserved."""
    if "form_token" in g:
        app_state().sent_forms.release(g.pop("form_token"))


def _answer_repeated_form(token: str, earlier: Answer) -> Response:
    _note_saved(token)
    is_same_form = earlier.fingerprint == _fingerprint()
    if not is_same_form and can_return():
        text = "That form had been sent already, so nothing more was saved. To use it a second time, send it again."
        why = Message(text, "warning", ("See what it did the first time", earlier.location))
        return unsaved.return_form(why, once=new_token())
    if time.monotonic() - earlier.time < _DOUBLE_CLICK_SECONDS:
        return redirect_to(earlier.location, *earlier.messages)
    return redirect_to(
        earlier.location, Message("That form had been sent already, so nothing more was saved.", "warning")
    )


def _may_have_been_saved(token: str) -> bool:
    """Check whether the server could have saved this form before a restart, which forgets all sent forms."""
    origin = TokenOrigin.of(token)
    if origin.run_id == app_state().run_id:
        return False
    if request.blueprint == "desk.links":  # links have no revision
        return True
    if origin.revision == str(current.database_state().revision):
        return False
    # The next season is another competition, so this one's log would not show it.
    seen = change_fields()["seen"] if g.competition and request.blueprint != "next_season" else None
    return seen is None or link_auth.has_acted_since(current.access(), current.name(), seen)


def _return_after_restart() -> Response:
    text = "hmb was started again, and that form may have been sent already. Check, and if not, send it again."
    return unsaved.return_form(Message(text, "warning"), once=new_token())


def _fingerprint() -> int:
    """Hash the posted values, so that a form with different values is not mistaken for a double click."""
    fields = (pair for pair in request.form.items(multi=True) if pair[0] not in ("csrf_token", "seen"))
    return hash((*fields, *(file.filename for _, file in request.files.items(multi=True))))


def _note_saved(token: str) -> None:
    """Record that a form was saved, so that the next page can tell typed.js."""
    if "Hmb-Stay" not in request.headers:
        session["saved"] = token
