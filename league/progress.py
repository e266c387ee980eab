"""Define the callback through which a long job reports its progress."""

from collections.abc import Callable

Progress = Callable[[int, int], None]  # steps done, steps in all


def silent(done: int, total: int) -> None:
    """Ignore a progress report, for callers that show no progress."""
