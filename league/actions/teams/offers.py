"""Make, list and answer offers of trades between owners, and set the deadline for them."""

import datetime
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from engine.errors import Field
from league import limits
from league.actions.editing import Edit, editing
from league.actions.friends.owners import acting_player
from league.actions.support import guest_limits
from league.actions.support.access import Access, Change, Outcome
from league.actions.teams.moves import save_move
from league.competition.days import Day, day_number
from league.competition.naming import closest_names, find_entrant
from league.competition.offers import Offer
from league.competition.resolver import resolve
from league.errors import LimitError, MoveError, NotAllowedError, NotFoundError, OptionError, errors_for_field
from league.market import transfers
from league.market.offers import Market
from league.notices import notice
from league.reports.views.moves.offers import ShownOffer, deadline_text, shown_offer
from league.store import competitions
from league.store.friends import offers
from league.store.log import Action

Answer = Literal["accept", "decline", "withdraw"]


@dataclass(frozen=True, kw_only=True)
class OfferRequest(Change):
    give: Sequence[str] = ()  # players' names or ids
    get: Sequence[str] = ()
    sender: str | None = None  # by default, the team of the players who are given, or else the user's only team
    to: str | None = None  # by default, the team of the players who are asked for


@dataclass(frozen=True, kw_only=True)
class AnswerRequest(Change):
    number: int
    answer: Answer


@dataclass(frozen=True, kw_only=True)
class DeadlineRequest(Change):
    deadline: Day | Literal["open", "off"]


def list_offers(access: Access, competition: str) -> list[ShownOffer]:
    """Return the offers that the user may see, newest first: those of their own teams, or for a commissioner all."""
    with access.database.reading() as connection, errors_for_field("competition"):
        stored = competitions.read_named(connection, competition)
        guest_limits.check_link(connection, access.invite, stored.key)
        if not (found := offers.load(connection, stored.key)):
            return []
        user, market = acting_player(connection, access, stored), guest_limits.market_of(connection, stored)
    return [
        shown_offer(market, one) for one in found if user.is_commissioner or {one.sender, one.receiver} & {*user.teams}
    ]


def find_offer(access: Access, competition: str, number: int) -> ShownOffer:
    found = next((one for one in list_offers(access, competition) if one.offer.number == number), None)
    if found is None:
        raise _no_such_offer_error(number)
    return found


def plan_offer(access: Access, request: OfferRequest) -> Offer:
    """Return the offer that a request would make, and store nothing."""
    with editing(access, request, reading_only=True) as edit:
        return _requested_offer(edit, guest_limits.market_of(edit.connection, edit.stored), request)


def make_offer(access: Access, request: OfferRequest) -> Outcome:
    """Send an offer to another team. A computer team answers at once."""
    with editing(access, request) as edit:
        market = guest_limits.market_of(edit.connection, edit.stored)
        offer = _requested_offer(edit, market, request)
        offer = offer._replace(number=offers.next_number(edit.connection, edit.stored.key))
        receiver = edit.competition.entrants[offer.receiver].name
        sent = [one for one in offers.load(edit.connection, edit.stored.key) if one.sender == offer.sender]
        closed = [one.number for one in sent if not market.stands(one)]
        offers.remove(edit.connection, edit.stored.key, closed[limits.OFFERS :])
        if not market.is_computers(offer.receiver):
            _check_room(offer, [one for one in sent if one.number not in closed])
            return _save(edit, offer, f"Sent offer {offer.number} to {receiver}. Nothing moves until it is accepted.")
        if reason := market.objection(offer):
            declined = offer._replace(status="declined", reason=reason)
            return replace(_save(edit, declined, f"{receiver} declined. {reason}"), changed=False)
        return _accept(edit, market, offer)


def answer_offer(access: Access, request: AnswerRequest) -> Outcome:
    """Accept or decline an offer for its receiver, or withdraw it for its sender. A commissioner may do all three."""
    with editing(access, request) as edit:
        user = acting_player(edit.connection, access, edit.stored)
        offer = next(
            (one for one in offers.load(edit.connection, edit.stored.key) if one.number == request.number), None
        )
        if offer is None or not (user.is_commissioner or {offer.sender, offer.receiver} & {*user.teams}):
            raise _no_such_offer_error(request.number)
        team = edit.competition.entrants[offer.sender if request.answer == "withdraw" else offer.receiver]
        if not (user.is_commissioner or team.id in user.teams):
            raise NotAllowedError(f"Only {team.name} can {request.answer} that offer, so nothing was saved.")
        if offer.status != "waiting":
            raise MoveError(f"Offer {offer.number} has been {offer.status} already, so nothing changed.")
        if request.answer != "accept":
            closed = offer._replace(status="withdrawn" if request.answer == "withdraw" else "declined")
            return _save(edit, closed, f"Offer {offer.number} is {closed.status}.")
        market = guest_limits.market_of(edit.connection, edit.stored)
        if reason := market.why_lapsed(offer):
            raise MoveError(f"Offer {offer.number} has lapsed, so nothing changed. {reason}")
        return _accept(edit, market, offer)


def set_deadline(access: Access, request: DeadlineRequest) -> Outcome:
    """Set the last day on which owners may trade, let them trade all season, or turn their trades off."""
    with editing(access, request) as edit:
        deadline: int | None
        if isinstance(request.deadline, str):
            deadline = 0 if request.deadline == "off" else None
            description = "turning trades off" if deadline == 0 else "allowing trades all season"
        else:
            deadline, description = day_number(edit.competition, request.deadline, "day"), "setting the trade deadline"
            days = [game.day for game in edit.situation.games] or [1]
            if not max(1, min(days) - limits.DAYS_EARLIER) <= deadline <= max(days) + limits.DAYS_LATER:
                first, last = (
                    datetime.date.fromordinal(day) if edit.competition.dated else day for day in (min(days), max(days))
                )
                raise OptionError(
                    Field("day"), f" {request.deadline} is outside this season; give a day from {first} to {last}."
                )
        after = resolve(edit.competition._replace(trade_deadline=deadline))
        return edit.save(after, Action("trade-deadline", description), deadline_text(after))


def _requested_offer(edit: Edit, market: Market, request: OfferRequest) -> Offer:
    entrants, own = edit.competition.entrants, acting_player(edit.connection, edit.access, edit.stored).teams
    if not (request.give or request.get):
        raise MoveError("An offer needs at least one player; choose who goes where.")
    sender = _named_team(edit, request.sender, request.give, own)
    if sender is None:
        sender = next(iter(own)) if len(set(own)) == 1 else None
    if sender is None:
        raise OptionError("It is not clear which team makes the offer; name it with ", Field("sender"), ".")
    if edit.access.invite and sender not in own:
        raise NotAllowedError(f"You do not play {entrants[sender].name}, so you cannot make its offers.")
    if market.is_computers(sender):
        raise MoveError(f"The computer plays {entrants[sender].name}; make the offer for a team that has an owner.")
    receiver = _named_team(edit, request.to, request.get, ())
    if receiver is None:
        raise OptionError("It is not clear which team gets the offer; name it with ", Field("to"), ".")
    gives = [_player_id(edit, text, [sender]) for text in request.give]
    gets = [_player_id(edit, text, [receiver]) for text in request.get]
    return market.new_offer(sender, receiver, gives, gets)


def _named_team(edit: Edit, name: str | None, players: Sequence[str], likely: Collection[int]) -> int | None:
    """Return the team with this name, or else the team of the first of these players."""
    if name:
        return find_entrant(edit.competition.entrants, name).id
    if not players:
        return None
    player = transfers.locate(edit.situation, _player_id(edit, players[0], likely))
    if player.team is None:
        raise MoveError(f"{player.card.name} is on no team here; choose a player from a roster.")
    return player.team


def _player_id(edit: Edit, text: str, likely: Collection[int]) -> str:
    """Find a player by name or id. A name that fits one player of the `likely` teams needs no more than that."""
    teams = [edit.competition.entrants[team] for team in likely]
    cards = [(team.player_id(card), card.name) for team in teams for card in team.cards]
    names = closest_names(text, {name for _, name in cards})
    found = [player for player, name in cards if name in names]
    return found[0] if len(found) == 1 else transfers.locate(edit.situation, text).id


def _check_room(offer: Offer, waiting: Sequence[Offer]) -> None:
    """Refuse an offer that its team has waiting already, or that is one too many."""
    for one in waiting:
        if set(one.routes) == set(offer.routes):
            raise MoveError(f"That is the same as offer {one.number}; wait for its answer, or withdraw it.")
    if len(waiting) >= limits.OFFERS:
        raise LimitError(f"A team can have {limits.OFFERS} offers waiting; withdraw one first.")


def _accept(edit: Edit, market: Market, offer: Offer) -> Outcome:
    offers.save(edit.connection, edit.stored.key, offer._replace(status="accepted"))
    outcome = save_move(edit, market.after(offer), "trade")
    trade, *others = outcome.notices
    accepted = notice("done", f"{edit.competition.entrants[offer.receiver].name} accepted. ", *trade.parts)
    return replace(outcome, notices=(accepted, *others))


def _no_such_offer_error(number: int) -> NotFoundError:
    """Return the same error for an offer that does not exist and for one between other teams."""
    return NotFoundError(f"You have no offer {number}; see the list of offers.", field="number")


def _save(edit: Edit, offer: Offer, done: str) -> Outcome:
    offers.save(edit.connection, edit.stored.key, offer)
    return Outcome(situation=edit.situation, revision=edit.revision, changed=True, notices=(notice("done", done),))
