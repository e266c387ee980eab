"""Add up a team's shares and minutes, and scale its cards to those totals again after trades.

Stored box scores depend on `in_proportion`. Its sums are exact, so that every version of Python agrees.
"""

from collections.abc import Iterable
from math import fsum

from engine.players.cards import Card, Cards, usual_minutes

ALL_SHARES = 100
MOST_SHARES = 102  # rounding and overtime take real teams up to 1.4% over their points
# After trades, a player has from half to one and a half times the card's shots and minutes, if the team has room.
_LEAST_PART, _MOST_PART = 0.5, 1.5
_FOLLOW_MINUTES = ("minutes", "rebounds", "offensive_rebounds", "assists", "steals", "blocks", "turnovers", "fouls")


def in_proportion(cards: Cards, shares: float, minutes: float, game_minutes: int) -> Cards:
    """Return the cards of a team that has made trades, scaled to add up to so many `shares` and `minutes` again.

    Players who came by a trade or a draft keep their own, and the others give way or take up the slack. If that is not
    enough, everyone does.
    """
    newcomers = [card for card in cards if card.lasting_id]
    shots = _parts(total_share(cards), total_share(newcomers), shares)
    time = _parts(total_minutes(cards, game_minutes), total_minutes(newcomers, game_minutes), minutes)
    scaled = []
    for card in cards:
        is_new, own_minutes = bool(card.lasting_id), usual_minutes(card, game_minutes)
        card = with_minutes_scaled(card, min(time[is_new], max(1, 0.9 * game_minutes / max(1, own_minutes))))
        scaled.append(card._replace(share=round(card.share * shots[is_new], 1)))
    return tuple(scaled)


def _parts(total: float, of_newcomers: float, room: float) -> tuple[float, float]:
    """Return what the other players' figures are multiplied by, and what the newcomers' are."""
    of_others = total - of_newcomers
    others = min(max(_LEAST_PART, (room - of_newcomers) / of_others), _MOST_PART) if of_others > 0 else 1
    everyone = min(room / max(1, of_newcomers + of_others * others), _MOST_PART)
    return others * everyone, everyone


def with_minutes_scaled(card: Card, part: float) -> Card:
    """Multiply a card's minutes, rebounds, assists and so on by `part`. A card without minutes is left as it is."""
    if part == 1 or card.minutes is None:
        return card
    figures = {name: getattr(card, name) for name in _FOLLOW_MINUTES}
    return card._replace(**{name: own and round(own * part, 1) for name, own in figures.items()})


def total_share(cards: Iterable[Card]) -> float:
    """Return the percentage of a team's points that these players score in a season, allowing for games missed."""
    return fsum(card.share * card.plays for card in cards) / 100


def total_minutes(cards: Iterable[Card], game_minutes: int) -> float:
    """Return the minutes that these players fill in an average game, allowing for games missed."""
    return fsum(usual_minutes(card, game_minutes) * card.plays for card in cards) / 100
