"""Opening a private link, and a guest's way among their leagues."""

from flask import Blueprint, abort, redirect, request
from werkzeug import Response
from werkzeug.exceptions import Forbidden

from league.actions.friends import link_auth
from league.actions.queries import loading
from league.actions.support import keys
from league.web.access import auth, rate_limits
from league.web.app_state import app_state
from league.web.responses import page
from league.web.urls import url

blueprint = Blueprint("joining", __name__)


class WrongKey(Forbidden):
    description = (
        "It may have been cut short when it was copied, or revoked, or replaced by a newer one. "
        "Ask your commissioner for another."
    )


@blueprint.get("/join/<key>")
def join(key: str) -> Response:
    """It spends nothing, since chat programs open every link to show a preview."""
    door, a_pass = app_state().door or abort(404), keys.pass_for(key)
    grants = link_auth.grants(app_state().host, [a_pass]) if not door.is_hosts(a_pass) else None
    if grants == []:
        rate_limits.count_wrong_key(request.remote_addr or "")
        raise WrongKey
    response = redirect(url().of(grants[0].seasons[-1]).front() if grants else url().shelf(), 303)
    auth.hand_over(door, response, [a_pass, *_still_good(auth.passes(door))])
    return response


@blueprint.get("/leagues")
def leagues() -> str | Response:
    latest = {one.seasons[-1]: one for one in reversed(auth.person().grants)}
    if len(latest) < 2:
        return redirect(url().of(*latest).front() if latest else url().shelf(), 303)
    host = app_state().host
    held = [(loading.look(host, name).situation.competition, one.invite) for name, one in latest.items()]
    return page("web/joining/leagues.html", leagues=held[::-1])


def _still_good(held: list[str]) -> list[str]:
    """First, so that the dead are the ones to be crowded out. Those may be another server's, on another port."""
    door, live = app_state().door, {one.invite.key_hash for one in link_auth.grants(app_state().host, held)}
    return sorted(held, key=lambda one: not (keys.hash_of(one) in live or (door and door.is_hosts(one))))
