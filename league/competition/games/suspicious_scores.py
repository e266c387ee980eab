"""Detect scores that are valid but look like a typing mistake."""

from engine.rules.periods import QUARTERS
from engine.rules.rulebook import FINAL_TICKS_RANGE
from league.competition.facts import Result
from league.text import count_of

# Every real game since the shot clock is well within these limits, and so are all but the rarest dice games.
USUAL_POINTS = range(30, 201)
WIDEST_USUAL_MARGIN = 80


def why_suspicious(score: Result) -> str | None:
    """Return a clause that says why a final score is suspicious, or None if it looks normal."""
    fewer, more = sorted((score.visitor_points, score.home_points))
    if more >= USUAL_POINTS.stop:
        return f"{more:,} points is far more than a team usually scores"
    if fewer < USUAL_POINTS.start:
        return f"{count_of(fewer, 'point')} is far fewer than a team usually scores"
    if more - fewer > WIDEST_USUAL_MARGIN:
        return f"a margin of {more - fewer} is far wider than usual"
    if score.lines and any(score.lines[QUARTERS]):
        lead = abs(sum(home - visitor for visitor, home in score.lines[:QUARTERS]))
        if lead > FINAL_TICKS_RANGE:
            return f"Final Ticks are played only within {FINAL_TICKS_RANGE} points, and the lead was {lead}"
    return None
