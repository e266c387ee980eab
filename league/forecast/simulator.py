"""Play a forecast's runs in batches, and count their outcomes."""

from functools import partial
from typing import NamedTuple

import numpy as np

from league.competition.situation import Situation
from league.forecast.arrays import Flags, Ints, Rng, columns
from league.forecast.bracket import BatchBracket, Bracket
from league.forecast.chances import Chances
from league.forecast.effort import batch_size
from league.forecast.field import Field
from league.forecast.fixtures import Fixtures
from league.forecast.injuries import GamesBeyond
from league.forecast.milestones import milestones, playoffs_index
from league.forecast.scores import Scores
from league.forecast.standings import BatchStandings
from league.forecast.swiss import Swiss
from league.forecast.tally import BatchTally, Outcomes, Scorer
from league.progress import Progress
from league.workers import parallel_map


class Counts(NamedTuple):
    """Holds how many runs had each outcome. The counts are whole numbers, so batches can be added in any order."""

    more_wins: Ints  # [team, number of additional wins]
    places: Ints  # [team, place in its seeded table]
    reached: Ints  # [milestone, team]
    titles: Ints  # [team]
    # Indexed by [coming game, goal]. The three goals count all runs, runs in which the chosen team made the playoffs,
    # and runs in which it won the title.
    home_wins: Ints


class Simulator:
    """Holds all that a worker needs. A batch depends only on its number and the seed, so any worker can play it."""

    def __init__(self, situation: Situation, seed: int, team: int | None = None) -> None:
        layout = situation.competition.format
        self.seed = seed
        self.team = team
        self.so_far = situation.standings.tally
        self.opening_over = situation.opening_over
        self.chances = Chances(situation)
        self.scores = Scores(self.chances, with_totals=any("points-for" in steps for steps in layout.ladder))
        self.keep_margins = any("head-to-head-points" in steps for steps in layout.ladder)
        is_swiss = layout.opening == "swiss" and not situation.opening_over
        self.opening = Swiss(situation, self.chances) if is_swiss else Fixtures(situation, self.chances)
        self.field = Field(situation, self.opening.played)
        self.bracket = Bracket(situation, self.chances)
        self.milestones = milestones(layout)
        self.coming = np.array(sorted(game.number for game in situation.unplayed if team is not None), np.intp)
        run_bytes = 40 * len(situation.series) + 4 * self.field.size
        if not situation.opening_over:
            run_bytes += self.opening.cells + 60 * self.field.size
        self.batch_size = batch_size(situation, run_bytes)

    def play(self, rng: Rng, runs: int, scorer: Scorer | None = None) -> BatchBracket:
        """Play one batch of runs to the end. A test can pass a `scorer` to supply the games' scores."""

        def draw_scores(outcomes: Outcomes, some_runs: Ints) -> tuple[Ints, Ints]:
            visitor, home = columns(outcomes.visitor, some_runs), columns(outcomes.home, some_runs)
            kinds = self.chances.kinds_of_games(outcomes.numbers, visitor, home)
            return self.scores.draw(kinds, outcomes.home_won[:, some_runs], rng)

        beyond = GamesBeyond(self.chances.recovery, runs)
        if isinstance(self.opening, Swiss):
            opening = self.opening.play(rng, runs, beyond)
        else:
            opening = self.opening.play(rng, 1 if self.opening_over else runs)
        tally = BatchTally(*opening, self.so_far, scorer or draw_scores, self.keep_margins)
        return BatchBracket(self.bracket, BatchStandings(self.field, tally), rng, runs, beyond)

    def count(self, batch: int, runs: int) -> Counts:
        """Play the batch with this number, and count its outcomes."""
        played = self.play(np.random.Generator(np.random.SFC64([batch, self.seed])), runs)
        standings, size = played.standings, self.field.size
        copies = runs // standings.tally.runs
        wins = np.array(self.so_far.wins)
        span = int((self.field.played - wins - self.so_far.losses).max()) + 1
        cells = standings.tally.wins + (np.arange(size) * span - wins)[:, None]
        more_wins = np.bincount(cells.ravel(), minlength=size * span).reshape(size, span)
        width = max(order.shape[1] for order in standings.seeds.values())
        cells = np.concatenate([(one * width + np.arange(one.shape[1])).ravel() for one in standings.seeds.values()])
        places = np.bincount(cells, minlength=size * width).reshape(size, width)
        reached, in_playoffs = self._reached(played)
        titles = np.bincount(played.champion, minlength=size)
        return Counts(more_wins * copies, places * copies, reached, titles, self._home_wins(played, in_playoffs))

    def _reached(self, played: BatchBracket) -> tuple[Ints, Flags]:
        """Count each team's milestones, and flag the runs in which the chosen team made the playoffs."""
        runs, size = len(played.runs), self.field.size
        counts = np.zeros((len(self.milestones), size), np.int64)
        in_playoffs = np.zeros(runs, bool)
        reached, rounds_counted = np.zeros((size, runs), bool), set[int]()
        # Work backward, because a milestone often includes all the rounds of the next one.
        for index, milestone in reversed(list(enumerate(self.milestones))):
            if not rounds_counted.issubset(milestone.rounds):
                reached[:], rounds_counted = False, set()
            for round_index in set(milestone.rounds) - rounds_counted:
                for series in self.field.format.rounds[round_index].series:
                    first, second, _, needed, _, _ = played.series[series.key]
                    for teams in (first, second):
                        cells = teams * runs + played.runs
                        reached.ravel()[cells if needed is True else cells[needed]] = True
                rounds_counted.add(round_index)
            counts[index] = _count_bits(np.packbits(reached, axis=1))
            if self.team is not None and index == playoffs_index(self.milestones):
                in_playoffs = reached[self.team].copy()
        return counts, in_playoffs

    def _home_wins(self, played: BatchBracket, in_playoffs: Flags) -> Ints:
        """Count the home wins in each coming game, in the layout of `Counts.home_wins`."""
        counts = np.zeros((len(self.coming), 3), np.int64)
        if len(self.coming):
            outcomes = played.standings.tally.outcomes
            goals = np.packbits([np.ones_like(in_playoffs), in_playoffs, played.champion == self.team], axis=1)
            for numbers, home_won in [(outcomes.numbers, outcomes.home_won), *played.games]:
                if (listed := np.isin(numbers, self.coming)).any():
                    bits = np.packbits(home_won, axis=1)[listed]
                    counts[np.searchsorted(self.coming, numbers[listed])] = _count_bits(bits[:, None] & goals)
        return counts


def count_all(simulator: Simulator, runs: int, workers: int, progress: Progress) -> Counts:
    """Split the runs into batches, play them on the workers, and add up their counts."""
    size = simulator.batch_size
    batches = [(number, min(size, runs - start)) for number, start in enumerate(range(0, runs, size))]
    total, done = None, 0
    progress(0, runs)
    with parallel_map(partial(_count_batch, simulator), batches, workers) as results:
        for (_, batch_runs), counts in zip(batches, results, strict=True):
            total = counts if total is None else Counts(*(old + new for old, new in zip(total, counts, strict=True)))
            done += batch_runs
            progress(done, runs)
    assert total is not None
    return total


def _count_batch(simulator: Simulator, batch: tuple[int, int]) -> Counts:
    return simulator.count(*batch)


def _count_bits(bits: Ints) -> Ints:
    total: Ints = np.bitwise_count(bits).sum(axis=-1, dtype=np.int64)
    return total
