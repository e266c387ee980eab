"""Turn a team's cards into how often each player does each deed. Stored box scores depend on every figure here.

Counts are whole numbers, in which ONE stands for one deed, so that every machine gets the same result.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.players.cards import CENTER, FORWARD, GUARD, Card, Cards, usual_minutes
from engine.players.luck import SPAN

ONE_BITS = 24
ONE = 1 << ONE_BITS

# These fill the gaps in a card. They are the NBA's averages for 36 minutes, over all the seasons that kept them.
_FIGURES = ("rebounds", "offensive_rebounds", "assists", "steals", "blocks", "turnovers", "fouls")
PER_36_MINUTES = {
    GUARD: dict(zip(_FIGURES, (4.1, 0.9, 5.0, 1.4, 0.3, 2.4, 2.9), strict=True)),
    FORWARD: dict(zip(_FIGURES, (7.6, 2.1, 2.6, 1.1, 0.8, 2.1, 3.5), strict=True)),
    CENTER: dict(zip(_FIGURES, (10.5, 3.2, 2.1, 0.9, 1.7, 2.2, 4.1), strict=True)),
}
USUAL_PERCENT = {"two_percent": 48, "three_percent": 34, "free_throw_percent": 75}
# A card may say 0%, but a player who makes a shot must not miss without end.
_WORST_PERCENT = 15
# No deed comes more than twice a minute, whatever a card says.
_MOST_PER_MINUTE = 2 * ONE

_OTHERS = Card("", FORWARD, "", "", 100, 0, 15, 20, 0, 0, minutes=36)


class Rates(NamedTuple):
    """Holds one entry for each card, and one for Others, in each field."""

    # These are for each minute that the player plays.
    offensive_rebounds: Sequence[int]
    defensive_rebounds: Sequence[int]
    assists: Sequence[int]
    steals: Sequence[int]
    blocks: Sequence[int]
    turnovers: Sequence[int]
    fouls: Sequence[int]
    # These are for each point that the player scores.
    field_goals: Sequence[int]
    missed_twos: Sequence[int]
    missed_threes: Sequence[int]
    free_throws_tried: Sequence[int]
    missed_free_throws: Sequence[int]
    # After making a shot of these kinds, a player misses one for each random draw in a row that is below this.
    free_throw_miss_chance: Sequence[int]
    two_miss_chance: Sequence[int]
    three_miss_chance: Sequence[int]


@lru_cache(maxsize=1024)
def rates_of(cards: Cards, game_minutes: int, has_three_point_line: bool) -> Rates:
    """Return a team's rates. `game_minutes` is the length of the games that the cards describe."""
    rows = [(*_per_minute(card, game_minutes), *_shooting(card, has_three_point_line)) for card in (*cards, _OTHERS)]
    return Rates(*zip(*rows, strict=True))


def _per_minute(card: Card, game_minutes: int) -> tuple[int, ...]:
    """Return a player's rates for each minute. None is 0, so that there is always somebody for a named deed."""
    usual, tenths = PER_36_MINUTES[card.position], max(10, round(10 * usual_minutes(card, game_minutes)))

    def rate(figure: str) -> int:
        own = getattr(card, figure)
        found = ONE * round(10 * usual[figure]) // 360 if own is None else ONE * round(10 * own) // tenths
        return max(1, min(found, _MOST_PER_MINUTE))

    rebounds, offensive, *rest = map(rate, _FIGURES)
    if card.offensive_rebounds is None:
        offensive = rebounds * round(10 * usual["offensive_rebounds"]) // round(10 * usual["rebounds"])
    return max(1, min(offensive, rebounds)), max(1, rebounds - offensive), *rest


def _shooting(card: Card, has_three_point_line: bool) -> tuple[int, ...]:
    """Return a player's rates for each point, and the chances of a miss.

    Missed free throws follow those that the player makes. So do half of the missed twos and threes, and the other half
    come with time. A shooter then tries more on a good night, and still has some to miss on a bad one.
    """
    from_threes = card.threes if has_three_point_line else 0
    twos = ONE * max(0, 100 - from_threes - card.free_throws) // 200
    threes, free_throws = ONE * from_threes // 300, ONE * card.free_throws // 100
    two, three, free_throw = (_made_of_1000(card, figure) for figure in USUAL_PERCENT)
    return (
        twos + threes,
        max(1, twos * (1000 - two) // two),
        max(1, threes * (1000 - three) // three),
        free_throws * 1000 // free_throw,
        max(1, free_throws * (1000 - free_throw) // free_throw),
        SPAN * (1000 - free_throw) // 1000,
        SPAN * (1000 - two) // (1000 + two),
        SPAN * (1000 - three) // (1000 + three),
    )


def _made_of_1000(card: Card, figure: str) -> int:
    percent: float | None = getattr(card, figure)
    return round(10 * max(_WORST_PERCENT, USUAL_PERCENT[figure] if percent is None else percent))
