"""How far a private link reaches. It is checked inside the transaction of each change, whatever let the guest in."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection

from league.actions.support.access import Change
from league.competition.display_names import guest_name
from league.competition.facts import Competition, Result
from league.errors import GameError, NotAllowedError, WouldClearError
from league.real_leagues.franchises import franchise_key
from league.store import activity, competitions, dynasties
from league.store.competitions import Stored
from league.store.dynasties import Member
from league.store.friends import host, invites
from league.store.friends.invites import Invite


def seasons_in_reach(connection: Connection, invite: Invite | None, key: int) -> list[Member]:
    """A competition's dynasty. For a guest it begins with the season of their link."""
    members = dynasties.seasons_with(connection, key)
    if invite is None:
        return members
    keys = [member.key for member in members]
    if invite.competition_id not in keys[: keys.index(key) + 1]:
        raise NotAllowedError("Your link is not for that competition.")
    return members[keys.index(invite.competition_id) :]


def team_of(connection: Connection, invite: Invite, key: int) -> int | None:
    """An owner has a place in the season of their link, whoever takes it, and afterwards follows its franchise."""
    if invite.team is None or key == invite.competition_id:
        return invite.team
    first, later = (competitions.read(connection, one).competition for one in (invite.competition_id, key))
    franchise = franchise_key(first, first.entrants[invite.team])
    return next((one.id for one in later.entrants if franchise_key(later, one) == franchise), None)


def without_neighbours(competition: Competition) -> Competition:
    """For a guest, who is not told what the leagues are called with which theirs exchanges teams."""
    record = competition.off_season
    if record is None or not (record.above or record.below):
        return competition
    above = record.above and record.above._replace(name="the league above")
    below = record.below and record.below._replace(name="the league below")
    return competition._replace(off_season=record._replace(above=above, below=below))


def check_commissioner(connection: Connection, invite: Invite | None, key: int) -> None:
    """The host, who has no invite, is every competition's."""
    check_holds(connection, invite, key)
    if invite and invite.role != "commissioner":
        raise _commissioners_alone()


def check_host(invite: Invite | None, deed: str) -> None:
    if invite:
        raise NotAllowedError(f"Only the host, who runs hmb, can {deed}.")


@contextmanager
def confined(connection: Connection, invite: Invite | None, before: Stored, request: Change) -> Iterator[None]:
    """It judges what the block stored, and not how, so no action can get around it. A refusal takes it all back."""
    check_holds(connection, invite, before.key)
    if invite is None or invite.role == "commissioner":
        yield
        return
    team = team_of(connection, invite, before.key)
    if team is None or request.force:
        raise _commissioners_alone()
    try:
        yield
    except WouldClearError:
        raise NotAllowedError("That would void later results, so nothing was stored; ask the commissioner.") from None
    _check_owners_change(connection, invite, before, team)


def under_way(number: int) -> GameError:
    """An owner's own game, so the form comes back with what they typed."""
    return GameError(f"Game {number} is under way at the table; finish it there, or ask the commissioner.")


def check_holds(connection: Connection, invite: Invite | None, key: int) -> None:
    """Refuse a guest whose link is revoked or is for another competition."""
    if invite is None:
        return
    if invite not in invites.with_hashes(connection, [invite.key_hash]):
        raise NotAllowedError("Your link has been revoked, so nothing was stored; ask the commissioner for another.")
    if key != invite.competition_id:
        seasons_in_reach(connection, invite, key)


def _check_owners_change(connection: Connection, invite: Invite, before: Stored, team: int) -> None:
    old, new = before.competition, competitions.read(connection, before.key).competition
    # A result may give a later game other teams, and that game then loses its note.
    if new._replace(results=old.results, notes=old.notes) != old or not new.notes.items() <= old.notes.items():
        raise _commissioners_alone()
    for number in old.results.keys() | new.results.keys():
        was, now = old.results.get(number), new.results.get(number)
        if was is now or was == now or (was and was.status == "dropped" and now is None):  # it matters again
            continue
        if any(team not in (one.visitor, one.home) for one in (was, now) if one):
            raise NotAllowedError(f"Your team is not in game {number}, so nothing was stored; leave it to its owners.")
        if was and was.status != "begun":
            if _takes_back_own_ending(connection, invite, before, number, now):
                continue
            raise NotAllowedError(f"Game {number} has a result already; only the commissioner can change it.")
        if now and now.status == "dropped":
            raise _commissioners_alone()
        if was and not _is_rolled_on(was, now):
            raise under_way(number)


def _takes_back_own_ending(
    connection: Connection, invite: Invite, before: Stored, number: int, now: Result | None
) -> bool:
    """Check whether a game is back where it stood before this guest ended it at the table, a moment ago."""
    ended = before.competition.results[number]
    last = activity.move_that_ended(connection, before, number)
    if last is None or last.who != guest_name(invite.who, host.name(connection)) or (now and now.status != "begun"):
        return False
    return ((now and now.rolls) or ()) == (ended.rolls or ())[: last.rolls_before]


def _is_rolled_on(was: Result, now: Result | None) -> bool:
    """Rolls were added, or the last one was taken back."""
    before, after = was.rolls or (), (now and now.rolls) or ()
    return after[: len(before)] == before or (after == before[:-1] and (now is None or now.status == "begun"))


def _commissioners_alone() -> NotAllowedError:
    return NotAllowedError("Only the commissioner can do that, so nothing was stored.")
