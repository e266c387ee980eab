"""Show and change an owner's private queue of draft picks."""

from dataclasses import dataclass
from typing import Literal

from engine.errors import Field
from league import limits
from league.actions.editing import Edit, editing
from league.actions.friends.owners import acting_player
from league.actions.support.access import Access, Change, Outcome
from league.competition.facts import Competition, Entrant
from league.competition.moves import PlayerDraft
from league.competition.naming import find_entrant
from league.errors import LimitError, MoveError, NotAllowedError, OptionError, errors_for_field
from league.market.drafting import find_available
from league.market.queues import still_available
from league.market.real_players import RealPlayer, find_real_player
from league.notices import notice
from league.store import competitions
from league.store.friends import draft_queues
from league.text import join_choices

QueueStep = Literal["add", "raise", "remove"]


@dataclass(frozen=True, kw_only=True)
class QueueRequest(Change):
    team: int
    player: str  # a name or an id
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


def own_team(access: Access, name: str, text: str | None) -> Entrant:
    """Return the user's team that a text names. Without a text, return the only team that the user plays."""
    with access.database.reading() as connection, errors_for_field("competition"):
        stored = competitions.read_named(connection, name)
        entrants = stored.competition.entrants
        _open_draft(stored.competition)
        teams = [entrants[team] for team in acting_player(connection, access, stored).teams]
    if not teams:
        raise MoveError("No team is yours, so you have no queue; follow a team first.")
    chosen = teams if text is None else [find_entrant(entrants, text)]
    if len(chosen) > 1 or chosen[0] not in teams:
        names = join_choices([team.name for team in teams])
        raise OptionError("Give ", Field("team"), f" as a team of your own: {names}.")
    return chosen[0]


def change_queue(access: Access, request: QueueRequest) -> Outcome:
    """Add a player to the end of a queue, move one up a place, or remove one. This never makes a pick by itself."""
    with editing(access, request) as edit, errors_for_field("player"):
        draft = _open_draft(edit.competition)
        if request.team not in acting_player(edit.connection, access, edit.stored).teams:
            raise NotAllowedError("Only a team's owner can change its queue, so nothing was saved.")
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
        is_id = "@" in request.player
        chosen = request.player if is_id else find_real_player(shown.values(), request.player, "in your queue").id
        if chosen not in shown:
            return edit.unchanged("That player is no longer in your queue")
        name, place = shown[chosen].card.name, list(shown).index(chosen)
        if request.step == "raise" and place == 0:
            return edit.unchanged(f"{name} is first in your queue already")
        ids.remove(chosen)
        if request.step == "remove":
            return _save(edit, request.team, ids, f"Removed {name} from your queue.")
        ids.insert(ids.index(list(shown)[place - 1]), chosen)
        return _save(edit, request.team, ids, f"Moved {name} up your queue.")


def _open_draft(competition: Competition) -> PlayerDraft:
    draft = competition.draft
    if draft is None or draft.next_turn is None:
        raise MoveError(f"{competition.name} has no draft under way, so there is nobody to queue.")
    return draft


def _save(edit: Edit, team: int, player_ids: list[str], done: str) -> Outcome:
    draft_queues.save(edit.connection, edit.stored.key, team, player_ids)
    return Outcome(situation=edit.situation, revision=edit.revision, changed=True, notices=(notice("done", done),))
