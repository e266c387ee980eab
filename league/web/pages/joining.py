"""Open a private link, and list a guest's leagues."""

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
    """Store a link's pass in the browser. The link is not used up, since chat programs open links to preview them."""
    share_config, new_pass = app_state().share_config or abort(404), keys.pass_for(key)
    grants = link_auth.grants(app_state().host, [new_pass]) if not share_config.is_host_pass(new_pass) else None
    if grants == []:
        rate_limits.count_wrong_key(request.remote_addr or "")
        raise WrongKey
    response = redirect(url().of(grants[0].seasons[-1]).front() if grants else url().shelf(), 303)
    auth.set_passes_cookie(share_config, response, [new_pass, *_valid_first(auth.cookie_passes(share_config))])
    return response


@blueprint.get("/leagues")
def leagues() -> str | Response:
    latest = {one.seasons[-1]: one for one in reversed(auth.person().grants)}
    if len(latest) < 2:
        return redirect(url().of(*latest).front() if latest else url().shelf(), 303)
    host = app_state().host
    guest_leagues = [(loading.load(host, name).situation.competition, one.invite) for name, one in latest.items()]
    return page("web/joining/leagues.html", leagues=guest_leagues[::-1])


def _valid_first(passes: list[str]) -> list[str]:
    """Sort valid passes first, so that revoked ones are dropped at the limit.

    The others are not removed, because they may belong to another server on another port.
    """
    share_config, valid_hashes = (
        app_state().share_config,
        {one.invite.key_hash for one in link_auth.grants(app_state().host, passes)},
    )
    return sorted(
        passes,
        key=lambda one: not (keys.hash_of(one) in valid_hashes or (share_config and share_config.is_host_pass(one))),
    )
