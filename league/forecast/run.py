"""Forecast a competition from where it stands."""

from engine.errors import Field, WayOut
from league import limits
from league.bounds import validate_seed
from league.competition.situation import Situation
from league.errors import LimitError, MoveError
from league.forecast.effort import default_runs, useful_workers
from league.forecast.result import Forecast
from league.progress import Progress, silent
from league.workers import usable_cores


def forecast(
    situation: Situation,
    runs: int | None = None,
    seed: int | None = None,
    team: int | None = None,
    workers: int | None = None,
    progress: Progress = silent,
) -> Forecast:
    """Play out the rest of the competition many times. Given a `team`, also find its key games.

    A seed gives the same forecast on any number of `workers`. The default seed is the competition's, so the same
    standings always give the same odds.
    """
    if situation.competition.is_drafting:
        raise MoveError(
            "The draft comes first, so there is nothing to forecast yet; ", WayOut("draft", "finish the draft"), "."
        )
    seed = situation.competition.seed if seed is None else validate_seed(seed)
    if runs is None:
        runs = default_runs(situation)
    if not 1 <= runs <= limits.FORECAST_RUNS:
        raise LimitError(Field("runs"), f" is out of range; give a whole number from 1 to {limits.FORECAST_RUNS:,}.")
    # These load NumPy, a heavy library that only a forecast needs.
    from league.forecast.simulator import Simulator, count_all
    from league.forecast.summary import summarize

    if workers is None:
        workers = min(usable_cores(), useful_workers(situation, runs))
    simulator = Simulator(situation, seed, team)
    return summarize(situation, simulator, count_all(simulator, runs, workers, progress), runs)
