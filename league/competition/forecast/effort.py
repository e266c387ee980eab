"""How much work a run is, reckoned from the competition alone so that a seed's answer never depends on the clock."""

from league.competition.situation import Situation

MOST_DEFAULT_RUNS = 100_000
FEWEST_DEFAULT_RUNS = 100


def seconds_per_run(now: Situation) -> float:
    """Roughly, on one core."""
    layout, size = now.competition.format, len(now.competition.entrants)
    nanoseconds = 100 + sum(80 for state in now.series.values()) + 5 * size
    if now.opening_over:
        return nanoseconds / 1e9
    games = len(now.unplayed)
    if layout.opening == "swiss":
        games_to_pair = (layout.swiss_rounds - now.games[-1].round) * (size // 2)
        games += games_to_pair
        nanoseconds += games_to_pair * 10_000
    # Scores are drawn in the runs in which a tie gets as far as points, which a long ladder makes rare.
    before_points = next((at for at, step in enumerate(layout.ladder.more_teams) if step.startswith("point")), 99)
    scored = before_points < 3 or (before_points < 99 and size > 40)
    nanoseconds += 100 * size + games * (40 if scored else 3)
    return nanoseconds / 1e9


def default_runs(now: Situation) -> int:
    """A round number that takes about a second."""
    affordable = 1 / seconds_per_run(now)
    round_numbers = (digit * 10**power for power in range(2, 6) for digit in (1, 2, 5))
    fitting = [runs for runs in round_numbers if runs <= min(affordable, MOST_DEFAULT_RUNS)]
    return max(fitting, default=FEWEST_DEFAULT_RUNS)
