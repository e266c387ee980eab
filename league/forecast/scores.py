"""Draw scores for games whose winners are already drawn. Only runs where a tiebreak depends on points need them."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from engine.rules.dice import Dice
from engine.rules.game import play
from league.forecast.arrays import Flags, Floats, Ints, Rng
from league.forecast.chances import Chances

SAMPLE_GAMES = 1024  # the number of games that are rolled to learn what totals go with each margin
NEIGHBORS = 128  # a total is picked from this many sample games, those nearest in margin


class Scores:
    """Draws each margin from the exact odds. There are no exact odds for totals, so those come from sample games."""

    def __init__(self, chances: Chances, with_totals: bool) -> None:
        self.chances = chances
        self.with_totals = with_totals
        self.width = 1 + max(abs(margin) for margins in chances.margins for margin in margins)

    def draw(self, kinds: Ints, home_won: Flags, rng: Rng) -> tuple[Ints, Ints]:
        """Return the visitors' points and the home teams' points. Without `with_totals`, the loser's points are 0."""
        keep, alias = self._margin_tables
        spot = rng.random(home_won.shape) * self.width
        margin = spot.astype(np.intp)
        cell = (2 * kinds + home_won) * self.width + margin
        margin = np.where(spot < keep.take(cell), margin, alias.take(cell))
        loser = np.zeros_like(margin)
        if self.with_totals:
            neighbor = rng.integers(NEIGHBORS, size=margin.shape, dtype=np.uint8)
            loser = self._losers_points.take(margin * NEIGHBORS + neighbor)
        home_margin = margin * home_won
        return loser + margin - home_margin, loser + home_margin

    @cached_property
    def _margin_tables(self) -> tuple[Floats, Ints]:
        """Return alias tables for the winning margin. Each kind has one for a visitor's win and one for a home win."""
        distributions = [
            {abs(margin): chance for margin, chance in margins.items() if (margin > 0) == home_won}
            for margins in self.chances.margins
            for home_won in (False, True)
        ]
        forfeits = [{0: 1.0}] * 4
        tables = [_alias_table(distribution, self.width) for distribution in distributions + forfeits]
        keep, alias = zip(*tables, strict=True)
        return np.array(keep) + np.arange(self.width), np.array(alias)

    @cached_property
    def _losers_points(self) -> Ints:
        """Return some equally likely scores of the loser for each margin. A margin of 0 is a forfeit."""
        chances, dice = self.chances, Dice("forecast", "totals")
        kinds = np.sort(chances.kind[chances.kind < len(chances.setups)])
        spread_evenly = kinds[np.arange(SAMPLE_GAMES) * len(kinds) // SAMPLE_GAMES]
        games = [play(chances.setups[kind], dice) for kind in spread_evenly]
        margins = np.array([abs(game.home_points - game.visitor_points) for game in games])
        totals = np.array([game.home_points + game.visitor_points for game in games])
        wanted = np.arange(self.width)[:, None]
        nearest = np.argsort(abs(margins - wanted), axis=1, kind="stable")[:, :NEIGHBORS]
        # A total must be odd or even as its margin is. One that is not is rounded up for half the sample games, and
        # down for the rest.
        points: Ints = np.maximum(totals[nearest] - wanted + nearest % 2, 0) // 2 * (wanted > 0)
        return points


def _alias_table(distribution: Mapping[int, float], width: int) -> tuple[list[float], list[int]]:
    """Build a table for Walker's alias method, which draws from a distribution in constant time.

    To draw, pick any value with equal chance. Accept it with the probability in `keep`, or else take its `alias`.
    """
    scale = width / sum(distribution.values())
    keep = [distribution.get(value, 0.0) * scale for value in range(width)]
    alias = [max(distribution, key=distribution.__getitem__)] * width
    short = [value for value in range(width) if keep[value] < 1]
    over = [value for value in range(width) if keep[value] >= 1]
    while short and over:
        value = short.pop()
        donor = alias[value] = over[-1]
        keep[donor] -= 1 - keep[value]
        if keep[donor] < 1:
            short.append(over.pop())
    return keep, alias
