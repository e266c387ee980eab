"""Who is asking, by the passes in their browser's cookie."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Literal, NamedTuple

from flask import g, request
from werkzeug import Response

from engine.errors import HmbError
from league.actions import admitting
from league.actions.admitting import Grant, Reading, take_reading
from league.actions.frame import Access
from league.store.invites import Invite
from league.web.app_state import app_state
from league.web.door import Door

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
        g.person = _recognised() if is_poll() or request.blueprint == "table" else _identified()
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
    """One look at the database serves a whole request, and one poll's serves the others of the same moment."""
    if "reading" not in g:
        host, is_shared = app_state().host, app_state().door is not None
        g.reading = app_state().pulse.lately(host) if is_poll() else take_reading(host, with_links=is_shared)
    found: Reading = g.reading
    return found


def is_poll() -> bool:
    """An open page asks whether anything has changed, or fetches itself again on hearing so."""
    return is_refresh() or (request.endpoint or "").endswith("stamp")


def is_refresh() -> bool:
    return request.method == "GET" and "Hmb-Refresh" in request.headers


def _recognised() -> Person:
    """For the requests that come every few seconds."""
    door = app_state().door
    if door is None:
        return _identified()
    return app_state().pulse.asker((reading().links, *passes(door), g.get("competition")), _identified)


def _identified() -> Person:
    """A server that is not shared listens on this machine alone, so whoever reaches it is its host."""
    door, host = app_state().door, app_state().host
    held = passes(door) if door else []
    if door is None or any(map(door.is_hosts, held)):
        links: tuple[Invite, ...] = ()
        if len(held) > 1 and g.get("competition"):
            with suppress(HmbError):  # the host must get in however the database is damaged
                links = _owner_links(admitting.grants(host, held, g.competition))
        return Person(name=None, role="host", owner_links=links)
    grants = tuple(admitting.grants(host, held, g.get("competition"))) if held else ()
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
