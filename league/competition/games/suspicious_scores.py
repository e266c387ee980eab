"""Results that can be stored, but look like a slip of the finger."""

from engine.rules.periods import QUARTERS
from engine.rules.rulebook import FINAL_TICKS_RANGE
from league.competition.facts import Result
from league.text import counted

# Every real game since the shot clock lies well inside these, and so does all but the wildest luck of the dice.
USUAL_POINTS = range(30, 201)
WIDEST_USUAL_MARGIN = 80


def oddity(score: Result) -> str | None:
    """What is strange about a final score, as a clause."""
    fewer, more = sorted((score.visitor_points, score.home_points))
    if more >= USUAL_POINTS.stop:
        return f"{more:,} points is far more than a team scores"
    if fewer < USUAL_POINTS.start:
        return f"{counted(fewer, 'point')} is far fewer than a team scores"
    if more - fewer > WIDEST_USUAL_MARGIN:
        return f"a margin of {more - fewer} is far wider than games end with"
    if score.lines and any(score.lines[QUARTERS]):
        lead = abs(sum(home - visitor for visitor, home in score.lines[:QUARTERS]))
        if lead > FINAL_TICKS_RANGE:
            return f"Final Ticks are played only within {FINAL_TICKS_RANGE} points, and the lead was {lead}"
    return None
