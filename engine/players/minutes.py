"""Divide a game's minutes among a team's players. Stored box scores depend on every figure here.

A plan gives each player's time in tenths of a minute of a 48-minute game, with Others last. It always adds up to five
whole games. A shorter game or an overtime follows the same plan, in proportion.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise

ON_THE_FLOOR = 5
WHOLE_GAME = 480
ALL_MINUTES = ON_THE_FLOOR * WHOLE_GAME
# Whoever dresses plays at least a minute, in a 40-minute game too.
LEAST_TIME = 15
# The charts have plays for a reserve. On a team with no bench, Others make them, and need time on the floor.
BENCH_TIME = 120


def fit_to_total(values: Sequence[int], gives: Sequence[int], total: int, least: int, most: int) -> list[int]:
    """Move values to add up to `total`, each in proportion to its give, as far as `least` and `most` allow."""
    fitted = [least if value < least else most if value > most else value for value in values]
    while gap := total - sum(fitted):
        limit = most if gap > 0 else least
        free = [place for place, value in enumerate(fitted) if value != limit]
        if not free:
            break
        all_gives = sum([gives[place] for place in free])
        for place in free:  # taking each from what is left loses nothing to rounding
            move = gap * gives[place] // all_gives
            gap -= move
            all_gives -= gives[place]
            value = fitted[place] + move
            fitted[place] = least if value < least else most if value > most else value
    return fitted


def plan_minutes(wanted: Sequence[int]) -> list[int]:
    """Turn the time that each player would like into a plan. A player who is not in the game wants 0.

    A game has fixed minutes, so somebody must give way or play longer. It is mostly the bench, and hardly the stars.
    """
    *players, others = wanted
    playing = [player for player, time in enumerate(players) if time]
    if len(playing) <= ON_THE_FLOOR:
        others = max(others, BENCH_TIME)
    times = [time if time < WHOLE_GAME else WHOLE_GAME for time in players if time]
    gives = [time * (WHOLE_GAME + 20 - time) ** 2 for time in times]
    plan = [0] * len(players)
    for player, time in zip(
        playing, fit_to_total(times, gives, ALL_MINUTES - others, LEAST_TIME, WHOLE_GAME), strict=True
    ):
        plan[player] = time
    return [*plan, ALL_MINUTES - sum(plan)]


def whole_minutes(plan: Sequence[int], length: int) -> list[int]:
    """Return each player's minutes in a spell of `length` minutes. They add up to exactly five times that."""
    rounded = [(total * length + WHOLE_GAME // 2) // WHOLE_GAME for total in accumulate(plan, initial=0)]
    return [later - earlier for earlier, later in pairwise(rounded)]


def minutes_so_far(plan: Sequence[int], length: int, elapsed: int) -> list[int]:
    """Return each player's minutes after `elapsed` minutes of a spell. Nobody's figure falls as the spell goes on."""
    final = whole_minutes(plan, length)
    if elapsed == length:
        return final
    # Each player's minutes are spread evenly over the spell, with the first at its start. The earliest are counted.
    in_order = sorted(
        (minute / all_minutes, player) for player, all_minutes in enumerate(final) for minute in range(all_minutes)
    )
    so_far = [0] * len(final)
    for _, player in in_order[: ON_THE_FLOOR * elapsed]:
        so_far[player] += 1
    return so_far


class Clock:
    """Counts the minutes of one team's players as a game goes on."""

    def __init__(self, plan: Sequence[int], game_minutes: int) -> None:
        self.plan = plan
        self._counted = [0] * len(plan)  # the minutes of earlier spells
        # A spell lasts until the end of regulation or of an overtime, or until a player leaves.
        self._length, self._elapsed = game_minutes, 0

    def run(self, minutes: int) -> None:
        """Let some minutes pass. Those after the end of regulation are an overtime."""
        if self._elapsed == self._length:
            self._start_spell(minutes)
        self._elapsed += minutes

    def remove_player(self, player: int) -> None:
        """Give the rest of a player's minutes to the teammates."""
        self._start_spell(self._length - self._elapsed)
        self.plan = plan_minutes([0 if place == player else time for place, time in enumerate(self.plan)])

    def minutes(self) -> list[int]:
        """Return each player's minutes so far."""
        in_spell = minutes_so_far(self.plan, self._length, self._elapsed)
        return [earlier + later for earlier, later in zip(self._counted, in_spell, strict=True)]

    def _start_spell(self, length: int) -> None:
        self._counted, self._length, self._elapsed = self.minutes(), length, 0
