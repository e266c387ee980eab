"""How long work tells its caller how far it has got."""

from collections.abc import Callable

Progress = Callable[[int, int], None]  # steps done, steps in all


def silent(done: int, total: int) -> None:
    """For callers that show nothing."""
