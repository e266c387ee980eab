"""What every form has: the revision that its user saw, and refusals put beside their fields."""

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

GUARD_FIELDS = ("csrf_token", "once", "seen", "saw", "force")  # these are filled in by hmb, not by the user

_LAST_REVISION = 2**63 - 1


class ChangeFields(TypedDict):
    competition: str
    seen: int | None
    force: bool


def change() -> ChangeFields:
    """The part that all requests to change a competition share, from the form that was posted."""
    return {"competition": current.name(), "seen": _seen(), "force": bool(request.form.get("force"))}


def typed() -> MultiDict[str, str]:
    """Return the values to show in a form: those just posted, or those of a form that has come back unsaved.

    Anything that decides whether to act must read `request.form` instead.
    """
    held: UnsavedForm | None = g.get("unsaved")
    if held:
        return held.values
    try:
        return request.form
    except HTTPException:  # it was too large or cut short, and the page that says so is being drawn
        return MultiDict()


def typed_text() -> dict[str, list[str]]:
    """Return the values that the user gave, by field name."""
    if "button" in typed():
        return {}
    given = {name: list(filter(str.strip, values)) for name, values in typed().lists() if name not in GUARD_FIELDS}
    return {name: values for name, values in given.items() if values and name != "do"}


def is_from_own_page() -> bool:
    """Tell whether the browser says that one of our pages posted this, and will show the answer.

    Without its word, another site could have values of its own put into a form that is ready to send.
    """
    is_ours = request.headers.get("Origin") in security.own_origins()
    return request.method == "POST" and is_ours and "Hmb-Stay" not in request.headers


def can_return() -> bool:
    """Tell whether this request is a form of ours that is more than a button, even if all its boxes were emptied."""
    return is_from_own_page() and "button" not in typed() and not typed().keys() <= set(GUARD_FIELDS)


def _seen() -> int | None:
    seen = typed().get("seen", type=int)
    return seen if seen is None else min(max(0, seen), _LAST_REVISION)


def upload_of(file: FileStorage) -> Upload:
    return Upload(name=file.filename or "The file", content=file.read())


class Form(FlaskForm):  # type: ignore[misc]
    class Meta:
        csrf = False  # it is checked for every POST, before any view runs

    # Where a field of the request has another name on this form.
    renamed: ClassVar[dict[str, str]] = {}

    def __init__(self, **defaults: Any) -> None:
        has_come_back = not request.form and typed()
        super().__init__(**({"formdata": typed()} if has_come_back else {}) | defaults)
        self.seen = _seen()
        # A form that comes back is still the same form, and is acted on once at most, from whichever of its steps.
        self.once = None if "formdata" in defaults else typed().get("once")
        self.refusal: HmbError | None = None

    @contextmanager
    def refusals(self) -> Iterator[None]:
        """A refusal leaves the block, and is shown beside its field or else at the top of the form."""
        try:
            yield
        except NotAllowedError:
            raise
        except HmbError as error:
            self.refusal = error
            if isinstance(error, ChangedMeanwhileError):
                self.seen = None  # the page that comes back shows the change
            fields = {field.short_name: field for field in self if not field.flags.hidden}
            fields |= {theirs: self[ours] for theirs, ours in self.renamed.items()}
            text = refusal_text(error, {name: field.label.text for name, field in fields.items()})
            if (field := fields.get(error.field)) is not None:
                field.errors = [*field.errors, text]
            else:
                self.form_errors.append(text)
