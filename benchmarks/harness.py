"""Provide the options, repeated trials and verdicts that all benchmarks share.

A benchmark script passes `main` a few named comparisons, each of which is a function that takes a `Bench`.
"""

import argparse
import sys
from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.versions import LAST_RELEASE, Cost, Trial, Version


class Bench:
    """Runs trials and prints whether each result meets its target."""

    def __init__(self, folder: Path, options: argparse.Namespace) -> None:
        self.folder, self.options = folder, options
        self.missed: list[str] = []

    @cached_property
    def ours(self) -> Version:
        return Version.of_checkout(self.folder / "ours")

    @cached_property
    def theirs(self) -> Version:
        """Return the version at the commit that --against names."""
        return Version.of_commit(self.folder / "theirs", self.options.against)

    def by_turns(self, *trials: Trial, repeats: int | None = None) -> list[Cost]:
        """Return the lowest cost of each trial. The trials alternate, so that a busy moment affects them all alike."""
        turns = [[trial() for trial in trials] for _ in range(repeats or self.options.repeats)]
        return [Cost.least(*costs) for costs in zip(*turns, strict=True)]

    def seconds(self, cost: Cost) -> float:
        return cost.processor_seconds if self.options.cpu else cost.seconds

    def compare(self, title: str, ours: Trial, baseline_title: str, baseline: Trial, most: float) -> list[Cost]:
        """Check that `ours` takes at most `most` times as long as the baseline. A near miss is retried, for noise."""
        costs = self.by_turns(ours, baseline)
        for _ in range(2):
            if most < self.seconds(costs[0]) / self.seconds(costs[1]) < 1.25 * most:
                costs = list(map(Cost.least, costs, self.by_turns(ours, baseline)))
        own, base = map(self._format_cost, costs)
        ratio = self.seconds(costs[0]) / self.seconds(costs[1])
        self.judge(f"{title}: {own}; {baseline_title}: {base}; ratio", ratio, most=most)
        return costs

    def compare_versions(self, title: str, trial_of: Callable[[Version], Trial], most: float = 1.25) -> list[Cost]:
        return self.compare(title, trial_of(self.ours), self.options.against, trial_of(self.theirs), most)

    def judge(self, title: str, figure: float, *, most: float | None = None, least: float | None = None) -> None:
        """Print whether a figure meets its target, and record a miss."""
        met = (most is None or figure <= most) and (least is None or figure >= least)
        target = f"at least {least}" if most is None else f"at most {most}"
        print(f"{'met   ' if met else 'MISSED'} {title} {figure:,.2f} ({target})", flush=True)
        if not met:
            self.missed.append(title)

    def _format_cost(self, cost: Cost) -> str:
        milliseconds = 1000 * self.seconds(cost)
        return f"{milliseconds:,.{3 if milliseconds < 10 else 0}f} ms, {cost.megabytes:.0f} MB"


def main(
    description: str | None,
    comparisons: Mapping[str, Callable[[Bench], object]],
    repeats: int = 3,
    parser: argparse.ArgumentParser | None = None,
) -> None:
    """Run the requested comparisons, and exit with 1 if any missed its target. `parser` may add a script's options."""
    parser = parser or argparse.ArgumentParser()
    parser.description = description
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"by default all of: {', '.join(comparisons)}")
    parser.add_argument("--against", default=LAST_RELEASE, metavar="COMMIT", help="by default the last release")
    parser.add_argument("--repeats", type=int, default=repeats, help="how often to run each; the fastest counts")
    parser.add_argument("--cpu", action="store_true", help="compare processor time, which suits a busy machine")
    options = parser.parse_args()
    if unknown := [name for name in options.names if name not in comparisons]:
        parser.error(f"there is no comparison called {unknown[0]}; choose from {', '.join(comparisons)}")
    with TemporaryDirectory() as folder:
        bench = Bench(Path(folder), options)
        for name in options.names or comparisons:
            comparisons[name](bench)
    sys.exit(1 if bench.missed else 0)
