"""Format a forecast's chances and their sampling error."""

from league.forecast.result import MARGIN_95, Chance


def forecast_chance_text(chance: Chance, runs: int) -> str:
    """Return a chance as a percentage, which is 0% or 100% only if it is certain.

    It has a decimal only if there were at least 1,000 runs.
    """
    if chance.certain:
        return f"{chance.share:.0%}"
    decimals = int(runs >= 1000)
    least, percent = max(10**-decimals, 100 // runs if runs > 1 else 50), 100 * chance.share
    if percent < least:
        return f"<{least:.{decimals}f}%"
    return f">{100 - least:.{decimals}f}%" if percent > 100 - least else f"{percent:.{decimals}f}%"


def margin_text(error: float) -> str:
    """Return the 95% margin of error for a standard error, in percentage points."""
    points = min(100.0, 100 * MARGIN_95 * error)
    return f"{points:.{2 if points < 0.1 else 1}f}"
