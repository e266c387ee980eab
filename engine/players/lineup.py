"""Decide who dresses for a game, who holds each role, and how likely each player is to score.

A player is the index of a card among the team's cards, and "Others" has the index after the last card. Stored box
scores depend on every figure here. The arithmetic uses whole numbers, so that every machine gets the same result.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

from engine.players.cards import CENTER, FORWARD, GUARD, POSITION_OF_ROLE, POSITIONS, Card, Cards
from engine.players.luck import BITS, SPAN, Luck
from engine.rules.matchup import ROLES

FEWEST_DRESSED = 5
WHOLE = 100_000  # the weight that stands for all of a team's points

# In any one game, a player's weight is from 80% to 120% of the usual weight.
_WORST_FORM, _FORM_RANGE = 80, 41
_FITTING_ROUNDS = 4
NEXT_POSITION = {GUARD: FORWARD, FORWARD: CENTER, CENTER: FORWARD}


class Squad(NamedTuple):
    """Holds the figures that depend only on a team's cards, and so are the same in every game."""

    cards: Cards
    by_share: tuple[int, ...]  # the players, best scorer first
    substitutes: tuple[tuple[int, ...], ...]  # for each of ROLES, the players in their order of claim to it
    weights: tuple[int, ...]  # this field and the next two have an extra entry at the end, for Others
    threes: tuple[int, ...]
    free_throws: tuple[int, ...]
    attendance: tuple[int, ...]  # a player dresses if a random draw is below this
    # These three make a player more likely to be picked as a shooter, a rebounder or a guard.
    shooting: tuple[int, ...]
    boards: tuple[int, ...]
    is_guard: tuple[bool, ...]


@lru_cache(maxsize=1024)
def squad_of(cards: Cards) -> Squad:
    shares = [max(1, round(card.share * 10)) * (WHOLE // 1000) for card in cards]
    by_share = tuple(sorted(range(len(cards)), key=lambda player: -shares[player]))
    threes, free_throws = [card.threes for card in cards], [card.free_throws for card in cards]
    for figures in (threes, free_throws):  # Others get the team's average
        figures.append(sum(share * figure for share, figure in zip(shares, figures, strict=True)) // sum(shares))
    return Squad(
        cards=cards,
        by_share=by_share,
        substitutes=tuple(_rank_substitutes(cards, by_share, role) for role in ROLES),
        weights=_fit_weights(shares, [card.plays for card in cards]),
        threes=tuple(threes),
        free_throws=tuple(free_throws),
        attendance=tuple(-(-card.plays * SPAN // 100) for card in cards),  # rounded up
        shooting=tuple(card.threes + (1 if card.position == CENTER else 12) for card in cards),
        boards=tuple(map(_rebounding_weight, cards)),
        is_guard=tuple(card.position == GUARD for card in cards),
    )


def draw_game_weights(squad: Squad, luck: Luck) -> list[int]:
    """Make the nightly draw: each player's scoring weight for one game, with 0 for an absent player.

    At least five players dress. Only competitions that were stored before there were absences use this.
    """
    weights: list[int] = []
    absent = []
    for attendance, weight, draw, form in zip(squad.attendance, squad.weights, luck, luck, strict=False):
        if draw >= attendance:
            absent.append(len(weights))
        weights.append(weight * (_WORST_FORM + (form * _FORM_RANGE >> BITS)) // 100)
    if len(weights) - len(absent) < FEWEST_DRESSED:
        absent = sorted(absent, key=lambda player: squad.cards[player].plays)[: max(0, len(weights) - FEWEST_DRESSED)]
    for player in absent:
        weights[player] = 0
    weights.append(squad.weights[-1])
    return weights


def first_available(players: Sequence[int], weights: Sequence[int]) -> int:
    """Return the first of these players who is in the game, or Others if none is."""
    for player in players:
        if weights[player]:
            return player
    return len(weights) - 1


def deal_roles(squad: Squad, weights: Sequence[int], one_each: bool) -> list[int]:
    """Return the holder of each of ROLES, among the players who are in the game.

    With `one_each`, nobody holds two roles while another player is free. Under the nightly draw, a player may.
    """
    holders = [first_available(substitutes, weights) for substitutes in squad.substitutes]
    if one_each:
        is_own = [
            squad.cards[holder].role == role if holder < len(squad.cards) else True
            for holder, role in zip(holders, ROLES, strict=True)
        ]
        taken = set(compress(holders, is_own))
        for role, substitutes in enumerate(squad.substitutes):
            if not is_own[role]:
                free = (player for player in substitutes if weights[player] and player not in taken)
                holders[role] = next(free, holders[role])
                taken.add(holders[role])
    return holders


def _rebounding_weight(card: Card) -> int:
    """Return a weight that favors the best rebounders. It goes by position for seasons that did not count rebounds."""
    return (card.boards or (2, 6, 9)[POSITIONS.index(card.position)]) ** 2


def _rank_substitutes(cards: Cards, by_share: Sequence[int], role: str) -> tuple[int, ...]:
    """Rank the players for a role: its holder, those of its position, those of the nearest position, and the rest."""
    position = POSITION_OF_ROLE[role]

    def distance(player: int) -> tuple[bool, ...]:
        card = cards[player]
        return card.role != role, card.position != position, card.position != NEXT_POSITION[position]

    return tuple(sorted(by_share, key=distance))


def _fit_weights(shares: list[int], plays: list[int]) -> tuple[int, ...]:
    """Return weights that give each player, on average, the card's share of the points in the games that they play.

    A game's points are divided by weight among the players who dress. A player who is often absent competes with more
    weight, when present, than the others do. So each weight is the player's share times the total weight that the
    player can expect in a game, taken as a harmonic mean.
    """
    left_over = max(0, WHOLE - sum(share * attendance for share, attendance in zip(shares, plays, strict=True)) // 100)
    shares, plays = [*shares, left_over], [*plays, 100]
    weights = shares
    for _ in range(_FITTING_ROUNDS):
        means = [weight * attendance // 100 for weight, attendance in zip(weights, plays, strict=True)]
        variances = [mean * (weight - mean) for weight, mean in zip(weights, means, strict=True)]
        all_means, all_variances = sum(means), sum(variances)
        fitted = []
        for share, weight, mean, variance in zip(shares, weights, means, variances, strict=True):
            total = all_means - mean + weight
            expected_total = total**3 // (total**2 + all_variances - variance)
            fitted.append(share and max(_FORM_RANGE, share * expected_total // all_means))
        weights = fitted
    return tuple(weights)
