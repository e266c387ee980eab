"""Give entrants their players: the real ones, or the user's own."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.players.cards import Cards, card_ratings, pack
from engine.rules.house_rules import ERA_PACE, REAL_EXPERIENCE
from engine.rules.matchup import PRINTED_PACE
from league.competition.facts import Entrant
from league.competition.typed_cards import TypedCard
from league.real_leagues.players import with_real_players
from league.setup.cards import complete_cards, spelling_key


class TypedRoster(NamedTuple):
    cards: Sequence[TypedCard] | None  # None keeps the team's players
    coach: str | None  # None keeps the team's coach


def with_players(entrants: Sequence[Entrant], rules: frozenset[str]) -> tuple[Entrant, ...]:
    """Give real players to the teams that are being entered. A team that already has cards keeps them."""
    return tuple(with_card_ratings(team if team.packed_cards else with_real_players(team), rules) for team in entrants)


def with_roster(entrant: Entrant, roster: TypedRoster, rules: frozenset[str] = frozenset()) -> Entrant:
    """Return a team with the players and the coach of a valid roster."""
    if roster.cards is not None:
        # A former player who returns has no role, because it has passed to someone else.
        former = tuple(card._replace(role="") for card in entrant.former_players)
        cards = complete_cards(
            _with_persons(roster.cards, entrant, (*entrant.cards, *former)),
            entrant.pace,
            entrant.cards,
            former=former,
            game_minutes=entrant.game_minutes,
            scored=entrant.pace if ERA_PACE in rules else PRINTED_PACE,
        )
        old_ratings = card_ratings(entrant.cards)
        if cards != entrant.cards:
            entrant = entrant._replace(packed_cards=pack(cards))
        # A team that gained its cards in an upgrade has other role ratings than theirs, until one of those changes.
        if REAL_EXPERIENCE in rules and card_ratings(cards) != old_ratings:
            entrant = entrant._replace(roles=card_ratings(cards))
    return entrant if roster.coach is None else entrant._replace(coach=roster.coach or None)


def _with_persons(typed_cards: Sequence[TypedCard], entrant: Entrant, known: Cards) -> list[TypedCard]:
    """Link each typed card that has a real player's name to that player, even if the team has renamed the player."""
    persons = {spelling_key(card.name): card.person for card in with_real_players(entrant).cards}
    for card in known:
        persons.pop(spelling_key(card.name), None)
    return [
        typed_card._replace(person=typed_card.person or persons.get(spelling_key(typed_card.name)))
        for typed_card in typed_cards
    ]


def with_card_ratings(entrant: Entrant, rules: frozenset[str]) -> Entrant:
    """Copy the cards' ratings to the team under the real-experience rule, so that playing a game needs no cards."""
    if REAL_EXPERIENCE in rules and entrant.packed_cards:
        return entrant._replace(roles=card_ratings(entrant.cards))
    return entrant
