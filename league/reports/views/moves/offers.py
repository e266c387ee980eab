"""Put offers of trades, and the deadline for them, into words."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from league.competition.facts import Competition
from league.competition.offers import Offer, OfferedPlayer, OfferStatus
from league.competition.situation import Situation
from league.market.offers import Market, deadline_day, why_closed
from league.text import join_all


class ShownOffer(NamedTuple):
    """Holds an offer, and what has become of it."""

    offer: Offer
    state: OfferStatus | Literal["lapsed", "undone"]
    reason: str  # why it lapsed, or why the computer declined it
    terms: str

    @property
    def outcome(self) -> str:
        state = "Accepted, and then undone" if self.state == "undone" else self.state.capitalize()
        return f"{state}. {self.reason}".strip()


def shown_offer(market: Market, offer: Offer) -> ShownOffer:
    terms = terms_text(market.situation.competition, offer)
    if offer.status == "waiting" and (reason := market.why_lapsed(offer)):
        return ShownOffer(offer, "lapsed", reason, terms)
    is_undone = offer.status == "accepted" and market.was_undone(offer)
    return ShownOffer(offer, "undone" if is_undone else offer.status, offer.reason, terms)


def terms_text(competition: Competition, offer: Offer) -> str:
    """Say who offers what, as in "From Bulls to Jazz: Toni Kukoc for Jeff Hornacek."."""

    def names(players: Sequence[OfferedPlayer]) -> str:
        return join_all([one.name for one in players]) or "nobody"

    sender, receiver = (competition.entrants[team].name for team in (offer.sender, offer.receiver))
    return f"From {sender} to {receiver}: {names(offer.gives)} for {names(offer.gets)}."


def deadline_text(situation: Situation) -> str:
    """Say whether owners may trade, and until when."""
    deadline = situation.competition.trade_deadline
    until = f"up to and including {deadline_day(situation.competition, deadline)}" if deadline else "all season"
    return why_closed(situation) or f"Owners may trade {until}."


def offers_json(competition: Competition, shown: Sequence[ShownOffer]) -> list[dict[str, Any]]:
    def players(side: Sequence[OfferedPlayer]) -> list[dict[str, str]]:
        return [{"player": one.name, "player_id": one.id} for one in side]

    return [
        {
            "number": one.offer.number,
            "from": competition.entrants[one.offer.sender].code,
            "to": competition.entrants[one.offer.receiver].code,
            "gives": players(one.offer.gives),
            "gets": players(one.offer.gets),
            "state": one.state,
            "reason": one.reason or None,
        }
        for one in shown
    ]
