"""Play the remaining games of an opening stage whose schedule is known.

An opening stage that is over or does not exist is handled here too, as one with no games left.
"""

import numpy as np

from league.competition.situation import Situation
from league.forecast.arrays import Flags, Ints, Rng
from league.forecast.chances import Chances
from league.forecast.tally import Meetings, Outcomes

DRAWS_AT_ONCE = 2**16  # few enough to stay in the processor's cache


class Fixtures:
    """Holds the remaining scheduled games, arranged so that a batch's results can be added up quickly."""

    def __init__(self, situation: Situation, chances: Chances) -> None:
        tally = situation.standings.tally
        size = len(tally.wins)
        self.played = np.array(tally.wins) + tally.losses + tally.remaining  # each team's games by the end
        count_type = np.min_scalar_type(self.played.max())
        remaining = [(game.number, game.visitor, game.home) for game in situation.opening_games if not game.result]
        numbers, visitor, home = np.array(remaining, np.intp).reshape(-1, 3).T

        # Sort the games by how many times their visitor still visits that host. Pairs with the same number of games
        # then form one block, which can be summed in a single step.
        pairs, pair_of, visits = np.unique(visitor * size + home, return_inverse=True, return_counts=True)
        order = np.lexsort((pair_of, visits[pair_of]))
        self.numbers, self.visitor, self.home = numbers[order], visitor[order, None], home[order, None]
        self.blocks = [(int(n), int(each)) for each, n in zip(*np.unique(visits, return_counts=True), strict=True)]
        self.threshold = (chances.of_games(self.numbers, self.visitor, self.home) * 2**32).astype(np.uint32)
        # This maps [visitor, home] to that pair's row of home wins. The last row is empty.
        row = np.full((size, size), len(pairs))
        row.ravel()[pairs[np.argsort(visits, kind="stable")]] = np.arange(len(pairs))

        beat, to_come = np.zeros((2, size, size), np.intp)
        for team, beaten in enumerate(tally.beat):
            beat[team, list(beaten)] = list(beaten.values())
        to_come.ravel()[pairs] = visits
        games = beat + beat.T + to_come + to_come.T
        # List each team's opponents first, followed by at least one team that it never plays.
        width = int(np.count_nonzero(games, axis=1).max()) + 1
        by_rivalry = np.argsort(games == 0, axis=1, kind="stable")
        self.place_of = np.minimum(np.argsort(by_rivalry, axis=1), width - 1)
        teams, rivals = np.arange(size)[:, None], by_rivalry[:, :width]
        self.rivals = rivals[:, :, None]
        self.games = games[teams, rivals, None].astype(count_type)
        self.if_visitors_win = (beat + to_come)[teams, rivals, None].astype(count_type)
        self.as_host, self.as_visitor = row[rivals, teams], row[teams, rivals]
        # These are byes, or the wins of a record that the team was entered with.
        self.other_wins = (tally.wins - beat.sum(axis=1))[:, None].astype(count_type)
        self.cells = len(remaining) + 3 * size * width  # the number of array cells that one run needs

    def play(self, rng: Rng, runs: int) -> tuple[Outcomes, Meetings, Ints]:
        """Play the remaining games in every run.

        Return their outcomes, the head-to-head records and each team's wins.
        """
        home_won = self._draw(rng, runs)
        count_type = self.games.dtype
        home_wins = np.zeros((sum(pairs for pairs, _ in self.blocks) + 1, runs), count_type)
        game = row = 0
        for pairs, visits in self.blocks:
            block = home_won[game : game + pairs * visits].view(np.uint8).reshape(pairs, visits, runs)
            block.sum(axis=1, dtype=count_type, out=home_wins[row : row + pairs])
            game, row = game + pairs * visits, row + pairs
        wins = np.empty((*self.as_host.shape, runs), count_type)
        for team, own in enumerate(wins):
            np.add(home_wins[self.as_host[team]], self.if_visitors_win[team], out=own)
            own -= home_wins[self.as_visitor[team]]
        outcomes = Outcomes(self.numbers, self.visitor, self.home, home_won)
        meetings = Meetings(self.rivals, self.games, wins, self.place_of)
        return outcomes, meetings, wins.sum(axis=1, dtype=count_type) + self.other_wins

    def _draw(self, rng: Rng, runs: int) -> Flags:
        """Draw whether the home team wins each game. Using 32 raw bits for each is several times faster than floats."""
        home_won = np.empty((len(self.numbers), runs), bool)
        step = max(1, DRAWS_AT_ONCE // runs)
        for start in range(0, len(home_won), step):
            block = home_won[start : start + step]
            bits = rng.bit_generator.random_raw((block.size + 1) // 2).view(np.uint32)
            np.less(bits[: block.size].reshape(block.shape), self.threshold[start : start + step], out=block)
        return home_won
