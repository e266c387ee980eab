"""Pages with several forms, and changes that are shown before they void anything."""

from collections.abc import Callable
from typing import Any, TypeVar

from flask import request
from werkzeug import Response

from league.actions.support.access import Outcome
from league.errors import WouldClearError
from league.web import current
from league.web.forms.base import GUARD_FIELDS, Form, typed
from league.web.responses import done, page

FormT = TypeVar("FormT", bound=Form)


def form_for(deed: str, kind: type[FormT], **defaults: Any) -> FormT:
    """It takes what was posted only if its own button was pressed, which is named `do`."""
    return kind(**defaults) if typed().get("do") == deed else kind(formdata=None, **defaults)


def attempt(
    deed: str, form: Form, act: Callable[[], Outcome], then: str | Callable[[Outcome], str]
) -> str | Response | None:
    """None, unless this is the form that was sent and there is no fault to show in it."""
    if request.form.get("do") != deed or not form.validate_on_submit():
        return None
    with form.refusals():
        outcome = act()
        return done(outcome, then if isinstance(then, str) else then(outcome))
    if not isinstance(form.refusal, WouldClearError):
        return None
    by_number = current.situation().by_number
    games = [by_number[number] for number in form.refusal.games if number in by_number]
    values = [(name, value) for name, value in request.form.items(multi=True) if name not in GUARD_FIELDS]
    return page("web/desk/would_clear.html", "desk", form=form, games=games, typed=values)
