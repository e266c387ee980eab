"""Handle pages that have several forms, and ask before a change voids later games."""

from collections.abc import Callable
from typing import Any, TypeVar

from flask import request
from werkzeug import Response

from league.actions.support.access import Outcome
from league.errors import WouldClearError
from league.web import current
from league.web.forms.base import GUARD_FIELDS, Form, typed_values
from league.web.responses import page, redirect_after

FormT = TypeVar("FormT", bound=Form)


def form_for(button: str, form_class: type[FormT], **defaults: Any) -> FormT:
    """Build one of a page's forms. It takes the posted values only if the `do` field has this `button` value."""
    return form_class(**defaults) if typed_values().get("do") == button else form_class(formdata=None, **defaults)


def submit_form(
    button: str, form: Form, act: Callable[[], Outcome], destination: str | Callable[[Outcome], str]
) -> str | Response | None:
    """Run `act` if this form was submitted and is valid, and redirect to `destination`.

    If the change would void later games, return a page that asks first. Return None if another form was submitted, or
    if this one has errors to show.
    """
    if request.form.get("do") != button or not form.validate_on_submit():
        return None
    with form.catch_refusals():
        outcome = act()
        return redirect_after(outcome, destination if isinstance(destination, str) else destination(outcome))
    if not isinstance(form.refusal, WouldClearError):
        return None
    by_number = current.situation().by_number
    games = [by_number[number] for number in form.refusal.games if number in by_number]
    values = [(name, value) for name, value in request.form.items(multi=True) if name not in GUARD_FIELDS]
    return page("web/desk/would_clear.html", "desk", form=form, games=games, typed=values)
