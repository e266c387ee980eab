"""Cuts a forecast's runs into batches, and adds up what the processes make of them."""

from functools import partial

from league.forecast.simulator import Counts, Simulator
from league.progress import Progress
from league.workers import parallel_map


def count_all(simulator: Simulator, runs: int, processes: int, progress: Progress) -> Counts:
    size = simulator.batch_size
    batches = [(number, min(size, runs - start)) for number, start in enumerate(range(0, runs, size))]
    total, done = None, 0
    progress(0, runs)
    with parallel_map(partial(_count, simulator), batches, processes) as results:
        for (_, batch_runs), counts in zip(batches, results, strict=True):
            total = counts if total is None else Counts(*(old + new for old, new in zip(total, counts, strict=True)))
            done += batch_runs
            progress(done, runs)
    assert total is not None
    return total


def _count(simulator: Simulator, batch: tuple[int, int]) -> Counts:
    return simulator.count(*batch)
