"""The rest of an opening stage whose schedule is known. One that is over, or was never there, has no games left."""

import numpy as np

from league.competition.situation import Situation
from league.forecast.arrays import Flags, Ints, Rng
from league.forecast.chances import Chances
from league.forecast.tally import Meetings, Outcomes

DRAWS_AT_ONCE = 2**16  # few enough to stay in the processor's cache


class Fixtures:
    def __init__(self, situation: Situation, chances: Chances) -> None:
        tally = situation.standings.tally
        size = len(tally.wins)
        self.played = np.array(tally.wins) + tally.losses + tally.remaining  # by each team, in the end
        count = np.min_scalar_type(self.played.max())
        left = [(game.number, game.visitor, game.home) for game in situation.opening_games if not game.result]
        numbers, visitor, home = np.array(left, np.intp).reshape(-1, 3).T

        # Games go in order of how often their visitor still calls on their host, so that like blocks add up at once.
        pairs, pair_of, calls = np.unique(visitor * size + home, return_inverse=True, return_counts=True)
        order = np.lexsort((pair_of, calls[pair_of]))
        self.numbers, self.visitor, self.home = numbers[order], visitor[order, None], home[order, None]
        self.blocks = [(int(n), int(each)) for each, n in zip(*np.unique(calls, return_counts=True), strict=True)]
        self.threshold = (chances.of_games(self.numbers, self.visitor, self.home) * 2**32).astype(np.uint32)
        row = np.full((size, size), len(pairs))  # [visitor, home] to its row of home wins; the last is empty
        row.ravel()[pairs[np.argsort(calls, kind="stable")]] = np.arange(len(pairs))

        beat, to_come = np.zeros((2, size, size), np.intp)
        for team, beaten in enumerate(tally.beat):
            beat[team, list(beaten)] = list(beaten.values())
        to_come.ravel()[pairs] = calls
        games = beat + beat.T + to_come + to_come.T
        # Each team's rivals come first, and then at least one whom it never meets.
        width = int(np.count_nonzero(games, axis=1).max()) + 1
        by_rivalry = np.argsort(games == 0, axis=1, kind="stable")
        self.place_of = np.minimum(np.argsort(by_rivalry, axis=1), width - 1)
        teams, rivals = np.arange(size)[:, None], by_rivalry[:, :width]
        self.rivals = rivals[:, :, None]
        self.games = games[teams, rivals, None].astype(count)
        self.if_visitors_win = (beat + to_come)[teams, rivals, None].astype(count)
        self.as_host, self.as_visitor = row[rivals, teams], row[teams, rivals]
        self.other_wins = (tally.wins - beat.sum(axis=1))[:, None].astype(count)  # byes, or a record brought along
        self.cells = len(left) + 3 * size * width  # that one run takes

    def play(self, rng: Rng, runs: int) -> tuple[Outcomes, Meetings, Ints]:
        home_won = self._draw(rng, runs)
        count = self.games.dtype
        home_wins = np.zeros((sum(pairs for pairs, _ in self.blocks) + 1, runs), count)
        game = row = 0
        for pairs, each in self.blocks:
            block = home_won[game : game + pairs * each].view(np.uint8).reshape(pairs, each, runs)
            block.sum(axis=1, dtype=count, out=home_wins[row : row + pairs])
            game, row = game + pairs * each, row + pairs
        wins = np.empty((*self.as_host.shape, runs), count)
        for team, own in enumerate(wins):
            np.add(home_wins[self.as_host[team]], self.if_visitors_win[team], out=own)
            own -= home_wins[self.as_visitor[team]]
        outcomes = Outcomes(self.numbers, self.visitor, self.home, home_won)
        meetings = Meetings(self.rivals, self.games, wins, self.place_of)
        return outcomes, meetings, wins.sum(axis=1, dtype=count) + self.other_wins

    def _draw(self, rng: Rng, runs: int) -> Flags:
        """Raw bits, 32 to a game, are several times faster than floats."""
        home_won = np.empty((len(self.numbers), runs), bool)
        step = max(1, DRAWS_AT_ONCE // runs)
        for start in range(0, len(home_won), step):
            block = home_won[start : start + step]
            bits = rng.bit_generator.random_raw((block.size + 1) // 2).view(np.uint32)
            np.less(bits[: block.size].reshape(block.shape), self.threshold[start : start + step], out=block)
        return home_won
