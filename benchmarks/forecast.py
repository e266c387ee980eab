"""The forecast's speed and memory on a whole 2025 season, beside the floor. Run as `python -m benchmarks.forecast`."""

import os

# Before NumPy loads: the floor's matrix product would otherwise spread over every core.
os.environ.update(dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"))

import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import product

import numpy as np

from engine.odds import home_win_chance
from league.competition.playing import setup_of
from league.competition.resolver import resolve
from league.competition.situation import Situation
from league.forecast.run import forecast
from league.forecast.workers import usable_cores
from league.setup.season import SeasonOptions, draft_season

RUNS = 1_000_000
REPEATS = 3  # the fastest counts


def floor(situation: Situation, runs: int, bits: type[np.random.BitGenerator], width: str, batch: int) -> None:
    """Draw a uniform number for each game and sum each team's wins."""
    chances = np.array([home_win_chance(setup_of(situation.competition, game)) for game in situation.games]).astype(
        width
    )
    gain = np.zeros((len(situation.games), len(situation.competition.entrants)), np.float32)  # if the home team wins
    for row, game in zip(gain, situation.games, strict=True):
        row[game.home], row[game.visitor] = 1, -1
    road_games = (gain < 0).sum(axis=0, dtype=np.float32)
    rng, uniforms = np.random.Generator(bits(1)), np.empty((batch, len(chances)), chances.dtype)
    for _ in range(runs // batch):
        rng.random(dtype=chances.dtype, out=uniforms)
        (uniforms < chances).astype(np.float32) @ gain + road_games


def fastest_floor(situation: Situation) -> tuple[str, Callable[[int], None]]:
    """Whichever way of writing the floor suits this machine best."""
    ways = product((np.random.PCG64, np.random.SFC64), ("float64", "float32"), (50, 250, 1000))
    bits, width, batch = min(
        ways, key=lambda way: min(seconds(partial(floor, situation, 20_000, *way)) for _ in range(2))
    )
    return f"{bits.__name__}, {width}, {batch} at a time", lambda runs: floor(situation, runs, bits, width, batch)


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def megabytes_on_two_cores(situation: Situation, runs: int) -> float:
    """The peak of this process plus that of its worker."""
    forecast(situation, runs, 1, workers=2)
    peaks = sum(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return peaks * (1 if sys.platform == "darwin" else 1024) / 1e6


def main() -> None:
    situation = resolve(draft_season("2025", SeasonOptions(year=2025, seed=1)).competition)
    print(f"{RUNS:,} seasons of {len(situation.games):,} games, best of {REPEATS}; {usable_cores()} cores are usable")
    few, many = (megabytes_on_two_cores(situation, runs) for runs in (RUNS // 10, RUNS))
    way, run_floor = fastest_floor(situation)
    works: list[Callable[[], object]] = [
        lambda: run_floor(RUNS),
        lambda: list(ThreadPoolExecutor(2).map(run_floor, [RUNS // 2] * 2)),  # what a second core is worth here
        lambda: forecast(situation, RUNS, 1, workers=1),
        lambda: forecast(situation, RUNS, 1, workers=2),
    ]
    # By turns, so that a slow spell of the machine falls on all alike.
    base, halves, one, two = map(min, zip(*([seconds(work) for work in works] for _ in range(REPEATS)), strict=True))
    for name, taken, remark in (
        ("floor, one core", base, way),
        ("floor, two cores", halves, f"{base / halves:.2f} times as fast as one"),
        ("forecast, one core", one, f"{one / base:.2f} times the floor's time (target: at most 3)"),
        ("forecast, two cores", two, f"{one / two:.2f} times as fast as one (target: at least 1.6)"),
    ):
        print(f"{name:20} {taken:6.2f} s {RUNS / taken:9,.0f} seasons/s   {remark}")
    print(f"{'memory, two cores':20} {many:6.0f} MB in all, against {few:.0f} MB for a tenth of the runs (target: 300)")


if __name__ == "__main__":
    main()
