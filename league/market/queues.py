"""Make the picks that nobody is asked for: those from owners' queues, and the computer's."""

from collections.abc import Collection, Mapping, Sequence

from league.competition.facts import Competition
from league.competition.moves import PlayerDraft
from league.market.drafting import available_by_id, computer_choice, with_computer_picks, with_pick
from league.market.real_players import RealPlayer

Queues = Mapping[int, Sequence[str]]  # players' ids in order, by team


def still_available(draft: PlayerDraft, player_ids: Sequence[str]) -> list[RealPlayer]:
    """Return a queue's players in order, without those who have been taken."""
    return [player for player_id in player_ids if (player := available_by_id(draft, player_id))]


def with_unasked_pick(competition: Competition, queues: Queues) -> Competition:
    """Make the pick that is due from its team's queue, or let the computer choose if that is empty."""
    draft = competition.draft
    assert draft and draft.next_turn
    if queued := still_available(draft, queues.get(draft.next_turn.team, ())):
        return with_pick(competition, queued[0])
    return with_pick(competition, computer_choice(competition, draft, draft.next_turn.team), by_computer=True)


def with_following_picks(competition: Competition, waits_for: Collection[int], queues: Queues) -> Competition:
    """Go on picking until the draft is over, or it is the turn of a team in `waits_for` whose queue is empty."""
    while True:
        competition = with_computer_picks(competition, lambda team: team not in waits_for and team not in queues)
        draft = competition.draft
        if draft is None or (turn := draft.next_turn) is None:
            return competition
        if turn.team in waits_for and not still_available(draft, queues.get(turn.team, ())):
            return competition
        competition = with_unasked_pick(competition, queues)
