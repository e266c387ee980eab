"""Turn a roster into a win total, so that moving a player changes a team while the game itself reads only wins.

Strength is in thousandths of a rating point, as whole numbers, because stored games depend on the totals.
"""

import json
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from engine.players.cards import Card, usual_minutes
from engine.rules.matchup import GAME_MINUTES, SEASON_GAMES, rating

POINT = 1000
# These are a game's 240 minutes, in tenths of a minute times percentages of games.
_ALL_MINUTES = 240 * 10 * 100
# A card's worth is measured from a team that would win 15 games, whose rating is minus this.
_REPLACEMENT_LEVEL = 44


class Contribution(NamedTuple):
    """Holds the three figures of a card that count toward its team's strength."""

    worth: int  # in tenths of a rating point
    minutes: int  # in tenths of a minute of a 48-minute game
    plays: int


class MoveEffect(NamedTuple):
    """Holds what a team's trades, releases and draft have done to it so far."""

    shift: int  # its strength now, minus its strength at the start
    # These are the players who have gone and still count, by id. Losing a player of negative worth never helps.
    stand_ins: tuple[tuple[str, Contribution], ...]
    # The cards added up to these before the first move. In a game, they are scaled to add up to the same again.
    total_share: float
    total_minutes: float


def worth_of(card: Card, own_wins: int) -> float:
    """Return a card's worth. A card that has none gets its share of the worth of a team with so many wins of 82."""
    return round((rating(own_wins) + _REPLACEMENT_LEVEL) * card.share / 100, 1) if card.worth is None else card.worth


def contribution(card: Card, game_minutes: int, own_wins: int) -> Contribution:
    minutes = round(10 * usual_minutes(card, game_minutes) * GAME_MINUTES / game_minutes)
    return Contribution(round(10 * worth_of(card, own_wins)), max(1, minutes), card.plays)


def strength(players: Iterable[Contribution]) -> int:
    """Return a roster's strength. The players of most worth a minute come first, until a game's minutes are filled."""
    total, room = 0, _ALL_MINUTES
    for worth, minutes, plays in sorted(players, key=lambda one: -one.worth / one.minutes):
        total += worth * min(room, minutes * plays) // minutes
        room = max(0, room - minutes * plays)
    return total


@lru_cache(maxsize=4096)
def win_total(own_wins: int, shift: int) -> int:
    """Return the wins of 82 whose rating is nearest to a team's own plus `shift`. A tie goes to the lower."""
    wanted = POINT * rating(own_wins) + shift
    return min(range(SEASON_GAMES + 1), key=lambda wins: abs(POINT * rating(wins) - wanted))


def pack_effect(effect: MoveEffect) -> str:
    return json.dumps(effect, ensure_ascii=False, separators=(",", ":"))


@lru_cache(maxsize=1024)
def unpack_effect(text: str) -> MoveEffect:
    shift, stand_ins, total_share, total_minutes = json.loads(text)
    return MoveEffect(
        shift, tuple((player, Contribution(*one)) for player, one in stand_ins), total_share, total_minutes
    )
