"""Estimate how long a run takes, to choose the number of runs, the batch size and the number of workers.

The estimate uses only the competition and never a clock, so that a seed always gives the same forecast.
"""

from math import ceil, sqrt

from league.competition.situation import Situation

DEFAULT_RUNS = (20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000)
BATCH_BYTES = 32 * 2**20
LARGEST_BATCH = 8192


def seconds_per_run(situation: Situation) -> float:
    """Estimate the time that one run takes on one core."""
    layout, size = situation.competition.format, len(situation.competition.entrants)
    nanoseconds = 100 + (50 + size // 8) * len(situation.series) + 5 * size
    if situation.opening_over:
        return nanoseconds / 1e9
    games = len(situation.unplayed)
    for rounds_played in range(situation.games[-1].round, layout.swiss_rounds):
        games += size // 2
        # In later rounds more teams have met, so more runs need their last pairs redone one by one, which is slow.
        pairing_again = (300 * min(size, 64) + 130 * rounds_played**2) * rounds_played
        nanoseconds += size // 2 * (200 + 3 * size) + pairing_again
    # Scores are drawn only in runs where a tiebreak reaches a step about points, which is rare with a long ladder.
    point_steps = [index for index, step in enumerate(layout.ladder.more_teams) if "point" in step]
    needs_scores = bool(point_steps) and (point_steps[0] < 3 or size > 40)
    return (nanoseconds + 120 * size + games * (50 if needs_scores else 3)) / 1e9


def default_runs(situation: Situation) -> int:
    """Return a round number of runs that takes about a second."""
    affordable = 1.1 / seconds_per_run(situation)
    return max((runs for runs in DEFAULT_RUNS if runs <= affordable), default=DEFAULT_RUNS[0])


def batch_size(situation: Situation, bytes_per_run: int) -> int:
    """Return a batch size that keeps NumPy busy, but is small enough to share among workers and to fit in memory."""
    runs_per_second = int(1 / seconds_per_run(situation))
    by_time = max(runs_per_second // 4, min(100, 2 * runs_per_second))
    return max(1, min(by_time, LARGEST_BATCH, BATCH_BYTES // bytes_per_run))


def useful_workers(situation: Situation, runs: int) -> int:
    """Return how many workers are worth starting: 2 for just over a second of work, and 10 for just over 81 seconds.

    Each worker costs start-up time and memory, and saves less time than the one before.
    """
    return ceil(sqrt(runs * seconds_per_run(situation)))
