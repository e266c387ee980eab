"""A team's players in an export, back to its entrant."""

import msgspec

from engine.cards import Card, pack
from league.archive.shapes import Team
from league.competition.card_drafts import card_problems, draft_of
from league.competition.facts import Entrant
from league.errors import UnsoundError
from league.history.players import brought_up_to_date


def with_cards(entrant: Entrant, team: Team) -> Entrant:
    """An export from before there were players has no cards at all, and its real teams gain theirs."""
    if team.cards is None:
        return brought_up_to_date(entrant)
    cards = tuple(Card(**msgspec.structs.asdict(card)) for card in team.cards)
    for problem in card_problems([draft_of(card) for card in cards]):
        raise UnsoundError(f"card {problem.place + 1} of team {entrant.id + 1} is wrong, as {problem.words}")
    return entrant._replace(packed_cards=pack(cards))
