"""What becomes of private links when the database that holds them is replaced."""

from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy import Connection

from league.errors import DamageError
from league.notices import Notice, warning
from league.store import competitions, heads, invites, shared_server
from league.store.invites import Invite
from league.text import a_few


def take_out(connection: Connection) -> list[Invite]:
    """Of a backup, which may hold links that have been revoked since."""
    found = invites.everyone(connection)
    invites.remove_all(connection)
    return found


def put_back(connection: Connection, then: Sequence[Invite], now: Sequence[Invite]) -> list[Notice]:
    """Only a link that is both in the backup and in what it replaced is surely wanted, and for that competition."""
    for one in set(then) & set(now):
        invites.add(connection, one)
    heads.next_revision(connection)
    later, ended = set(now) - set(then), {one for one in then if one.who not in {other.who for other in now}}
    return [
        *no_longer_work(later, "they are newer than the backup"),
        *no_longer_work(ended, "they are in the backup alone, and may have been revoked"),
    ]


def carry_over(source: Connection, target: Connection) -> list[Notice]:
    """From a damaged database to its mended self, where competitions keep their keys."""
    with suppress(DamageError):
        shared_server.copy(source, target)
    try:
        found = invites.everyone(source)
    except DamageError:
        return [warning("links", "The private links cannot be read; if there were any, make them again.")]
    saved = competitions.names(target)
    for one in {one for one in found if one.competition_id in saved}:
        invites.add(target, one)
    return []


def no_longer_work(links: set[Invite], why: str) -> list[Notice]:
    names = a_few(sorted({one.who for one in links}), 30)
    return [warning("links", f"Private links for {names} do not work now, as {why}; invite anew.")] if links else []
