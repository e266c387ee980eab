"""Tally each team's wins, opponents and points at the end of the opening stage, in every run of a batch."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from league.competition.ranking.tally import Tally
from league.forecast.arrays import Flags, Ints, at, columns

POINTS_AT_ONCE = 2**15  # how many scores to draw together; few enough to stay in the processor's cache


class Outcomes(NamedTuple):
    """Holds the simulated games, with a row for each. Teams that are the same in every run have only one column."""

    numbers: Ints
    visitor: Ints
    home: Ints
    home_won: Flags


class Meetings(NamedTuple):
    """Holds head-to-head records, indexed by team, then by opponent, then by run. Unused entries have no games."""

    rivals: Ints
    games: Ints
    wins: Ints
    place_of: Ints | None = None  # [team, other]: the other's index among the opponents, if fixed


# A scorer returns the visitors' points and the home teams' points in all the games of some runs.
Scorer = Callable[[Outcomes, Ints], tuple[Ints, Ints]]


class BatchTally:
    """Holds the opening stage's results for one batch of runs, and answers the tiebreak steps' questions about them."""

    def __init__(
        self, outcomes: Outcomes, meetings: Meetings, wins: Ints, so_far: Tally, scorer: Scorer, keep_margins: bool
    ) -> None:
        self.outcomes = outcomes
        self.meetings = meetings
        self.wins = wins  # [team, run], byes included
        self.size, self.runs = wins.shape
        self._so_far = so_far
        self._scorer = scorer
        self._scored = np.zeros(self.runs, bool)
        self._points = np.empty((2, self.size, self.runs), np.int32)
        # The home team's margin, by run and game.
        self._margins = np.empty((self.runs, len(outcomes.numbers)), np.int16) if keep_margins else None

    def rows(self, teams: Ints, runs: Ints) -> tuple[Ints, Ints, Ints]:
        """Return the teams' opponents, and their games and wins against each one, along a new last axis."""
        rivals, games, wins = (
            table[:, :, 0].take(teams, axis=0) if table.shape[2] == 1 else table[teams, :, runs]
            for table in self.meetings[:3]
        )
        return rivals, games, wins

    def among(self, teams: Ints, runs: Ints) -> tuple[Ints, Ints]:
        """Return each team's wins and games against the other teams in its column."""
        _, games, wins, place_of = self.meetings
        if place_of is None:
            rivals, games, wins = self.rows(teams, runs)
            column = np.arange(len(runs))
            present = np.zeros((len(runs), self.size), bool)
            present[column, teams] = True
            counted = present[column[:, None], rivals]
            return (wins * counted).sum(axis=2), (games * counted).sum(axis=2)
        others = np.stack([np.roll(teams, shift, axis=0) for shift in range(1, len(teams))])
        cells = teams * wins.shape[1] + place_of.ravel().take(teams * self.size + others)
        won = at(wins.reshape(-1, self.runs), cells, runs)
        return won.sum(axis=0, dtype=won.dtype), games.ravel().take(cells).sum(axis=0, dtype=won.dtype)

    def points(self, teams: Ints, runs: Ints) -> tuple[Ints, Ints]:
        """Return the teams' points for and against. A run's scores are drawn when first needed, and then reused."""
        self._draw_scores(runs)
        return at(self._points[0], teams, runs), at(self._points[1], teams, runs)

    def margins_among(self, teams: Ints, runs: Ints) -> Ints:
        """Return by how many points each team has outscored the other teams in its column."""
        assert self._margins is not None
        self._draw_scores(runs)
        so_far = np.zeros((self.size, self.size), np.intp)
        for pair, margin in self._so_far.margins.items():
            so_far[pair] = margin
        totals: Ints = so_far[teams[:, None], teams].sum(axis=1)
        for chunk in self._chunks(len(runs)):
            hosts = teams[:, None, chunk] == columns(self.outcomes.home, runs[chunk])
            visits = teams[:, None, chunk] == columns(self.outcomes.visitor, runs[chunk])
            margins = self._margins[runs[chunk]].T * (hosts.any(axis=0) & visits.any(axis=0))
            totals[:, chunk] += (margins * hosts).sum(axis=1) - (margins * visits).sum(axis=1)
        return totals

    def _chunks(self, count: int) -> list[slice]:
        """Split `count` runs into slices that each have about POINTS_AT_ONCE games."""
        step = max(1, POINTS_AT_ONCE // max(1, len(self.outcomes.numbers)))
        return [slice(start, start + step) for start in range(0, count, step)]

    def _draw_scores(self, runs: Ints) -> None:
        unscored = np.unique(runs[~self._scored[runs]])
        for chunk in self._chunks(len(unscored)):
            self._score(unscored[chunk])

    def _score(self, runs: Ints) -> None:
        outcomes, so_far = self.outcomes, self._so_far
        totals = np.repeat(np.array([so_far.points_for, so_far.points_against], float)[:, :, None], len(runs), axis=2)
        if len(outcomes.numbers):
            points = [one.ravel().astype(float) for one in self._scorer(outcomes, runs)]
            if self._margins is not None:
                self._margins[runs] = (points[1] - points[0]).reshape(-1, len(runs)).T
            for side, teams in enumerate((outcomes.visitor, outcomes.home)):
                cells = (columns(teams, runs) * len(runs) + np.arange(len(runs))).ravel()
                for total, scored in zip(totals, (points[side], points[1 - side]), strict=True):
                    total += np.bincount(cells, scored, total.size).reshape(total.shape)
        self._points[:, :, runs] = totals
        self._scored[runs] = True
