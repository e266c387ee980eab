"""Who dresses for a game, who holds each role, and how likely each is to make the next shot.

A player is the place of a card among the team's; "Others" come after the last. Stored box scores depend on every figure
here, and all of it is in whole numbers so that no machine can differ.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.players.cards import CENTER, FORWARD, GUARD, POSITION_OF_ROLE, POSITIONS, Card, Cards
from engine.players.luck import BITS, SPAN, Luck
from engine.rules.matchup import ROLES

FEWEST_DRESSED = 5
WHOLE = 100_000  # a team's points, in the unit of every weight

# On a given night a player's weight is from 80% to 120% of the usual.
_COLDEST, _FORM_RANGE = 80, 41
_FITTING_ROUNDS = 4
_NEXT_POSITION = {GUARD: FORWARD, FORWARD: CENTER, CENTER: FORWARD}


class Squad(NamedTuple):
    """What follows from a team's cards before any game."""

    cards: Cards
    by_share: tuple[int, ...]  # the players, best scorer first
    heirs: tuple[tuple[int, ...], ...]  # for each of ROLES, the players in the order in which it passes to them
    weights: tuple[int, ...]  # these three have one more place, for Others
    threes: tuple[int, ...]
    free_throws: tuple[int, ...]
    attendance: tuple[int, ...]  # luck below this dresses the player
    # How each leans to a part.
    shooting: tuple[int, ...]
    boards: tuple[int, ...]
    is_guard: tuple[bool, ...]


@lru_cache(maxsize=1024)
def squad_of(cards: Cards) -> Squad:
    shares = [max(1, round(card.share * 10)) * (WHOLE // 1000) for card in cards]
    by_share = tuple(sorted(range(len(cards)), key=lambda player: -shares[player]))
    threes, free_throws = [card.threes for card in cards], [card.free_throws for card in cards]
    for figures in (threes, free_throws):  # Others shoot as the team does
        figures.append(sum(share * figure for share, figure in zip(shares, figures, strict=True)) // sum(shares))
    return Squad(
        cards=cards,
        by_share=by_share,
        heirs=tuple(_heirs(cards, by_share, role) for role in ROLES),
        weights=_fitted(shares, [card.plays for card in cards]),
        threes=tuple(threes),
        free_throws=tuple(free_throws),
        attendance=tuple(-(-card.plays * SPAN // 100) for card in cards),
        shooting=tuple(card.threes + (1 if card.position == CENTER else 12) for card in cards),
        boards=tuple(map(_rebounding, cards)),
        is_guard=tuple(card.position == GUARD for card in cards),
    )


def tonight(squad: Squad, luck: Luck) -> list[int]:
    """Each player's weight in one game, with 0 for the absent."""
    weights: list[int] = []
    absent = []
    for often, weight, turns_up, form in zip(squad.attendance, squad.weights, luck, luck, strict=False):
        if turns_up >= often:
            absent.append(len(weights))
        weights.append(weight * (_COLDEST + (form * _FORM_RANGE >> BITS)) // 100)
    if len(weights) - len(absent) < FEWEST_DRESSED:
        absent = sorted(absent, key=lambda player: squad.cards[player].plays)[: max(0, len(weights) - FEWEST_DRESSED)]
    for player in absent:
        weights[player] = 0
    weights.append(squad.weights[-1])
    return weights


def first_available(players: Sequence[int], weights: Sequence[int]) -> int:
    """The first of these who is in the game, or else Others."""
    for player in players:
        if weights[player]:
            return player
    return len(weights) - 1


def _rebounding(card: Card) -> int:
    """A weight that favors the best on the boards, and goes by position where rebounds were not counted."""
    return (card.boards or (2, 6, 9)[POSITIONS.index(card.position)]) ** 2


def _heirs(cards: Cards, by_share: Sequence[int], role: str) -> tuple[int, ...]:
    position = POSITION_OF_ROLE[role]

    def distance(player: int) -> tuple[bool, ...]:
        card = cards[player]
        return card.role != role, card.position != position, card.position != _NEXT_POSITION[position]

    return tuple(sorted(by_share, key=distance))


def _fitted(shares: list[int], plays: list[int]) -> tuple[int, ...]:
    """Weights under which each player's part, on the nights that they play, averages their share.

    A night's points go by weight among those dressed, so a player who is often away meets a fuller team than the others
    do. Each weight is the share times the total that the player can expect to meet, taken as a harmonic mean.
    """
    left_over = max(0, WHOLE - sum(share * often for share, often in zip(shares, plays, strict=True)) // 100)
    shares, plays = [*shares, left_over], [*plays, 100]
    weights = shares
    for _ in range(_FITTING_ROUNDS):
        means = [weight * often // 100 for weight, often in zip(weights, plays, strict=True)]
        variances = [mean * (weight - mean) for weight, mean in zip(weights, means, strict=True)]
        all_means, all_variances = sum(means), sum(variances)
        fitted = []
        for share, weight, mean, variance in zip(shares, weights, means, variances, strict=True):
            total = all_means - mean + weight
            met = total**3 // (total**2 + all_variances - variance)
            fitted.append(share and max(_FORM_RANGE, share * met // all_means))
        weights = fitted
    return tuple(weights)
