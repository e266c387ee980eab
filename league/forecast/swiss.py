"""The rest of a Swiss, whose pairings differ from run to run."""

import numpy as np

from league.competition.situation import Situation
from league.forecast.arrays import Ints, Rng
from league.forecast.chances import Chances
from league.forecast.pairing import BatchHistory, pair_round
from league.forecast.tally import Meetings, Outcomes


class Swiss:
    def __init__(self, situation: Situation, chances: Chances) -> None:
        self.chances = chances
        self.size = len(situation.competition.entrants)
        self.rounds = situation.competition.format.swiss_rounds
        self.played = np.full(self.size, self.rounds)
        self.byes = situation.byes
        self.left_in = np.array([entrant.left_in for entrant in situation.competition.entrants])
        # Number, visitor, home and winner (-1 if none yet) of the games of each round that is already paired.
        paired: list[list[tuple[int, int, int, int]]] = [[] for _ in range(situation.games[-1].round)]
        for game in situation.games:
            winner = -1 if game.winner is None else game.winner
            paired[game.round - 1].append((game.number, game.visitor, game.home, winner))
        self.paired = [np.array(games, np.intp).reshape(-1, 4).T for games in paired]
        self.cells = 20 * self.size * self.rounds  # that one run takes

    def play(self, rng: Rng, runs: int) -> tuple[Outcomes, Meetings, Ints]:
        history = BatchHistory(self.size, self.rounds, runs)
        parts = []
        for index in range(self.rounds):
            history.gone |= self.left_in == index + 1
            if index < len(self.paired):
                numbers, *teams = self.paired[index]
                visitor, home, winner = (np.repeat(one[:, None], runs, axis=1) for one in teams)
                bye = np.full(runs, self.byes[index + 1]) if index + 1 in self.byes else None
            else:
                visitor, home, bye = pair_round(history)
                numbers, winner = index * len(home) + 1 + np.arange(len(home)), np.full_like(home, -1)
            home_win = self.chances.of_games(numbers, visitor, home)
            home_won = np.where(winner < 0, rng.random(home.shape) < home_win, winner == home)
            history.add_round(visitor, home, home_won, bye)
            is_new = winner[:, 0] < 0
            parts.append((numbers[is_new], visitor[is_new], home[is_new], home_won[is_new]))
        outcomes = Outcomes(*map(np.concatenate, zip(*parts, strict=True)))
        return outcomes, Meetings(history.rivals, history.games, history.won), history.wins
