"""Plan one team's night: who dresses, who starts, and each player's minutes and part of the scoring.

Stored box scores depend on every figure here. The arithmetic uses whole numbers, so that all machines agree.
"""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

from engine.players.absences import unavailable
from engine.players.cards import STARTING_FIVE, Cards, usual_minutes
from engine.players.lineup import FEWEST_DRESSED, WHOLE, Squad, draw_game_weights, squad_of
from engine.players.luck import BITS, Luck, luck
from engine.players.minutes import ALL_MINUTES, LEAST_TIME, WHOLE_GAME, fit_to_total, plan_minutes

# A player's time differs from night to night by up to this much, in tenths of a minute.
_TIME_SWING = 75
# Beyond that, the player's scoring is from 88% to 112% of the usual.
_WORST_FORM, _FORM_RANGE = 88, 25
# Players dress until their usual minutes fill from 104% to 116% of the game, and at least eight do if they can.
_LEAST_FILL, _FILL_RANGE, _SHORTEST_ROTATION = 104, 13, 8
# Others play only if there is this much for them: 8 minutes, or 2% of the points.
_OTHERS_LEAST_TIME, _OTHERS_LEAST_WEIGHT = 80, WHOLE // 50
_LEAST_WEIGHT = WHOLE // 1000
# A player whose position is still open starts ahead of one who plays up to eight minutes more.
_OPEN_POSITION_BONUS = 80


class Rotation(NamedTuple):
    """Holds one team's plan for one game. `weights` and `minutes` have an entry for each card, and one for Others."""

    squad: Squad
    dressed: Sequence[int]
    starters: Sequence[int]
    weights: Sequence[int]  # for scoring; 0 for a player who is not dressed
    minutes: Sequence[int]  # a plan, as minutes.py describes it
    is_nightly_draw: bool


class _Usual(NamedTuple):
    """Holds each player's usual time and scoring weight, and what the cards leave over for Others in a season."""

    squad: Squad
    times: Sequence[int]
    swings: Sequence[int]  # how much each of those times may differ on one night
    weights: Sequence[int]
    time_left_over: int
    weight_left_over: int


def plan_rotation(cards: Cards, game_minutes: int, out: Collection[int], address: tuple[int, int, int]) -> Rotation:
    """Plan a game for the players who are not `out`, who must be at least five.

    `game_minutes` is the length of the games that the cards describe. `address` is the seed, the game's number and
    the side.
    """
    usual, draws = _usual_figures(cards, game_minutes), luck(b"rotation", *address)
    wanted = _draw_times(usual, draws)
    dressed = _choose_dressed(cards, wanted, out, next(draws))
    times = [0] * len(cards)
    for player in dressed:
        times[player] = wanted[player]
    others_time, others_weight = _part_for_others(usual, dressed)
    minutes = plan_minutes([*times, others_time])
    return Rotation(
        squad=usual.squad,
        dressed=dressed,
        starters=_choose_starters(cards, usual.times, dressed),
        weights=_scoring_weights(usual, times, minutes, others_weight, draws),
        minutes=minutes,
        is_nightly_draw=False,
    )


def draw_rotation(cards: Cards, game_minutes: int, injured: Collection[int], address: tuple[int, int, int]) -> Rotation:
    """Plan a game by the nightly draw, which settles who dresses and who scores. The best five scorers start."""
    usual = _usual_figures(cards, game_minutes)
    weights = draw_game_weights(usual.squad, luck(b"dresses", *address))
    if injured:
        absent = (player for player in range(len(cards)) if not weights[player])
        out = unavailable(cards, injured, list(absent))
        for player in range(len(cards)):
            weights[player] = 0 if player in out else weights[player] or usual.squad.weights[player]
    dressed = list(compress(range(len(cards)), weights))
    wanted = _draw_times(usual, luck(b"rotation", *address))
    # Under this draw, Others can score in every game, so they need a minute in every game.
    others_time = weights[-1] and max(LEAST_TIME, ALL_MINUTES * weights[-1] // sum(weights))
    others_time = max(others_time, _part_for_others(usual, dressed)[0])
    return Rotation(
        squad=usual.squad,
        dressed=dressed,
        starters=[player for player in usual.squad.by_share if weights[player]][:FEWEST_DRESSED],
        weights=weights,
        minutes=plan_minutes([*(weight and time for time, weight in zip(wanted, weights, strict=False)), others_time]),
        is_nightly_draw=True,
    )


@lru_cache(maxsize=1024)
def _usual_figures(cards: Cards, game_minutes: int) -> _Usual:
    tenths = [round(10 * usual_minutes(card, game_minutes)) for card in cards]
    times = [max(LEAST_TIME, min(time * WHOLE_GAME // (10 * game_minutes), WHOLE_GAME)) for time in tenths]
    swings = [min(_TIME_SWING, time // 2, WHOLE_GAME - time) for time in times]
    weights = [max(1, round(card.share * 10)) * (WHOLE // 1000) for card in cards]

    def in_a_season(figures: Sequence[int]) -> int:
        return sum(figure * card.plays for figure, card in zip(figures, cards, strict=True)) // 100

    return _Usual(
        squad_of(cards), times, swings, weights, ALL_MINUTES - in_a_season(times), WHOLE - in_a_season(weights)
    )


def _draw_times(usual: _Usual, draws: Luck) -> list[int]:
    """Draw the time that each player would play tonight, if a game had room for everyone."""
    return [
        time - swing + (draw * (2 * swing + 1) >> BITS)
        for time, swing, draw in zip(usual.times, usual.swings, draws, strict=False)
    ]


def _choose_dressed(cards: Cards, wanted: Sequence[int], out: Collection[int], draw: int) -> list[int]:
    """Return the players who dress, in card order. If more are fit than there is time for, the last of them sit."""
    room = ALL_MINUTES * (_LEAST_FILL + (draw * _FILL_RANGE >> BITS)) // 100
    dressed: list[int] = []
    for player in sorted(range(len(cards)), key=lambda player: (not cards[player].role, -wanted[player])):
        if player not in out and (room > 0 or len(dressed) < _SHORTEST_ROTATION):
            dressed.append(player)
            room -= wanted[player]
    return sorted(dressed)


def _part_for_others(usual: _Usual, dressed: Sequence[int]) -> tuple[int, int]:
    """Return the time and the scoring weight of Others.

    They take what tonight's players leave over, up to twice what the cards leave over in a season. So on a team whose
    cards account for everything, the teammates cover for an absent star.
    """
    time = min(2 * usual.time_left_over, ALL_MINUTES - sum([usual.times[player] for player in dressed]))
    weight = min(2 * usual.weight_left_over, WHOLE - sum([usual.weights[player] for player in dressed]))
    if weight >= _OTHERS_LEAST_WEIGHT:
        return max(time, ALL_MINUTES * weight // WHOLE), weight
    # Nobody is on the floor for long without a shot, so Others then score at a third of the team's rate.
    return (time, WHOLE * time // (3 * ALL_MINUTES)) if time >= _OTHERS_LEAST_TIME else (0, 0)


def _scoring_weights(
    usual: _Usual, wanted_times: Sequence[int], minutes: Sequence[int], others_weight: int, draws: Luck
) -> list[int]:
    """Return each player's scoring weight, which follows tonight's minutes.

    The weights must add up to the whole. Better scorers give way less. The best one hardly does, and keeps the shots of
    the `wanted_times`, so as to have the card's share even when everyone is fit.
    """
    dressed = list(compress(range(len(wanted_times)), wanted_times))
    best = max(dressed, key=usual.weights.__getitem__)
    above_the_best = usual.weights[best] * 11 // 10
    wanted, gives = [], []
    for player, draw in zip(dressed, draws, strict=False):
        form = _WORST_FORM + (draw * _FORM_RANGE >> BITS)
        weight = (
            usual.weights[player]
            * (wanted_times if player == best else minutes)[player]
            * form
            // (100 * usual.times[player])
        )
        wanted.append(weight)
        gives.append((weight + 1) * (above_the_best - usual.weights[player]))
    weights = [0] * len(usual.weights)
    for player, weight in zip(
        dressed, fit_to_total(wanted, gives, WHOLE - others_weight, _LEAST_WEIGHT, WHOLE), strict=True
    ):
        weights[player] = weight
    return [*weights, others_weight]


def _choose_starters(cards: Cards, times: Sequence[int], dressed: Sequence[int]) -> list[int]:
    """Return the five who play most, preferring those who make two guards, two forwards and a center."""
    bench, open_positions = sorted(dressed, key=times.__getitem__, reverse=True), dict(STARTING_FIVE)
    starters = []
    for _ in range(FEWEST_DRESSED):
        best = bench[0]
        for player in bench:
            if open_positions[cards[player].position] > 0:
                if times[player] + _OPEN_POSITION_BONUS > times[best]:
                    best = player
                break
        bench.remove(best)
        starters.append(best)
        open_positions[cards[best].position] -= 1
    return starters
