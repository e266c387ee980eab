"""The chance of a series: for any two teams before it starts, or game by game for one whose teams are known."""

from typing import NamedTuple

import numpy as np

from league.competition.format import Series
from league.competition.situation import SeriesState
from league.forecast.arrays import Floats, Ints
from league.forecast.chances import Chances


class SeriesChances:
    def __init__(self, chances: Chances) -> None:
        self.size, kinds = len(chances.kind), len(chances.home_win)
        # Few pairs differ in their odds on the two floors, so a pattern is worked out once for each that does.
        pairings, self._pairing = np.unique((chances.kind.T * kinds + chances.kind).ravel(), return_inverse=True)
        self._game = {"H": chances.home_win[pairings // kinds], "A": 1 - chances.home_win[pairings % kinds]}
        self._tables: dict[tuple[str, int], Floats] = {}

    def of(self, series: Series, court: Ints, other: Ints, court_is_first: Ints) -> Floats:
        """The chance of the team with home court."""
        pairing = self._pairing.take(court * self.size + other)
        chance: Floats = self._table(series.hosts, series.wins_needed).take(pairing)
        if series.head_start:
            ahead = self._table(series.hosts, series.wins_needed - series.head_start).take(pairing)
            return np.where(court_is_first, ahead, chance)
        return chance

    def _table(self, hosts: str, needed: int) -> Floats:
        """Playing on after a series is decided cannot change its winner, so every game is counted."""
        if (hosts, needed) not in self._tables:
            by_wins = np.zeros((len(hosts) + 1, len(self._game["H"])))
            by_wins[0] = 1
            for host in hosts:
                won = by_wins[:-1] * self._game[host]
                by_wins[:-1] -= won
                by_wins[1:] += won
            self._tables[hosts, needed] = by_wins[needed:].sum(axis=0)
        return self._tables[hosts, needed]


class Underway(NamedTuple):
    """The games that a series with known teams may still need. A cleared game can lie between played ones."""

    numbers: Ints
    first_hosts: Ints  # whether the team in the first slot does
    home_win: Floats
    first_needs: int


def underway(state: SeriesState, chances: Chances) -> Underway:
    series, (first, second) = state.series, state.teams
    done = {game.index - 1 for game in state.games if game.result}
    left = [index for index in range(len(series.hosts)) if index not in done]
    first_hosts = np.array([[(series.hosts[index] == "H") == (state.court == first)] for index in left])
    teams = np.array([first, second])
    numbers = state.first_number + np.array(left)
    home_win = chances.of_games(numbers, teams[first_hosts * 1], teams[1 - first_hosts])
    return Underway(numbers, first_hosts, home_win, series.wins_needed - state.wins[0])
