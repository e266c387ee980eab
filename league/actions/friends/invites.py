"""Make, list, renew and revoke private links."""

import datetime
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection

from engine.errors import Field, WayOut, quote_input
from league import limits
from league.actions.support import guest_limits, keys, links_in_backups
from league.actions.support.access import Access
from league.competition.display_names import guest_name, is_same_name, passes_for_host
from league.competition.naming import find_entrant, name_key, nearest_name
from league.errors import LimitError, NameTakenError, NotAllowedError, NotFoundError, OptionError, errors_for_field
from league.notices import Notice, notice
from league.reports.views.management.link_holders import Holder
from league.store import competitions, dynasties, heads
from league.store.competitions import Stored
from league.store.friends import draft_queues, host, invites, shared_server, suspended_invites
from league.store.friends.invites import Invite, Role
from league.text import validate_name

__all__ = [
    "Holder",
    "HolderRequest",
    "InviteRequest",
    "NewLink",
    "Role",
    "holders",
    "invite",
    "linked_owners",
    "renew",
    "revoke",
]


@dataclass(frozen=True, kw_only=True)
class HolderRequest:
    competition: str
    who: str


@dataclass(frozen=True, kw_only=True)
class InviteRequest(HolderRequest):
    role: Role
    team: str | None = None  # its code or part of its name, for an owner or a commissioner who also plays


class NewLink(NamedTuple):
    holder: Holder
    key: str  # it is not stored, and cannot be shown again
    address: str | None  # the server's address, if it has ever been shared
    notices: tuple[Notice, ...]


def invite(access: Access, request: InviteRequest) -> NewLink:
    """Make a private link to a competition and its later seasons."""
    with errors_for_field("who"):
        who = validate_name(request.who, "guest")
    if request.role != "commissioner" and (request.role == "owner") != bool(request.team):
        raise OptionError("An owner has a team, and a watcher has none; choose ", Field("team"), " to match.")
    with access.database.writing() as connection:
        stored = _read_as_commissioner(connection, access, request.competition)
        if passes_for_host(who, host.name(connection)):
            raise NameTakenError(
                f"{quote_input(who)} would be mistaken for the host; choose another name.", field="who"
            )
        others = _dynasty_links(connection, stored)
        if existing := _find_link(who, others):
            is_later = existing not in guest_limits.links_to_season(connection, stored)
            where = competitions.names(connection)[existing.competition_id] if is_later else "this league"
            ways = (WayOut("renew", "renew it"), ", revoke it, or choose another name.")
            raise NameTakenError(f"{existing.who} has a link to {where} already; ", *ways, field="who")
        if len(others) >= limits.LINKS:
            raise LimitError(f"A league has at most {limits.LINKS:,} links; revoke one first.")
        with errors_for_field("team"):
            team = find_entrant(stored.competition.entrants, request.team) if request.team else None
        if team and team.withdrawn:
            raise OptionError(f"{team.name} has withdrawn, and has no games to play; choose another.", field="team")
        if team:
            _clear_queues_unless_linked(connection, stored, {team.id})
        new = _new_link(connection, stored, stored.key, who, request.role, team.id if team else None)
        links_in_backups.save_list(access.database, connection)
    return new


def renew(access: Access, request: HolderRequest) -> NewLink:
    """Replace a lost or leaked link with a new one that has the same rights."""
    with access.database.writing() as connection:
        stored = _read_as_commissioner(connection, access, request.competition)
        old = _require_link(connection, stored, request.who)
        in_reach = guest_limits.seasons_in_reach(connection, access.invite, stored.key)
        if old.competition_id not in {member.key for member in in_reach}:  # nobody may grant more than they have
            raise NotAllowedError(
                f"The link for {old.who} opens seasons before your own; ask the host, or revoke it and invite again."
            )
        if old not in guest_limits.links_to_season(connection, stored):
            stored = competitions.read(connection, old.competition_id)
        invites.remove(connection, old)
        new = _new_link(connection, stored, old.competition_id, old.who, old.role, old.team)
        links_in_backups.save_list(access.database, connection)
    return new._replace(notices=(*new.notices, notice("renewed", "The earlier one no longer works.")))


def revoke(access: Access, request: HolderRequest) -> tuple[Notice, ...]:
    """Make a person's link stop working for good."""
    with access.database.writing() as connection:
        stored, who = _read_as_commissioner(connection, access, request.competition), request.who
        # Otherwise a link that was suspended by recovering an old backup would work again after recovering a newer one.
        was_suspended = suspended_invites.revoke(connection, who)
        if _find_link(who, _dynasty_links(connection, stored)) or not was_suspended or access.invite:
            old = _require_link(connection, stored, who)
            linked = set(linked_owners(connection, stored))
            invites.remove(connection, old)
            _clear_queues_unless_linked(connection, stored, linked)
            who = old.who
        heads.next_revision(connection)
        links_in_backups.save_list(access.database, connection)
    return (notice("done", f"The link for {who} no longer works, on any device. What they played stays."),)


def holders(access: Access, competition: str) -> list[Holder]:
    """List the people who have a link: commissioners first, then owners in order of team, then watchers."""
    with access.database.reading() as connection:
        stored = _read(connection, competition)
        found = [_holder(connection, stored, one) for one in guest_limits.links_to_season(connection, stored)]
    return sorted(found, key=lambda one: (one.role, one.team_name or "", name_key(one.who)))


def linked_owners(connection: Connection, stored: Stored) -> dict[int, list[str]]:
    """Return the names of the people who play each team through a link, by entrant id."""
    found: dict[int, list[str]] = {}
    host_name = host.name(connection)
    for one in guest_limits.links_to_season(connection, stored):
        if (team := guest_limits.team_of(connection, one, stored.key)) is not None:
            found.setdefault(team, []).append(guest_name(one.who, host_name))
    return found


def _clear_queues_unless_linked(connection: Connection, stored: Stored, teams: set[int]) -> None:
    """Empty the draft queues of those teams that have no link, so that no owner inherits another's private queue."""
    if queued := teams & draft_queues.load(connection, stored.key).keys():
        for team in queued - linked_owners(connection, stored).keys():
            draft_queues.save(connection, stored.key, team, ())


def _read(connection: Connection, name: str) -> Stored:
    with errors_for_field("competition"):
        return competitions.read_named(connection, name)


def _read_as_commissioner(connection: Connection, access: Access, name: str) -> Stored:
    """Read a competition, refusing anyone but the host and its commissioners."""
    stored = _read(connection, name)
    guest_limits.check_commissioner(connection, access.invite, stored.key)
    return stored


def _dynasty_links(connection: Connection, stored: Stored) -> list[Invite]:
    seasons = {member.key for member in dynasties.seasons_with(connection, stored.key)}
    return [one for one in invites.load_all(connection) if one.competition_id in seasons]


def _require_link(connection: Connection, stored: Stored, who: str) -> Invite:
    """Return a person's link to this competition's dynasty, or raise NotFoundError."""
    links = _dynasty_links(connection, stored)
    if found := _find_link(who, links):
        return found
    near = nearest_name(who, [one.who for one in links])
    advice = f"did you mean '{near}'?" if near else "see the list of its links."
    raise NotFoundError(
        f"Nobody called {quote_input(who)} has a link to {stored.competition.name}; {advice}", field="who"
    )


def _find_link(who: str, links: list[Invite]) -> Invite | None:
    return next((one for one in links if is_same_name(one.who, who)), None)


def _holder(connection: Connection, stored: Stored, one: Invite) -> Holder:
    team = guest_limits.team_of(connection, one, stored.key)
    return Holder(
        who=one.who,
        role=one.role,
        team=team,
        team_name=None if team is None else stored.competition.entrants[team].name,
        team_code=None if team is None else stored.competition.entrants[team].code,
        made=datetime.datetime.fromisoformat(one.made),
    )


def _new_link(
    connection: Connection, stored: Stored, first_season: int, who: str, role: Role, team: int | None
) -> NewLink:
    key, now = keys.new_key(), datetime.datetime.now(datetime.UTC).isoformat()
    new = Invite(
        key_hash=keys.hash_of(keys.pass_for(key)), competition_id=first_season, who=who, role=role, team=team, made=now
    )
    invites.add(connection, new)
    heads.next_revision(connection)  # so that the next backup is due
    holder = _holder(connection, stored, new)
    role_text = "an owner" if role == "owner" else f"a {role}"
    if holder.team_name:
        owner = f"the owner of {holder.team_name}"
        role_text = owner if role == "owner" else f"{role_text} and {owner}"
    done = notice("done", f"Made a link for {who}, as {role_text}.")
    return NewLink(holder=holder, key=key, address=shared_server.address(connection), notices=(done,))
