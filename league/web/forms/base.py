"""Provide the base class of all forms, which tracks the revision that the user saw and shows errors by field."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar, TypedDict

from flask import g, request
from flask_wtf import FlaskForm
from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.exceptions import HTTPException

from engine.errors import HmbError
from league.errors import ChangedMeanwhileError, NotAllowedError
from league.uploads import Upload
from league.web import current
from league.web.access import security
from league.web.forms.refusals import refusal_text
from league.web.memory.forms import UnsavedForm

# hmb fills in these fields, not the user. `once` is the form's token. `seen` is the revision that the page showed, and
# `saw` is the marker of the game that it showed. `force` confirms a change that hmb asked about.
GUARD_FIELDS = ("csrf_token", "once", "seen", "saw", "force")

_MAX_REVISION = 2**63 - 1


class ChangeFields(TypedDict):
    competition: str
    seen: int | None
    force: bool


def change_fields() -> ChangeFields:
    """Return the fields that every request to change a competition has, from the posted form."""
    return {"competition": current.name(), "seen": _seen_revision(), "force": bool(request.form.get("force"))}


def typed_values() -> MultiDict[str, str]:
    """Return the values to show in a form: those just posted, or those of a form that has come back unsaved.

    Anything that decides whether to act must read `request.form` instead.
    """
    unsaved_form: UnsavedForm | None = g.get("unsaved")
    if unsaved_form:
        return unsaved_form.values
    try:
        return request.form
    except HTTPException:  # the body was too large or cut short, and the error page is being rendered
        return MultiDict()


def typed_text() -> dict[str, list[str]]:
    """Return the values that the user gave, by field name."""
    if "button" in typed_values():
        return {}
    given = {
        name: list(filter(str.strip, values)) for name, values in typed_values().lists() if name not in GUARD_FIELDS
    }
    return {name: values for name, values in given.items() if values and name != "do"}


def is_from_own_page() -> bool:
    """Check whether the browser says that one of our pages posted this form, and will show the response.

    Without this check, another site could get its own values put into a form that is ready to send.
    """
    is_ours = request.headers.get("Origin") in security.own_origins()
    return request.method == "POST" and is_ours and "Hmb-Stay" not in request.headers


def can_return() -> bool:
    """Check whether this request is one of our forms that can be shown again as it was typed.

    A form that is only a button cannot. A form whose fields were all emptied can.
    """
    return is_from_own_page() and "button" not in typed_values() and not typed_values().keys() <= set(GUARD_FIELDS)


def _seen_revision() -> int | None:
    seen = typed_values().get("seen", type=int)
    return seen if seen is None else min(max(0, seen), _MAX_REVISION)


def upload_of(file: FileStorage) -> Upload:
    return Upload(name=file.filename or "The file", content=file.read())


class Form(FlaskForm):  # type: ignore[misc]
    """Adds hmb's guard fields and error handling to a Flask-WTF form."""

    class Meta:
        csrf = False  # it is checked for every POST, before any view runs

    # Maps a field of the action's request to this form's field, where their names differ.
    field_aliases: ClassVar[dict[str, str]] = {}

    def __init__(self, **defaults: Any) -> None:
        is_returned = not request.form and typed_values()
        super().__init__(**({"formdata": typed_values()} if is_returned else {}) | defaults)
        self.seen = _seen_revision()
        # A returned form keeps its token, so that it is saved only once, whichever of its steps is sent.
        self.token = None if "formdata" in defaults else typed_values().get("once")
        self.refusal: HmbError | None = None

    @contextmanager
    def catch_refusals(self) -> Iterator[None]:
        """Catch a refusal raised in the block, and show it beside its field or else at the top of the form."""
        try:
            yield
        except NotAllowedError:
            raise
        except HmbError as error:
            self.refusal = error
            if isinstance(error, ChangedMeanwhileError):
                self.seen = None  # the page that comes back shows the change
            fields = {field.short_name: field for field in self if not field.flags.hidden}
            fields |= {request_field: self[form_field] for request_field, form_field in self.field_aliases.items()}
            text = refusal_text(error, {name: field.label.text for name, field in fields.items()})
            if (field := fields.get(error.field)) is not None:
                field.errors = [*field.errors, text]
            else:
                self.form_errors.append(text)
