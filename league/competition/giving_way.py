"""Make room on a team for new players, by taking shots and minutes from their teammates.

Stored box scores depend on `in_proportion`. Its sums are exact, so that every version of Python agrees.
"""

from collections.abc import Collection, Iterable
from math import fsum

from engine.players.cards import Card, Cards, usual_minutes
from engine.players.minutes import ON_THE_FLOOR

ALL_SHARES = 100
# Rounding and overtime take real teams up to 3% over their minutes, and 1.4% over their points. That is left alone.
MOST_SHARES = 102
_MOST_MINUTES = 1.03
# However much the newcomers take, a teammate keeps this part.
_LEAST_KEPT = 0.1
# After trades, a player has from half to one and a half times the card's shots and minutes, if the team has room.
_LEAST_PART, _MOST_PART = 0.5, 1.5
_FOLLOW_MINUTES = ("minutes", "rebounds", "offensive_rebounds", "assists", "steals", "blocks", "turnovers", "fouls")


def give_way(cards: Cards, newcomers: Collection[int], game_minutes: int) -> Cards:
    """Return a team's cards, with room for the `newcomers` (indexes of cards) to score and play as their cards say.

    The other players give up shots and minutes in proportion, until the team fits in a game. Their rebounds, assists
    and so on fall with their minutes, and all else stays. A team that already fits is returned as it is.
    """
    if not newcomers:
        return cards
    joining = [cards[place] for place in newcomers]
    shots_kept = _part_kept(total_share(cards), total_share(joining), ALL_SHARES, MOST_SHARES)
    all_minutes = ON_THE_FLOOR * game_minutes
    time_kept = _part_kept(
        total_minutes(cards, game_minutes),
        total_minutes(joining, game_minutes),
        all_minutes,
        all_minutes * _MOST_MINUTES,
    )
    return tuple(
        card if place in newcomers else _reduced(card, shots_kept, time_kept) for place, card in enumerate(cards)
    )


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


def _part_kept(total: float, of_newcomers: float, room: float, most: float) -> float:
    """Return the part of their shots or minutes that the teammates keep."""
    if total <= most or total <= of_newcomers:
        return 1
    return max(_LEAST_KEPT, (room - of_newcomers) / (total - of_newcomers))


def _reduced(card: Card, shots_kept: float, time_kept: float) -> Card:
    if shots_kept < 1:
        card = card._replace(share=round(card.share * shots_kept, 1))
    return with_minutes_scaled(card, time_kept)
