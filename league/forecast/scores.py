"""Scores for games whose winners are already drawn. Only the runs in which a tie comes down to points need them."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from engine.rules.dice import Dice
from engine.rules.game import play
from league.forecast.arrays import Flags, Floats, Ints, Rng
from league.forecast.chances import Chances

SAMPLE_GAMES = 1024  # rolled to learn how many points go with a margin
NEIGHBOURS = 128  # of those, nearest in margin, from which one is picked


class Scores:
    """Margins come from the exact odds. The engine has none for totals, so those come from games that it rolls."""

    def __init__(self, chances: Chances, with_totals: bool) -> None:
        self.chances = chances
        self.with_totals = with_totals
        self.width = 1 + max(abs(margin) for margins in chances.margins for margin in margins)

    def draw(self, kinds: Ints, home_won: Flags, rng: Rng) -> tuple[Ints, Ints]:
        """The visitors' and the home teams' points. Without totals the loser has none."""
        keep, alias = self._margin_tables
        spot = rng.random(home_won.shape) * self.width
        margin = spot.astype(np.intp)
        cell = (2 * kinds + home_won) * self.width + margin
        margin = np.where(spot < keep.take(cell), margin, alias.take(cell))
        loser = np.zeros_like(margin)
        if self.with_totals:
            neighbour = rng.integers(NEIGHBOURS, size=margin.shape, dtype=np.uint8)
            loser = self._losers_points.take(margin * NEIGHBOURS + neighbour)
        home_margin = margin * home_won
        return loser + margin - home_margin, loser + home_margin

    @cached_property
    def _margin_tables(self) -> tuple[Floats, Ints]:
        """Alias tables of the winning margin: for each kind, one for a visitor's win and one for a home win."""
        spreads = [
            {abs(margin): chance for margin, chance in margins.items() if (margin > 0) == home_won}
            for margins in self.chances.margins
            for home_won in (False, True)
        ]
        forfeits = [{0: 1.0}] * 4
        keep, alias = zip(*(_alias_table(spread, self.width) for spread in spreads + forfeits), strict=True)
        return np.array(keep) + np.arange(self.width), np.array(alias)

    @cached_property
    def _losers_points(self) -> Ints:
        """For each margin, some equally likely scores of the loser. A margin of 0 is a forfeit."""
        chances, dice = self.chances, Dice("forecast", "totals")
        kinds = np.sort(chances.kind[chances.kind < len(chances.setups)])
        spread_evenly = kinds[np.arange(SAMPLE_GAMES) * len(kinds) // SAMPLE_GAMES]
        boxes = [play(chances.setups[kind], dice) for kind in spread_evenly]
        margins = np.array([abs(box.home_points - box.visitor_points) for box in boxes])
        totals = np.array([box.home_points + box.visitor_points for box in boxes])
        wanted = np.arange(self.width)[:, None]
        nearest = np.argsort(abs(margins - wanted), axis=1, kind="stable")[:, :NEIGHBOURS]
        # A total of the wrong parity goes up and down by turns.
        points: Ints = np.maximum(totals[nearest] - wanted + nearest % 2, 0) // 2 * (wanted > 0)
        return points


def _alias_table(spread: Mapping[int, float], width: int) -> tuple[list[float], list[int]]:
    """Walker's method: pick a value evenly, keep it with its chance here, and else take its alias."""
    scale = width / sum(spread.values())
    keep = [spread.get(value, 0.0) * scale for value in range(width)]
    alias = [max(spread, key=spread.__getitem__)] * width
    short = [value for value in range(width) if keep[value] < 1]
    over = [value for value in range(width) if keep[value] >= 1]
    while short and over:
        value = short.pop()
        donor = alias[value] = over[-1]
        keep[donor] -= 1 - keep[value]
        if keep[donor] < 1:
            short.append(over.pop())
    return keep, alias
