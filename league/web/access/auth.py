"""Identify who sent a request, from the passes in their cookie.

A pass is the hash of a private link's key. The browser gets one for each link that it opens.
"""

import re
import time
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from functools import partial
from typing import Literal, NamedTuple, TypeVar

from flask import g, request
from werkzeug import Response

from engine.errors import HmbError
from league.actions.friends import link_auth
from league.actions.friends.link_auth import Grant, PollState, read_poll_state
from league.actions.support.access import Access
from league.store.friends.invites import Invite
from league.web.app_state import app_state
from league.web.share_config import ShareConfig

T = TypeVar("T")

_COOKIE = "hmb-links"
_PASS_PATTERN = re.compile("[0-9a-f]{64}")
_MAX_PASSES = 30
_COOKIE_SECONDS = 400 * 86_400  # the longest that browsers allow
_ROLES_BY_RANK = ("watcher", "owner", "commissioner")


class Person(NamedTuple):
    """Describes who sent a request, and their role in its competition.

    A stranger has no link. An outsider has a link, but it does not open this page's competition, or the page has none.
    """

    name: str | None  # the name on a guest's link
    role: Literal["stranger", "outsider", "watcher", "owner", "commissioner", "host"]
    team: int | None = None  # the entrant that their link gives them in this competition
    grant: Grant | None = None  # the link that gives them their role
    grants: tuple[Grant, ...] = ()  # every link that their browser holds
    owner_links: tuple[Invite, ...] = ()  # owners' links to this competition that a host or commissioner also holds


STRANGER = Person(name=None, role="stranger")


def person() -> Person:
    """Return the person who sent this request."""
    if "person" not in g:
        g.person = STRANGER  # if the database fails below, the error page still needs a person
        g.person = _identify_with_cache() if is_poll() else _identify()
    found: Person = g.person
    return found


def access() -> Access:
    """Return the `Access` with which this request calls actions."""
    asker, host = person(), app_state().host
    if asker.role == "host":
        return host._replace(owner_links=asker.owner_links)
    assert asker.grant, "a route that is open to anyone has nobody to act as"
    return Access(host.database, asker.name, asker.grant.invite, asker.owner_links)


def cookie_passes(share_config: ShareConfig) -> list[str]:
    """Return the passes in the browser's cookie, newest first."""
    return _PASS_PATTERN.findall(request.cookies.get(share_config.cookie_name(_COOKIE), ""))[:_MAX_PASSES]


def set_passes_cookie(share_config: ShareConfig, response: Response, passes_to_store: list[str]) -> None:
    """Store passes in the browser's cookie. Duplicates are dropped, and so are those past the limit."""
    response.set_cookie(
        share_config.cookie_name(_COOKIE),
        ".".join(list(dict.fromkeys(passes_to_store))[:_MAX_PASSES]),
        max_age=_COOKIE_SECONDS,
        secure=share_config.is_secure,
        httponly=True,
        samesite="Lax",
    )


def database_state() -> PollState:
    """Return the database's revision, the checksum of its links, and its seats. They are read once per request."""
    if "database_state" not in g:
        state = app_state()
        load = partial(read_poll_state, state.host, with_links=state.share_config is not None)
        if state.poll_delay:
            g.database_state = cached_for_polls(("database state", time.monotonic() // state.poll_delay), load)
        else:
            g.database_state = load()
    found: PollState = g.database_state
    return found


def cached_for_polls(key: Hashable, load: Callable[[], T]) -> T:
    """Return a cached value if this request is a poll. Any other request loads the value again.

    A league night makes 100 polls a second, and each would take 3 to 6 ms longer if it read the database.
    """
    lookups = app_state().lookups
    return lookups.get(key, load) if is_poll() else lookups.reload(key, load)


def is_refresh() -> bool:
    """Check whether an open page is fetching itself again, because its marker has changed."""
    return request.method == "GET" and "Hmb-Refresh" in request.headers


def is_poll() -> bool:
    """Check whether an open page sent this request by itself, to ask for its marker or to refresh."""
    return is_refresh() or (request.endpoint or "").endswith("marker")


def _identify_with_cache() -> Person:
    """Identify the sender of a poll, and cache the answer until the links change."""
    share_config = app_state().share_config
    if share_config is None:
        return _identify()
    return app_state().lookups.get(
        ("person", database_state().links, *cookie_passes(share_config), g.get("competition")), _identify
    )


def _identify() -> Person:
    """Identify the sender of a request.

    A server that is not shared listens only on this machine, so everyone who reaches it is the host.
    """
    share_config, host = app_state().share_config, app_state().host
    browser_passes = cookie_passes(share_config) if share_config else []
    if share_config is None or any(map(share_config.is_host_pass, browser_passes)):
        links: tuple[Invite, ...] = ()
        if len(browser_passes) > 1 and g.get("competition"):
            with suppress(HmbError):  # the host must get in however the database is damaged
                links = _owner_links(link_auth.grants(host, browser_passes, g.competition))
        return Person(name=None, role="host", owner_links=links)
    grants = tuple(link_auth.grants(host, browser_passes, g.get("competition"))) if browser_passes else ()
    if not grants:
        return STRANGER
    best = max((one for one in grants if one.opens), key=_rank, default=None)
    if best is None:
        return Person(name=grants[0].invite.who, role="outsider", grant=grants[0], grants=grants)
    role = best.invite.role if _rank(best) else "watcher"
    links = _owner_links(grants) if role == "commissioner" else ()
    return Person(name=best.invite.who, role=role, team=best.team, grant=best, grants=grants, owner_links=links)


def _owner_links(grants: Iterable[Grant]) -> tuple[Invite, ...]:
    return tuple(one.invite for one in grants if one.opens and one.invite.role == "owner")


def _rank(grant: Grant) -> int:
    """Rank a link by its role. An owner whose franchise is not in this season ranks as a watcher."""
    return 0 if grant.invite.role == "owner" and grant.team is None else _ROLES_BY_RANK.index(grant.invite.role)
