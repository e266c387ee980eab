"""Who is asking, by the passes in their browser's cookie."""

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
from league.actions.friends.link_auth import Grant, Reading, take_reading
from league.actions.support.access import Access
from league.store.friends.invites import Invite
from league.web.app_state import app_state
from league.web.share_config import Door

T = TypeVar("T")

_COOKIE = "hmb-links"
_PASS = re.compile("[0-9a-f]{64}")
_MOST_PASSES = 30
_KEPT_SECONDS = 400 * 86_400  # the longest that browsers allow
_RANKS = ("watcher", "owner", "commissioner")


class Person(NamedTuple):
    """A visitor has a link, but not for this page's competition if it has one. A stranger has none."""

    name: str | None  # on a guest's link
    role: Literal["stranger", "visitor", "watcher", "owner", "commissioner", "host"]
    team: int | None = None  # the entrant that their link gives them in this competition
    grant: Grant | None = None  # the link that they come by
    grants: tuple[Grant, ...] = ()  # all that their browser holds
    owner_links: tuple[Invite, ...] = ()  # to this competition, that the host or a commissioner holds besides


STRANGER = Person(name=None, role="stranger")


def person() -> Person:
    if "person" not in g:
        g.person = STRANGER  # and so it stays, for the page that says why, if the database cannot tell
        g.person = _recognized() if is_poll() else _identified()
    found: Person = g.person
    return found


def access() -> Access:
    one, host = person(), app_state().host
    if one.role == "host":
        return host._replace(owner_links=one.owner_links)
    assert one.grant, "a route that is open to anyone has nobody to act as"
    return Access(host.database, one.name, one.grant.invite, one.owner_links)


def passes(door: Door) -> list[str]:
    """The newest first."""
    return _PASS.findall(request.cookies.get(door.cookie(_COOKIE), ""))[:_MOST_PASSES]


def hand_over(door: Door, response: Response, held: list[str]) -> None:
    response.set_cookie(
        door.cookie(_COOKIE),
        ".".join(list(dict.fromkeys(held))[:_MOST_PASSES]),
        max_age=_KEPT_SECONDS,
        secure=door.is_secure,
        httponly=True,
        samesite="Lax",
    )


def reading() -> Reading:
    """Return the database's revision, the checksum of its links, and its seats. They are read once for a request."""
    if "reading" not in g:
        state = app_state()
        load = partial(take_reading, state.host, with_links=state.door is not None)
        if state.poll_delay:
            g.reading = reused_by_polls(("reading", time.monotonic() // state.poll_delay), load)
        else:
            g.reading = load()
    found: Reading = g.reading
    return found


def reused_by_polls(key: Hashable, load: Callable[[], T]) -> T:
    """Load an answer, unless this request is a poll and the answer is cached. What a person asks for is always loaded.

    A league night makes 100 polls a second, and each would take 3 to 6 ms longer if it read the database.
    """
    lookups = app_state().lookups
    return lookups.get(key, load) if is_poll() else lookups.reload(key, load)


def is_refresh() -> bool:
    """Check whether an open page is fetching itself again, because its stamp has changed."""
    return request.method == "GET" and "Hmb-Refresh" in request.headers


def is_poll() -> bool:
    """Check whether an open page sent this request by itself: for its stamp, or for the page again."""
    return is_refresh() or (request.endpoint or "").endswith("stamp")


def _recognized() -> Person:
    """Identify the sender of a poll, and cache the answer until the links change."""
    door = app_state().door
    if door is None:
        return _identified()
    return app_state().lookups.get(("person", reading().links, *passes(door), g.get("competition")), _identified)


def _identified() -> Person:
    """A server that is not shared listens on this machine alone, so whoever reaches it is its host."""
    door, host = app_state().door, app_state().host
    held = passes(door) if door else []
    if door is None or any(map(door.is_hosts, held)):
        links: tuple[Invite, ...] = ()
        if len(held) > 1 and g.get("competition"):
            with suppress(HmbError):  # the host must get in however the database is damaged
                links = _owner_links(link_auth.grants(host, held, g.competition))
        return Person(name=None, role="host", owner_links=links)
    grants = tuple(link_auth.grants(host, held, g.get("competition"))) if held else ()
    if not grants:
        return STRANGER
    best = max((one for one in grants if one.opens), key=_rank, default=None)
    if best is None:
        return Person(name=grants[0].invite.who, role="visitor", grant=grants[0], grants=grants)
    role = best.invite.role if _rank(best) else "watcher"
    links = _owner_links(grants) if role == "commissioner" else ()
    return Person(name=best.invite.who, role=role, team=best.team, grant=best, grants=grants, owner_links=links)


def _owner_links(grants: Iterable[Grant]) -> tuple[Invite, ...]:
    return tuple(one.invite for one in grants if one.opens and one.invite.role == "owner")


def _rank(grant: Grant) -> int:
    """An owner watches a season that their franchise is not in."""
    return 0 if grant.invite.role == "owner" and grant.team is None else _RANKS.index(grant.invite.role)
