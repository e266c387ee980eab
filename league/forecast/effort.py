"""How much work a run is, reckoned from the competition alone so that a seed's answer never depends on the clock."""

from math import ceil, sqrt

from league.competition.situation import Situation

DEFAULT_RUNS = (20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000)
BATCH_BYTES = 32 * 2**20
LARGEST_BATCH = 8192


def seconds_per_run(situation: Situation) -> float:
    """Roughly, on one core."""
    layout, size = situation.competition.format, len(situation.competition.entrants)
    nanoseconds = 100 + (50 + size // 8) * len(situation.series) + 5 * size
    if situation.opening_over:
        return nanoseconds / 1e9
    games = len(situation.unplayed)
    for rounds_played in range(situation.games[-1].round, layout.swiss_rounds):
        games += size // 2
        # The more teams have met, the more often and the harder the last few must be paired again one run at a time.
        again = (300 * min(size, 64) + 130 * rounds_played**2) * rounds_played
        nanoseconds += size // 2 * (200 + 3 * size) + again
    # Scores are drawn in the runs in which a tie gets as far as points, which a long ladder makes rare.
    to_points = [at for at, step in enumerate(layout.ladder.more_teams) if "point" in step]
    scored = bool(to_points) and (to_points[0] < 3 or size > 40)
    return (nanoseconds + 120 * size + games * (50 if scored else 3)) / 1e9


def default_runs(situation: Situation) -> int:
    """A round number that takes about a second."""
    affordable = 1.1 / seconds_per_run(situation)
    return max((runs for runs in DEFAULT_RUNS if runs <= affordable), default=DEFAULT_RUNS[0])


def batch_size(situation: Situation, bytes_per_run: int) -> int:
    """Enough runs to keep NumPy busy, but few enough to share out and to hold."""
    each_second = int(1 / seconds_per_run(situation))
    brisk = max(each_second // 4, min(100, 2 * each_second))
    return max(1, min(brisk, LARGEST_BATCH, BATCH_BYTES // bytes_per_run))


def useful_workers(situation: Situation, runs: int) -> int:
    """Each costs start-up time and memory, and saves less than the last: 2 from a second's work, 10 from 81."""
    return ceil(sqrt(runs * seconds_per_run(situation)))
