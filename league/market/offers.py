"""Apply the rules of offers between teams: when one can be made, when it lapses, and what a computer team answers."""

import datetime
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from engine.players.cards import CENTER, FORWARD, GUARD, STARTING_FIVE
from league.competition.facts import Competition, Entrant
from league.competition.moves import RosterMove
from league.competition.offers import Offer, OfferedPlayer
from league.competition.resolver import resolve
from league.competition.situation import Situation
from league.competition.worth import contribution, strength
from league.errors import MoveError
from league.market import transfers
from league.market.transfers import Leg, injured_players, move_day, present_cards
from league.text import count_of, join_all

_PLACES_IN_LINEUP = {GUARD: "two guards", FORWARD: "two forwards", CENTER: "a center"}


class Market(NamedTuple):
    """Holds all that decides whether an offer stands: the competition today, and who plays its teams."""

    situation: Situation
    links: Mapping[int, str]  # for each team that has private links, a text that changes when they do

    def is_computers(self, team: int) -> bool:
        """Check that no person plays a team."""
        return team not in self.situation.competition.teams_with_people(self.links)

    def new_offer(self, sender: int, receiver: int, gives: Iterable[str], gets: Iterable[str]) -> Offer:
        """Build an offer from players' ids. Refuse one that could not be accepted today."""
        competition = self.situation.competition
        if closed := why_closed(self.situation):
            raise MoveError(closed)
        if sender == receiver:
            raise MoveError(f"{competition.entrants[sender].name} cannot trade with itself; choose another team.")
        given = tuple(self._offered(one, sender) for one in gives)
        wanted = tuple(self._offered(one, receiver) for one in gets)
        offer = Offer(sender, receiver, given, wanted, self.links.get(sender, ""))
        if not offer.routes:
            raise MoveError("An offer needs at least one player; choose who goes where.")
        for team in (competition.entrants[sender], competition.entrants[receiver]):
            if team.withdrawn:
                raise MoveError(f"{team.name} has withdrawn, so it cannot trade; choose another team.")
        self.after(offer)
        return offer

    def after(self, offer: Offer) -> Competition:
        """Return the competition as it would be if an offer were accepted."""
        return transfers.trade(self.situation, legs_of(offer))

    def why_lapsed(self, offer: Offer) -> str | None:
        """Say why an unanswered offer no longer stands, or return None if it does."""
        competition = self.situation.competition
        sender, receiver = competition.entrants[offer.sender], competition.entrants[offer.receiver]
        for player, team, _ in offer.routes:
            later = _moves_of(competition, player.id)[player.moves :]
            if player.id not in self._roster(team) or any(move.kind != "injury" for move in later):
                return f"{player.name} has moved."
            if later:
                return f"{player.name} has been injured, or has come back from an injury."
        if offer.sender_links != self.links.get(sender.id, ""):
            return f"The private link for {sender.name} has changed."
        for side in (sender, receiver):
            if side.withdrawn:
                return f"{side.name} has withdrawn."
            if self.is_computers(side.id):
                return f"{side.name} no longer has an owner."
        return why_closed(self.situation)

    def stands(self, offer: Offer) -> bool:
        """Check whether an offer is still waiting for its answer."""
        return offer.status == "waiting" and not self.why_lapsed(offer)

    def was_undone(self, offer: Offer) -> bool:
        """Check whether the trade of an accepted offer is no longer among the moves."""
        player = offer.routes[0][0]
        later = _moves_of(self.situation.competition, player.id)[player.moves :]
        return not later or _routes_of(later[0]) != _proposed_routes(offer)

    def objection(self, offer: Offer) -> str | None:
        """Say why a computer team declines an offer, or return None if it accepts.

        It must be no weaker with everybody fit, and no weaker in any game before the last injured player is back. So
        it neither pays in full for an injured player nor sells one of its own cheaply.
        """
        after, team = resolve(self.after(offer)), offer.receiver
        was, now = self.situation.competition.entrants[team], after.competition.entrants[team]
        injured = injured_players(self.situation)
        if _shift_without(now, ()) < _shift_without(was, ()):
            if now.rating < was.rating:
                return f"It would play as a team of {count_of(now.rating, 'win')} instead of {was.rating}."
            return "It would be a little weaker, though by less than a win."
        if lacking := _gaps(after, team, ()) - _gaps(self.situation, team, ()):
            return f"It could no longer field {_places_text(lacking)}."
        for games in sorted(set(injured.values())):
            out = {player for player, left in injured.items() if left >= games}
            names = join_all([one.name for one in offer.gives if one.id in out]) or "its injured players"
            if _shift_without(now, out) < _shift_without(was, out):
                return f"It would be weaker while it waits for {names} to be fit."
            if lacking := _gaps(after, team, out) - _gaps(self.situation, team, out):
                return f"It could not field {_places_text(lacking)} while it waits for {names} to be fit."
        return None

    def is_agreed_trade(self, new: Competition, team: int, earlier_offers: Sequence[Offer]) -> bool:
        """Check that `new` differs from today by exactly one trade, which `team` made and the other side agreed to.

        The other side has agreed if it sent that very offer, or if it is a computer team that has no objection.
        """
        added = new.moves[len(self.situation.competition.moves) :]
        if not added:
            return False
        routes = _routes_of(added[0])
        for offer in earlier_offers:
            if offer.receiver == team and _proposed_routes(offer) == routes and self.stands(offer):
                return self.after(offer) == new
        partners = {side for _, *sides in routes for side in sides} - {team}
        if len(partners) != 1 or (partner := partners.pop()) is None or not self.is_computers(partner):
            return False
        gives, gets = ([player for player, old, _ in routes if old == side] for side in (team, partner))
        try:
            offer = self.new_offer(team, partner, gives, gets)
        except MoveError:
            return False
        return self.after(offer) == new and not self.objection(offer)

    def _offered(self, player_id: str, team: int) -> OfferedPlayer:
        competition, name = self.situation.competition, self._roster(team).get(player_id)
        if name is None:
            name = transfers.locate(self.situation, player_id).card.name
            raise MoveError(f"{name} is not on {competition.entrants[team].name}; choose from its roster.")
        return OfferedPlayer(player_id, name, len(_moves_of(competition, player_id)))

    def _roster(self, team: int) -> dict[str, str]:
        """Return the names of a team's players today, by id."""
        entrant = self.situation.competition.entrants[team]
        return {entrant.player_id(card): card.name for card in present_cards(self.situation, entrant)}


def legs_of(offer: Offer) -> list[Leg]:
    return [Leg(player.id, team) for player, _, team in offer.routes]


def why_closed(situation: Situation) -> str | None:
    """Say why owners cannot trade today, or return None if they can."""
    competition, deadline = situation.competition, situation.competition.trade_deadline
    if situation.champion is not None:
        return f"{competition.name} is over, so there are no more trades."
    if deadline == 0:
        return "The commissioner has turned off trades between owners."
    if competition.is_drafting:
        return "Trades begin when the draft is over."
    if deadline and move_day(situation) > deadline:
        return f"The trade deadline, {deadline_day(competition, deadline)}, has passed."
    return None


def deadline_day(competition: Competition, deadline: int) -> str:
    """Return a deadline as "February 22, 1996", or in a competition without dates as "day 12"."""
    if not competition.dated:
        return f"day {deadline}"
    date = datetime.date.fromordinal(deadline)
    return f"{date:%B} {date.day}, {date.year}"


def _moves_of(competition: Competition, player_id: str) -> list[RosterMove]:
    return [move for move in competition.moves if any(one.player_id == player_id for one in move.transfers)]


def _routes_of(move: RosterMove) -> list[tuple[str, int | None, int | None]]:
    return [(one.player_id, one.from_team, one.to_team) for one in move.transfers]


def _proposed_routes(offer: Offer) -> list[tuple[str, int | None, int | None]]:
    return [(player.id, old, new) for player, old, new in offer.routes]


def _shift_without(team: Entrant, out: Collection[str]) -> int:
    """Return a team's strength without these players, minus its strength at the start."""
    effect = team.effect
    stand_ins = [one for _, one in effect.stand_ins] if effect else []
    players = [(team.player_id(card), contribution(card, team.game_minutes, team.own_rating)) for card in team.cards]
    everyone = [one for _, one in players]
    fit = [one for player, one in players if player not in out or one.worth < 0]
    return (effect.shift if effect else 0) - strength([*everyone, *stand_ins]) + strength([*fit, *stand_ins])


def _gaps(situation: Situation, team: int, out: Collection[str]) -> Counter[str]:
    """Count the places in a lineup that a team cannot fill without these players, by position."""
    entrant = situation.competition.entrants[team]
    fit = (card for card in present_cards(situation, entrant) if entrant.player_id(card) not in out)
    return Counter(STARTING_FIVE) - Counter(card.position for card in fit)


def _places_text(positions: Iterable[str]) -> str:
    return join_all([_PLACES_IN_LINEUP[position] for position in positions])
