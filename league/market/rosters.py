"""Fit cards to a new team, and assign the team's roles again."""

from collections.abc import Collection, Sequence

from engine.players.cards import Card, Cards, card_ratings, pack
from engine.rules.house_rules import REAL_EXPERIENCE
from engine.rules.matchup import ROLES
from league.competition.card_totals import with_minutes_scaled
from league.competition.facts import Entrant
from league.competition.naming import name_key
from league.competition.roles import assign_roles

_STAR_ROLES = ROLES[:3]


def joining(card: Card, player_id: str, game_minutes: int, team: Entrant, teammates: Collection[Card]) -> Card:
    """Return a card as it joins a team, from a league whose games last `game_minutes`.

    `teammates` are all who are or have been on the team. A player who comes back has the old serial and name. A player
    who has a teammate's name gets the season after it, or else a number.
    """
    card = with_minutes_scaled(card, team.game_minutes / game_minutes)
    card = card._replace(lasting_id=player_id, role="", joins=None, leaves=None, stay=None)
    if known := next((one for one in teammates if team.player_id(one) == player_id), None):
        return card._replace(serial=known.serial, name=known.name)
    taken, season = {name_key(one.name) for one in teammates}, player_id.partition("@")[2]
    marks = filter(None, [season, *map(str, range(2, len(taken) + 3))])
    names = (card.name, *(f"{card.name} ({mark})" for mark in marks))
    return card._replace(
        serial=1 + max((one.serial for one in teammates), default=-1),
        name=next(name for name in names if name_key(name) not in taken),
    )


def with_cards(team: Entrant, cards: Sequence[Card], rules: frozenset[str], gone: Collection[int] = ()) -> Entrant:
    """Give a team these cards, and assign its roles again. `gone` has the serials of players who have really left."""
    with_roles = _with_roles(cards, gone)
    return team._replace(
        packed_cards=pack(with_roles), roles=card_ratings(with_roles) if REAL_EXPERIENCE in rules else team.roles
    )


def _with_roles(cards: Sequence[Card], gone: Collection[int]) -> Cards:
    """Give the roles to the best players. For a star's role, honors count before points."""
    present = {card.serial: card for card in cards if card.serial not in gone}

    def claim(serial: int, role: str) -> tuple[bool, float]:
        card = present[serial]
        return role in _STAR_ROLES and card.rating == "icon", card.share * card.plays

    roles = assign_roles(ROLES, {serial: card.position for serial, card in present.items()}, claim)
    return tuple(card._replace(role=roles.get(card.serial, "")) for card in cards)
