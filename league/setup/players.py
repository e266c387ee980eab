"""Giving entrants their players: the real ones, or the user's own."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.cards import card_ratings, pack
from engine.house_rules import REAL_EXPERIENCE
from league.competition.card_drafts import CardDraft
from league.competition.facts import Entrant
from league.history.players import with_real_players
from league.setup.cards import completed


class RosterDraft(NamedTuple):
    cards: Sequence[CardDraft] | None  # None keeps the team's players
    coach: str | None  # likewise its coach


def with_players(entrants: Sequence[Entrant], rules: frozenset[str]) -> tuple[Entrant, ...]:
    """For teams that are being entered. One that brings its cards along keeps them."""
    return tuple(rated(team if team.packed_cards else with_real_players(team), rules) for team in entrants)


def with_roster(entrant: Entrant, roster: RosterDraft) -> Entrant:
    if roster.cards is not None:
        entrant = entrant._replace(packed_cards=pack(completed(roster.cards, entrant.pace, entrant.cards)))
    return entrant if roster.coach is None else entrant._replace(coach=roster.coach or None)


def rated(entrant: Entrant, rules: frozenset[str]) -> Entrant:
    """Under real-experience the cards' ratings become the team's own, so that playing a game needs no cards."""
    if REAL_EXPERIENCE in rules and entrant.packed_cards:
        return entrant._replace(roles=card_ratings(entrant.cards))
    return entrant
