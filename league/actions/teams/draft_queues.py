"""Show and change an owner's private queue of draft picks."""

from dataclasses import dataclass
from typing import Literal

from league import limits
from league.actions.editing import Edit, editing
from league.actions.friends.owners import acting_player
from league.actions.support.access import Access, Change, Outcome
from league.errors import LimitError, MoveError, NotAllowedError, errors_for_field
from league.market.drafting import find_available
from league.market.queues import still_available
from league.market.real_players import RealPlayer
from league.notices import notice
from league.store import competitions
from league.store.friends import draft_queues

QueueStep = Literal["add", "raise", "remove"]


@dataclass(frozen=True, kw_only=True)
class QueueRequest(Change):
    team: int
    player: str  # a name or an id to add; otherwise an id
    step: QueueStep = "add"


def own_queues(access: Access, name: str) -> dict[int, list[RealPlayer]]:
    """Return the queue of each team that the user plays. Not even the host is shown anybody else's."""
    with access.database.reading() as connection, errors_for_field("competition"):
        stored = competitions.read_named(connection, name)
        draft = stored.competition.draft
        if draft is None or draft.next_turn is None:
            return {}
        queues = draft_queues.load(connection, stored.key)
        teams = acting_player(connection, access, stored).teams
        return {team: still_available(draft, queues.get(team, ())) for team in teams}


def change_queue(access: Access, request: QueueRequest) -> Outcome:
    """Add a player to the end of a queue, move one up a place, or remove one. This never makes a pick by itself."""
    with editing(access, request) as edit, errors_for_field("player"):
        draft = edit.competition.draft
        if draft is None or draft.next_turn is None:
            raise MoveError(f"{edit.competition.name} has no draft under way, so there is nobody to queue.")
        if request.team not in acting_player(edit.connection, access, edit.stored).teams:
            raise NotAllowedError("Only a team's owner can change its queue, so nothing was stored.")
        # Players who have been taken stay stored, so that they are back in their places if that pick is undone.
        ids = draft_queues.load(edit.connection, edit.stored.key).get(request.team, [])
        shown = {player.id: player for player in still_available(draft, ids)}
        if request.step == "add":
            player = find_available(edit.competition, draft, request.player)
            if any(one.person == player.person for one in shown.values()):
                return edit.unchanged(f"{player.card.name} is in your queue already")
            if len(shown) >= limits.QUEUED_PICKS:
                raise LimitError(f"A queue holds at most {limits.QUEUED_PICKS} players; remove one first.")
            return _save(edit, request.team, [*ids, player.id], f"Queued {player.card.name}.")
        if request.player not in shown:
            return edit.unchanged("That player is no longer in your queue")
        name, place = shown[request.player].card.name, list(shown).index(request.player)
        if request.step == "raise" and place == 0:
            return edit.unchanged(f"{name} is first in your queue already")
        ids.remove(request.player)
        if request.step == "remove":
            return _save(edit, request.team, ids, f"Removed {name} from your queue.")
        ids.insert(ids.index(list(shown)[place - 1]), request.player)
        return _save(edit, request.team, ids, f"Moved {name} up your queue.")


def _save(edit: Edit, team: int, player_ids: list[str], done: str) -> Outcome:
    draft_queues.save(edit.connection, edit.stored.key, team, player_ids)
    return Outcome(situation=edit.situation, revision=edit.revision, changed=True, notices=(notice("done", done),))
