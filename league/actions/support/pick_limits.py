"""Decide whether an owner's change to a draft is allowed: their own pick, or taking that pick back."""

from collections.abc import Collection

from sqlalchemy import Connection

from league.competition.facts import Competition
from league.errors import NotAllowedError
from league.market.drafting import available_by_id, with_pick
from league.market.queues import Queues, with_following_picks
from league.store import differences, log
from league.store.competitions import Stored
from league.store.friends import draft_queues
from league.store.friends.invites import Invite
from league.store.models import CHANGES


def queues_in_use(connection: Connection, stored: Stored, people: Collection[int]) -> Queues:
    """Return the queues of the teams that people pick for. A queue stops counting when its team loses its owner."""
    return {team: queue for team, queue in draft_queues.load(connection, stored.key).items() if team in people}


def pick_to_take_back(connection: Connection, stored: Stored, invite: Invite | None) -> log.UndoStep | None:
    """Return the undo of the last pick, if the user may make it. A commissioner may undo anybody's.

    While the draft is under way, later changes such as a new title do not stand in the way, and they are kept.
    """
    competition, step = stored.competition, log.to_undo(connection, stored)
    if step and step.action.name != "pick":
        step = None
    if step is None and not competition.is_drafting:
        return None
    last = next(log.rows_where(connection, stored, CHANGES.c.action.in_(("pick", "take-back"))), None)
    is_owner = invite is not None and invite.role != "commissioner"
    if last is None or (last["kind"], last["action"]) != ("change", "pick"):
        return None if is_owner else step
    if invite and is_owner and (last["by_host"] or last["actor"] != invite.who):
        return None
    if step:
        return step
    with log.as_log_damage(stored):
        draft = differences.revert(competition, last["before"]).draft
    return log.UndoStep(log.Action("take-back", last["description"]), competition._replace(draft=draft))


def check_draft_change(
    connection: Connection, invite: Invite, before: Stored, new: Competition, team: int, people: Collection[int]
) -> None:
    """Refuse an owner's change to a draft, unless it makes or takes back their own pick and those that follow it."""
    if not (_is_own_pick(connection, before, new, team, people) or _is_taken_back(connection, invite, before, new)):
        raise NotAllowedError("You can make or take back only your own pick, so nothing was saved.")


def _is_own_pick(connection: Connection, before: Stored, new: Competition, team: int, people: Collection[int]) -> bool:
    """Make the owner's pick again, with those that must follow it, and check that nothing else was stored."""
    draft = before.competition.draft
    if not (draft and draft.next_turn and draft.next_turn.team == team and new.draft):
        return False
    added = new.draft.picks[len(draft.picks) :]
    player = available_by_id(draft, f"{added[0].person}@{added[0].season}") if added else None
    if player is None:
        return False
    queues = queues_in_use(connection, before, people)
    return new == with_following_picks(with_pick(before.competition, player), people, queues)


def _is_taken_back(connection: Connection, invite: Invite, before: Stored, new: Competition) -> bool:
    step = pick_to_take_back(connection, before, invite)
    return step is not None and step.competition == new
