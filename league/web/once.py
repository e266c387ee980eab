"""A form that has been acted on is never acted on again: the second time, it is sent where it went the first."""

import time

from flask import g, request
from werkzeug import Response
from werkzeug.exceptions import BadRequest

from league.actions import admitting
from league.web import current
from league.web.app_state import app_state
from league.web.forms import change
from league.web.memory.inboxes import Message
from league.web.responses import go, send_back

_DOUBLE_CLICK_SECONDS = 1.5
_LONGEST_TOKEN = 64


def claim() -> Response | None:
    if request.method != "POST" or request.routing_exception:
        return None
    token = request.form.get("once", "")
    if not 0 < len(token) <= _LONGEST_TOKEN:
        raise BadRequest
    earlier = app_state().sent_forms.claim(token)
    if earlier is None:
        g.once = token
        return None if token.startswith(f"{app_state().run}-") else _from_an_earlier_run()
    if time.monotonic() - earlier.time < _DOUBLE_CLICK_SECONDS:
        return go(earlier.location, *earlier.messages)
    return go(earlier.location, Message("That form had been sent already, so nothing more was stored.", "warning"))


def _from_an_earlier_run() -> Response | None:
    """What was answered then is forgotten. But if its sender has changed nothing since they saw it, it was not."""
    seen = change()["seen"] if g.competition else None
    if seen is not None and not admitting.has_acted_since(current.access(), current.name(), seen):
        return None
    text = "hmb was started again, and that form may have been sent already. Look, and send it again if it was not."
    return send_back(Message(text, "warning"))


def settle(response: Response) -> Response:
    """A form that was refused may be sent again."""
    if "once" in g and response.location and "refused" not in g:
        app_state().sent_forms.answer(g.once, response.location, g.get("messages", ()))
    return response


def release(_error: BaseException | None) -> None:
    if "once" in g:
        app_state().sent_forms.release(g.pop("once"))
