"""Make room on a team for new players, by taking shots and minutes from their teammates."""

from collections.abc import Collection, Iterable

from engine.players.cards import Card, Cards, usual_minutes
from engine.players.minutes import ON_THE_FLOOR

ALL_SHARES = 100
# Rounding and overtime take real teams up to 3% over their minutes, and 1.4% over their points. That is left alone.
MOST_SHARES = 102
_MOST_MINUTES = 1.03
# However much the newcomers take, a teammate keeps this part.
_LEAST_KEPT = 0.1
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


def total_share(cards: Iterable[Card]) -> float:
    """Return the percentage of a team's points that these players score in a season, allowing for games missed."""
    return sum(card.share * card.plays for card in cards) / 100


def total_minutes(cards: Iterable[Card], game_minutes: int) -> float:
    """Return the minutes that these players fill in an average game, allowing for games missed."""
    return sum(usual_minutes(card, game_minutes) * card.plays for card in cards) / 100


def _part_kept(total: float, of_newcomers: float, room: float, most: float) -> float:
    """Return the part of their shots or minutes that the teammates keep."""
    if total <= most or total <= of_newcomers:
        return 1
    return max(_LEAST_KEPT, (room - of_newcomers) / (total - of_newcomers))


def _reduced(card: Card, shots_kept: float, time_kept: float) -> Card:
    if shots_kept < 1:
        card = card._replace(share=round(card.share * shots_kept, 1))
    if time_kept < 1 and card.minutes is not None:  # minutes that were not kept follow the share
        figures = {name: getattr(card, name) for name in _FOLLOW_MINUTES}
        card = card._replace(**{name: own and round(own * time_kept, 1) for name, own in figures.items()})
    return card
