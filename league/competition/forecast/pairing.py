"""Swiss pairing for a whole batch."""

import numpy as np

from league.competition import swiss
from league.competition.forecast.arrays import Flags, Ints


class BatchHistory:
    """`SwissHistory` with a column for each run. A team's rival in a round that it sat out is itself."""

    def __init__(self, size: int, rounds: int, runs: int) -> None:
        self.rounds_played = 0
        self.wins = np.zeros((size, runs), np.int16)
        self.home_surplus = np.zeros((size, runs), np.int8)
        self.last_at_home = np.zeros((size, runs), bool)
        self.had_bye = np.zeros((size, runs), bool)
        self.rivals = np.tile(np.arange(size, dtype=np.int16)[:, None, None], (1, rounds, runs))
        self.games = np.zeros((size, rounds, runs), np.uint8)
        self.won = np.zeros((size, rounds, runs), np.uint8)

    def add_round(self, visitor: Ints, home: Ints, home_won: Flags, bye: Ints | None) -> None:
        runs, index = np.arange(self.wins.shape[1]), self.rounds_played
        for team, other, at_home in ((visitor, home, False), (home, visitor, True)):
            self.rivals[team, index, runs] = other
            self.games[team, index, runs] = 1
            self.won[team, index, runs] = home_won == at_home
            self.home_surplus[team, runs] += 1 if at_home else -1
            self.last_at_home[team, runs] = at_home
        self.wins += self.won[:, index]
        if bye is not None:
            self.wins[bye, runs] += 1
            self.had_bye[bye, runs] = True
        self.rounds_played += 1

    def plain(self, run: int) -> swiss.SwissHistory:
        history = swiss.SwissHistory(0)
        history.wins = self.wins[:, run].tolist()
        history.met = [set(row) - {team} for team, row in enumerate(self.rivals[:, :, run].tolist())]
        history.home_surplus = self.home_surplus[:, run].tolist()
        history.last_at_home = self.last_at_home[:, run].tolist()
        history.byes = np.flatnonzero(self.had_bye[:, run]).tolist()
        return history


def pair_round(history: BatchHistory) -> tuple[Ints, Ints, Ints | None]:
    """The next round's visitors and home teams from the top, and who has the bye."""
    size, runs = history.wins.shape
    pairs, byes = zip(*(swiss.pair_round(history.plain(run)) for run in range(runs)), strict=True)
    visitor, home = np.array(pairs).T
    return visitor, home, np.array(byes) if size % 2 else None
