"""Private links: making them, listing them and revoking them."""

import datetime
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection

from engine.errors import Field, Way, quoted
from league import limits
from league.actions.support import guest_limits, keys, links_in_backups
from league.actions.support.access import Access
from league.competition.display_names import guest_name, is_same_name, passes_for_host
from league.competition.naming import find_entrant, name_key, nearest
from league.errors import LimitError, NameTakenError, NotAllowedError, NotFoundError, OptionError, about
from league.notices import Notice, notice
from league.reports.views.management.link_holders import Holder
from league.store import competitions, dynasties, heads
from league.store.competitions import Stored
from league.store.friends import host, invites, shared_server, suspended_invites
from league.store.friends.invites import Invite, Role
from league.text import checked_name

__all__ = [
    "Holder",
    "HolderRequest",
    "InviteRequest",
    "NewLink",
    "Role",
    "holders",
    "holding",
    "invite",
    "owners",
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
    team: str | None = None  # an owner's, or a commissioner's who plays too: its code, or part of its name


class NewLink(NamedTuple):
    holder: Holder
    key: str  # it is not stored, and cannot be shown again
    address: str | None  # of the server, if it has ever been shared
    notices: tuple[Notice, ...]


def invite(access: Access, request: InviteRequest) -> NewLink:
    with about("who"):
        who = checked_name(request.who, "guest")
    if request.role != "commissioner" and (request.role == "owner") != bool(request.team):
        raise OptionError("An owner has a team, and a watcher has none; choose ", Field("team"), " to match.")
    with access.database.writing() as connection:
        stored = _to_manage(connection, access, request.competition)
        if passes_for_host(who, host.name(connection)):
            raise NameTakenError(f"{quoted(who)} would be taken for the host; choose another name.", field="who")
        others = _of_dynasty(connection, stored)
        if same := _called(who, others):
            is_later = same not in holding(connection, stored)
            where = competitions.names(connection)[same.competition_id] if is_later else "this league"
            ways = (Way("renew", "renew it"), ", revoke it, or choose another name.")
            raise NameTakenError(f"{same.who} has a link to {where} already; ", *ways, field="who")
        if len(others) >= limits.LINKS:
            raise LimitError(f"A league has at most {limits.LINKS:,} links; revoke one first.")
        with about("team"):
            team = find_entrant(stored.competition.entrants, request.team) if request.team else None
        if team and team.withdrawn:
            raise OptionError(f"{team.name} has withdrawn, and has no games to play; choose another.", field="team")
        new = _new_link(connection, stored, stored.key, who, request.role, team.id if team else None)
        links_in_backups.save_list(access.database, connection)
    return new


def renew(access: Access, request: HolderRequest) -> NewLink:
    """For a link that is lost, or has got into other hands: the same rights under a new key."""
    with access.database.writing() as connection:
        stored = _to_manage(connection, access, request.competition)
        old = _held_by(connection, stored, request.who)
        in_reach = guest_limits.seasons_in_reach(connection, access.invite, stored.key)
        if old.competition_id not in {member.key for member in in_reach}:  # nobody gives more than they have
            raise NotAllowedError(
                f"The link for {old.who} opens seasons before your own; ask the host, or revoke it and invite anew."
            )
        if old not in holding(connection, stored):
            stored = competitions.read(connection, old.competition_id)
        invites.remove(connection, old)
        new = _new_link(connection, stored, old.competition_id, old.who, old.role, old.team)
        links_in_backups.save_list(access.database, connection)
    return new._replace(notices=(*new.notices, notice("renewed", "The earlier one no longer works.")))


def revoke(access: Access, request: HolderRequest) -> tuple[Notice, ...]:
    with access.database.writing() as connection:
        stored, who = _to_manage(connection, access, request.competition), request.who
        # Or a link that they lost by going back to a backup would work again on going forward.
        was_suspended = suspended_invites.revoke(connection, who)
        if _called(who, _of_dynasty(connection, stored)) or not was_suspended or access.invite:
            old = _held_by(connection, stored, who)
            invites.remove(connection, old)
            who = old.who
        heads.next_revision(connection)
        links_in_backups.save_list(access.database, connection)
    return (notice("done", f"The link for {who} no longer works, on any device. What they played stays."),)


def holders(access: Access, competition: str) -> list[Holder]:
    """Commissioners, then owners by their teams, then watchers."""
    with access.database.reading() as connection:
        stored = _read(connection, competition)
        found = [_holder(connection, stored, one) for one in holding(connection, stored)]
    return sorted(found, key=lambda one: (one.role, one.team_name or "", name_key(one.who)))


def owners(connection: Connection, stored: Stored) -> dict[int, list[str]]:
    """Return who plays each team from a link of their own, by entrant."""
    found: dict[int, list[str]] = {}
    host_name = host.name(connection)
    for one in holding(connection, stored):
        if (team := guest_limits.team_of(connection, one, stored.key)) is not None:
            found.setdefault(team, []).append(guest_name(one.who, host_name))
    return found


def _read(connection: Connection, name: str) -> Stored:
    with about("competition"):
        return competitions.read_named(connection, name)


def _to_manage(connection: Connection, access: Access, name: str) -> Stored:
    stored = _read(connection, name)
    guest_limits.check_commissioner(connection, access.invite, stored.key)
    return stored


def _of_dynasty(connection: Connection, stored: Stored) -> list[Invite]:
    seasons = {member.key for member in dynasties.seasons_with(connection, stored.key)}
    return [one for one in invites.everyone(connection) if one.competition_id in seasons]


def holding(connection: Connection, stored: Stored) -> list[Invite]:
    """Return the links that open this season."""
    seasons = [member.key for member in dynasties.seasons_with(connection, stored.key)]
    so_far = seasons[: seasons.index(stored.key) + 1]
    return [one for one in invites.everyone(connection) if one.competition_id in so_far]


def _held_by(connection: Connection, stored: Stored, who: str) -> Invite:
    links = _of_dynasty(connection, stored)
    if found := _called(who, links):
        return found
    near = nearest(who, [one.who for one in links])
    advice = f"did you mean '{near}'?" if near else "see the list of its links."
    raise NotFoundError(f"Nobody called {quoted(who)} has a link to {stored.competition.name}; {advice}", field="who")


def _called(who: str, links: list[Invite]) -> Invite | None:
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


def _new_link(connection: Connection, stored: Stored, first: int, who: str, role: Role, team: int | None) -> NewLink:
    key, now = keys.new_key(), datetime.datetime.now(datetime.UTC).isoformat()
    new = Invite(
        key_hash=keys.hash_of(keys.pass_for(key)), competition_id=first, who=who, role=role, team=team, made=now
    )
    invites.add(connection, new)
    heads.next_revision(connection)  # so that the next backup is due
    holder = _holder(connection, stored, new)
    as_what = "an owner" if role == "owner" else f"a {role}"
    if holder.team_name:
        owner = f"the owner of {holder.team_name}"
        as_what = owner if role == "owner" else f"{as_what} and {owner}"
    done = notice("done", f"Made a link for {who}, as {as_what}.")
    return NewLink(holder=holder, key=key, address=shared_server.address(connection), notices=(done,))
