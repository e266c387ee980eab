"""Enforce what a private link allows.

The checks run inside the transaction of each change, so they hold however the guest got in.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection

from league.actions.support.access import Change
from league.actions.support.pick_limits import check_draft_change
from league.competition.display_names import guest_name
from league.competition.facts import Competition, Result
from league.errors import GameError, NotAllowedError, WouldClearError
from league.market.offers import Market
from league.real_leagues.franchises import franchise_key
from league.store import activity, checksums, competitions, dynasties
from league.store.competitions import Stored
from league.store.dynasties import Member
from league.store.friends import host, invites, offers
from league.store.friends.invites import Invite


def seasons_in_reach(connection: Connection, invite: Invite | None, key: int) -> list[Member]:
    """Return the seasons of a competition's dynasty that the user may open.

    For a guest, they begin with the season in which the link was made.
    """
    members = dynasties.seasons_with(connection, key)
    if invite is None:
        return members
    keys = [member.key for member in members]
    if invite.competition_id not in keys[: keys.index(key) + 1]:
        raise NotAllowedError("Your link is not for that league.")
    return members[keys.index(invite.competition_id) :]


def team_of(connection: Connection, invite: Invite, key: int) -> int | None:
    """Return the id of the team that a link's holder plays in this season, or None.

    In the link's own season the holder owns a place, even if its team is replaced. In later seasons the holder owns
    that team's franchise.
    """
    if invite.team is None or key == invite.competition_id:
        return invite.team
    first, later = (competitions.read(connection, one).competition for one in (invite.competition_id, key))
    franchise = franchise_key(first, first.entrants[invite.team])
    return next((one.id for one in later.entrants if franchise_key(later, one) == franchise), None)


def links_to_season(connection: Connection, stored: Stored) -> list[Invite]:
    """Return the links that open this season."""
    seasons = [member.key for member in dynasties.seasons_with(connection, stored.key)]
    so_far = seasons[: seasons.index(stored.key) + 1]
    return [one for one in invites.load_all(connection) if one.competition_id in so_far]


def market_of(connection: Connection, stored: Stored) -> Market:
    """Return a competition together with the private links that play its teams."""
    links: dict[int, str] = {}
    for link in sorted(links_to_season(connection, stored)):
        if (team := team_of(connection, link, stored.key)) is not None:
            links[team] = f"{checksums.of_row((links.get(team), link.key_hash)):x}"
    return Market(stored.situation, links)


def hide_neighbor_names(competition: Competition) -> Competition:
    """Hide the names of the leagues that this one exchanges teams with, since a guest may not know them."""
    record = competition.off_season
    if record is None or not (record.above or record.below):
        return competition
    above = record.above and record.above._replace(name="the league above")
    below = record.below and record.below._replace(name="the league below")
    return competition._replace(off_season=record._replace(above=above, below=below))


def check_commissioner(connection: Connection, invite: Invite | None, key: int) -> None:
    """Refuse anyone but this competition's commissioners and the host, who has no invite."""
    check_link(connection, invite, key)
    if invite and invite.role != "commissioner":
        raise _commissioner_only_error()


def check_host(invite: Invite | None, action: str) -> None:
    """Refuse any guest. `action` completes the sentence "Only the host can…"."""
    if invite:
        raise NotAllowedError(f"Only the host, who runs hmb, can {action}.")


@contextmanager
def enforce_role(connection: Connection, invite: Invite | None, before: Stored, request: Change) -> Iterator[None]:
    """Refuse a change that the guest's role does not allow, which rolls the transaction back.

    The check looks at what the block stored, and not at how it did so, so no action can get around it.
    """
    check_link(connection, invite, before.key)
    if invite is None or invite.role == "commissioner":
        yield
        return
    team = team_of(connection, invite, before.key)
    if team is None or request.force:
        raise _commissioner_only_error()
    earlier_offers = offers.load(connection, before.key)  # read first, so that a change cannot write its own consent
    try:
        yield
    except WouldClearError:
        raise NotAllowedError("That would clear later results, so nothing was saved; ask the commissioner.") from None
    new = competitions.read(connection, before.key).competition
    if new.moves == before.competition.moves:
        _check_owners_change(connection, invite, before, team)
    elif not market_of(connection, before).is_agreed_trade(new, team, earlier_offers):
        raise NotAllowedError("An owner can make only a trade that the other team agreed to, so nothing was saved.")


def under_way_error(number: int) -> GameError:
    """Return the error for an owner who types a score over their own unfinished game.

    It is a GameError, and not a NotAllowedError, so that the form is shown again with what they typed.
    """
    return GameError(f"Game {number} is under way; finish it on its game screen, or ask the commissioner.")


def check_link(connection: Connection, invite: Invite | None, key: int) -> None:
    """Refuse a guest whose link is revoked or is for another competition."""
    if invite is None:
        return
    if invite not in invites.with_hashes(connection, [invite.key_hash]):
        raise NotAllowedError("Your link has been revoked, so nothing was saved; ask the commissioner for another.")
    if key != invite.competition_id:
        seasons_in_reach(connection, invite, key)


def _check_owners_change(connection: Connection, invite: Invite, before: Stored, team: int) -> None:
    """Refuse an owner's change unless it only plays their own games, makes their own pick or sets their own colors."""
    old, new = before.competition, competitions.read(connection, before.key).competition
    if new.draft != old.draft:
        people = old.teams_with_people(market_of(connection, before).links)
        check_draft_change(connection, invite, before, new, team, people)
        return
    if new.entrants != old.entrants:
        recolored = old.entrants[team]._replace(colors=new.entrants[team].colors)
        if new != old.with_entrant(recolored):
            raise _commissioner_only_error()
        return
    # A result may give a later game other teams, and that game then loses its note.
    changes_other_facts = new._replace(results=old.results, notes=old.notes) != old
    writes_a_note = not new.notes.items() <= old.notes.items()
    if changes_other_facts or writes_a_note:
        raise _commissioner_only_error()
    for number in old.results.keys() | new.results.keys():
        was, now = old.results.get(number), new.results.get(number)
        is_needed_again = was and was.status == "dropped" and now is None
        if was is now or was == now or is_needed_again:
            continue
        if any(team not in (one.visitor, one.home) for one in (was, now) if one):
            raise NotAllowedError(f"Your team is not in game {number}, so nothing was saved; leave it to its owners.")
        if was and was.status != "begun":
            if _takes_back_own_ending(connection, invite, before, number, now):
                continue
            raise NotAllowedError(f"Game {number} has a result already; only the commissioner can change it.")
        if now and now.status == "dropped":
            raise _commissioner_only_error()
        if was and not _is_next_move(was, now):
            raise under_way_error(number)


def _takes_back_own_ending(
    connection: Connection, invite: Invite, before: Stored, number: int, now: Result | None
) -> bool:
    """Check whether the change only takes back the move with which this guest ended a live game."""
    ended = before.competition.results[number]
    last = activity.move_that_ended(connection, before, number)
    if last is None or last.who != guest_name(invite.who, host.name(connection)) or (now and now.status != "begun"):
        return False
    return ((now and now.rolls) or ()) == (ended.rolls or ())[: last.rolls_before]


def _is_next_move(was: Result, now: Result | None) -> bool:
    """Check whether the change only adds rolls, or takes back the last one."""
    before, after = was.rolls or (), (now and now.rolls) or ()
    return after[: len(before)] == before or (after == before[:-1] and (now is None or now.status == "begun"))


def _commissioner_only_error() -> NotAllowedError:
    return NotAllowedError("Only the commissioner can do that, so nothing was saved.")
