"""Preserve what was typed in a form that saved nothing, and end its POST with a redirect like any other.

The form is held in memory, and the browser is sent to `?sent=KEY`. If the view answered with a page, such as a preview
or the form with its errors, that address shows the page. If the POST failed before that, the address is an ordinary GET
whose form is filled in from `typed_values()`. A GET has no `request.form`, so a held form is never acted on.

In the browser, typed.js preserves what has not been posted yet, or was held before the server restarted.
"""

from flask import current_app, g, redirect, request, session
from werkzeug import Response
from werkzeug.datastructures import ImmutableMultiDict, MultiDict

from league.actions.queries import loading
from league.web import current
from league.web.access import auth, security
from league.web.app_state import app_state
from league.web.forms.base import can_return, change_fields, is_from_own_page, typed_values, upload_of
from league.web.memory.flash import Message
from league.web.memory.forms import UnsavedForm
from league.web.responses import redirect_back, referring_page
from league.web.urls import SENT_KEY, own_address, own_path, with_sent_key

_NO_COOKIE = Message(
    "This browser did not keep hmb's cookie, so the form cannot be shown. Allow cookies here, and go Back to it.", "bad"
)


def load_held_form() -> None:
    """Load the held form that this address names, if it belongs to this browser."""
    if request.method != "GET" or SENT_KEY not in request.args or auth.is_refresh():
        return
    key = request.args[SENT_KEY]
    held = app_state().unsaved_forms.find(key) or app_state().strangers_forms.find(key)
    # Once a form is saved, its old errors no longer apply. The preview of a new competition still does.
    if held and request.blueprint != "starting" and app_state().sent_forms.find(held.values.get("once", "")):
        return
    if held and held.browser == session.get("browser"):
        g.unsaved = held
    elif held and not session:
        g.unsaved = UnsavedForm(current.browser_id(), ImmutableMultiDict(), [_NO_COOKIE])


def show_held_page() -> Response | None:
    """Answer with the page that the form's POST was given, if it had one."""
    held: UnsavedForm | None = g.get("unsaved")
    return Response(held.page, held.status, mimetype="text/html") if held and held.page else None


def refuse_if_database_replaced() -> Response | None:
    """Refuse a form whose revision is not in this competition's history, because the database was replaced."""
    seen = change_fields()["seen"] if request.method == "POST" and g.competition else None
    if seen is None or loading.has_had_revision(current.access(), current.name(), seen):
        return None
    text = (
        "This league was replaced, by another file or a backup, after that page was opened, so nothing was saved. "
        "Check it before you try again."
    )
    return return_form(Message(text, "bad"), seen="")


def redirect_to_page(response: Response) -> Response:
    """Turn a page that answers a POST into a redirect, so that Back and reload never send the form again."""
    is_page = response.mimetype == "text/html" and not response.location
    if request.method != "POST" or not is_page or "Hmb-Stay" in request.headers:
        return response
    if response.status_code == 200:
        target = _page_of_form() or own_path()
    elif is_from_own_page() and (came_from := referring_page()):
        target = came_from  # the sender may not be allowed to open the form's own address
    else:
        return response
    form = UnsavedForm(
        current.browser_id(),
        ImmutableMultiDict(typed_values()),
        page=response.get_data(as_text=True),
        status=response.status_code,
    )
    return redirect(_hold(form, target), 303)


def return_form(why: Message, **replaced: str) -> Response:
    """Send the browser back to its form, as typed, with the reason. `replaced` has new values for guard fields."""
    address = address_as_typed(why, **replaced) if can_return() else None
    if address is None:
        return redirect_back(why)
    g.refused = True
    return redirect(address, 303)


def return_to_stranger(why: Message) -> Response | None:
    """Hold the form of someone whose link is gone, to show it once they have opened their link again."""
    address = address_as_typed(why) if is_from_own_page() else None
    return redirect(address, 303) if address else None


def address_as_typed(*messages: Message, **replaced: str) -> str | None:
    """Hold the posted values, and return the address at which their form shows them."""
    target = _page_of_form() if can_return() else referring_page()
    if target is None:
        return None
    values = MultiDict(typed_values() if can_return() else None)
    for name, value in replaced.items():
        values[name] = value
    if values and auth.person().role != "stranger" and request.endpoint not in security.LARGE_UPLOADS:
        for name, file in request.files.items(multi=True):
            if file.filename:
                file.seek(0)  # the view may have read it
                values.add(f"{name}-held", app_state().pending_uploads.hold(upload_of(file)))
    return _hold(UnsavedForm(current.browser_id(), ImmutableMultiDict(values), messages), target)


def _page_of_form() -> str | None:
    """Return the address that was posted to if it has a page, and otherwise the one that the form was on."""
    has_page = "GET" in current_app.create_url_adapter(request).allowed_methods()  # type: ignore[union-attr]
    return own_address() if has_page else referring_page()


def _hold(form: UnsavedForm, target: str) -> str:
    # Strangers have a separate cache, so that they cannot push out anyone else's form.
    forms = app_state().strangers_forms if auth.person().role == "stranger" else app_state().unsaved_forms
    return with_sent_key(target, forms.hold(form))
