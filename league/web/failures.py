"""Turn any error into a page that says what went wrong and what to do next."""

import logging
import os
from contextlib import suppress
from typing import NamedTuple

from flask import g, request
from flask_wtf.csrf import CSRFError
from werkzeug import Response
from werkzeug.exceptions import Forbidden, HTTPException, RequestEntityTooLarge, TooManyRequests

from engine.errors import HmbError, InputError
from league.errors import (
    ChangedMeanwhileError,
    DamageError,
    GameError,
    NotAllowedError,
    NotFoundError,
    UnknownCompetitionError,
)
from league.reports.site.rendering import render
from league.web import current, idempotency, unsaved
from league.web.access import security
from league.web.access.auth import cookie_passes, person
from league.web.access.permissions import NoLink, OtherLeague
from league.web.app_state import app_state
from league.web.forms.base import can_return, is_from_own_page
from league.web.forms.refusals import refusal_text
from league.web.memory.flash import Message
from league.web.pages.joining import WrongKey
from league.web.responses import Live, referring_page
from league.web.urls import url
from league.web.vocabulary import browser_text

_log = logging.getLogger("hmb")
_FORBIDDEN_HEADINGS = {
    NoLink: "This league is private",
    WrongKey: "That link does not work",
    OtherLeague: "Not your league",
}
_NO_COOKIE = (
    "To get in, open the private link that your commissioner sent you; this browser then remembers it. "
    "If you were in before, the browser has dropped its cookie, and the same link lets you in again.\n"
    "If you run hmb yourself, your link is in its window."
)


class _Failure(NamedTuple):
    status: int
    heading: str
    text: str


def handle_error(error: Exception) -> Response:
    """Return the response for an error that a request raised."""
    with suppress(HmbError):
        person()
    if isinstance(error, CSRFError) and is_from_own_page() and "csrf_token" in request.form:
        try:
            return idempotency.refuse_out_of_date()
        except HmbError as failure:
            error = failure
    if request.method == "POST" and (returned := _return_form(error)):
        return returned
    status, heading, text = _describe(error)
    if isinstance(error, security.ForeignRequest):
        return Response(f"{text}\n", status, mimetype="text/plain")
    # Do not use the database or the host's templates here, since either may be what failed.
    cached = g.get("cached")
    live = Live(cached, None, ())
    live.messages = [message for message in live.messages if message.text != text]
    return Response(
        render(
            "web/error.html",
            None,
            heading=heading,
            text=text,
            back=unsaved.address_as_typed() if can_return() else referring_page(),
            is_damage=isinstance(error, DamageError),
            url=url(),
            snapshot=cached and current.snapshot(),
            live=live,
            section="",
        ),
        status,
        headers={"Retry-After": str(error.retry_after)} if isinstance(error, TooManyRequests) else None,
        mimetype="text/html",
    )


def _return_form(error: Exception) -> Response | None:
    """Send a form back to its own page. Return None if the error needs a page of its own."""
    match error:
        case NoLink():
            cause = "Your link had stopped working" if _has_link_cookie() else "Your browser had dropped hmb's cookie"
            text = f"{cause}, so nothing was saved. Once you are back in, send the form again."
            return unsaved.return_to_stranger(Message(text, "warning"))
        case DamageError() | NotAllowedError() | UnknownCompetitionError():
            return None
        case ChangedMeanwhileError():
            return unsaved.return_form(Message(refusal_text(error), "bad"), seen="")  # the page shows the change
        case HmbError() if isinstance(error, InputError) or can_return():
            return unsaved.return_form(Message(refusal_text(error), "bad"))
    return None


def _has_link_cookie() -> bool:
    share_config = app_state().share_config
    return bool(share_config and cookie_passes(share_config))


def _describe(error: Exception) -> _Failure:
    """Choose the status, heading and text of an error's page."""
    match error:
        case UnknownCompetitionError() if person().role != "host":  # it has just been renamed or deleted
            return _describe(OtherLeague())
        case DamageError():
            return _Failure(503, "There is a problem", refusal_text(error))
        case NotAllowedError():
            return _Failure(403, "You are not allowed to do that", browser_text(error.parts))
        case NotFoundError() | GameError():
            return _Failure(404, "Page not found", browser_text(error.parts))
        case InputError():
            return _Failure(400, "That cannot be done", refusal_text(error))
        case HmbError():
            return _Failure(503, "There is a problem", refusal_text(error))
        case CSRFError():
            return _Failure(400, "That page was out of date", idempotency.why_out_of_date())
        case RequestEntityTooLarge():
            return _Failure(413, "That is too large", _too_large_text(request.endpoint))
        case NoLink() if not _has_link_cookie():
            return _Failure(403, _FORBIDDEN_HEADINGS[NoLink], _NO_COOKIE)
        case Forbidden():
            return _Failure(
                403, _FORBIDDEN_HEADINGS.get(type(error), "You are not allowed to open that"), error.description
            )
        case TooManyRequests():
            return _Failure(429, "Too many requests", error.description)
        case HTTPException(code=404 | 405):
            return _Failure(
                error.code or 404, "Page not found", "There is no page at this address. It may have been removed."
            )
        case HTTPException():
            return _Failure(
                error.code or 400, "That cannot be done", "hmb could not understand that request. Try again."
            )
    cause = f"{type(error).__name__}: {str(error).partition(os.linesep)[0]}"
    _log.error("Something went wrong inside hmb (%s).", cause, exc_info=error if os.environ.get("HMB_DEBUG") else None)
    return _Failure(
        500, "Something went wrong inside hmb", "A change is saved completely or not at all, so your league is safe."
    )


def _too_large_text(endpoint: str | None) -> str:
    megabytes = security.max_file_bytes(endpoint) // 2**20
    return f"At most {megabytes} MB can be sent here, so nothing was saved. Go back and choose a smaller file."
