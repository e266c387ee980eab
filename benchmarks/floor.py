"""Time the least that a forecast could do: draw a uniform number for each game, and sum each team's wins.

It prints the seconds and processor seconds for the given number of seasons, using the fastest variant on this machine.
"""

import os

# Set this before NumPy loads, or the matrix product would use every core.
os.environ.update(dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"))

import sys
import time
from itertools import product

import numpy as np

TEAMS, GAMES = 30, 1230


def time_seasons(runs: int, bits: type[np.random.BitGenerator], width: str, batch: int) -> tuple[float, float]:
    rng = np.random.Generator(bits(1))
    chances = rng.uniform(0.3, 0.7, GAMES).astype(width)
    gain = np.zeros((GAMES, TEAMS), np.float32)  # if the home team wins
    for row in gain:
        row[rng.choice(TEAMS, 2, replace=False)] = 1, -1
    road_games = (gain < 0).sum(axis=0, dtype=np.float32)
    uniforms = np.empty((batch, GAMES), width)
    started, used = time.perf_counter(), time.process_time()
    for _ in range(runs // batch):
        rng.random(dtype=chances.dtype, out=uniforms)
        (uniforms < chances).astype(np.float32) @ gain + road_games
    return time.perf_counter() - started, time.process_time() - used


if __name__ == "__main__":
    variants = product((np.random.PCG64, np.random.SFC64), ("float64", "float32"), (50, 250, 1000))
    fastest = min(variants, key=lambda variant: min(time_seasons(10_000, *variant)[1] for _ in range(2)))
    print(*time_seasons(int(sys.argv[1]), *fastest))
