"""The home team's exact chance of winning from any point of a game.

One table for a matchup holds the chance at the end of every highlight, worked out backwards from the buzzer. From
anywhere else it is a short sum over the ways to the end of that stretch.
"""

from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

from engine.odds import overtime, stretches
from engine.rules import rulebook
from engine.rules.matchup import Matchup
from engine.rules.rulebook import HIGHLIGHTS, State

# The chances by the home team's lead, with a tie in the middle. A lead beyond either end has decided the game.
Row = Sequence[float]


class _Table(NamedTuple):
    regulation: list[list[Row]]  # by highlights finished, 0 to 12, and then by the referee on top
    overtimes: list[float]  # as each kind of overtime begins


def win_chance(state: State) -> float:
    """The chance that the home team wins from here: `odds` before the tip, and 1 or 0 when the game is over."""
    return float(state.margin > 0) if state.finished else win_chances(state.matchup, [state])[0]


def win_chances(terms: Matchup, states: Iterable[State]) -> list[float]:
    """`win_chance` for many states, each taken as if it were of this matchup."""
    table, first_call = _table_for(terms)
    referees, chances = len(terms.referees) or 1, []
    for _, _, chart, side, highlight, visitor, home, _, calls, possession, shot_due, held in states:
        if chart == rulebook.ACTION_LAUNCH and highlight <= HIGHLIGHTS:
            chances.append(_look_up(table.regulation[highlight - 1][(calls - first_call) % referees], home - visitor))
        elif chart == rulebook.FINISHED:
            chances.append(float(home > visitor))
        else:
            chances.append(_summed(terms, chart, side, highlight, home - visitor, calls, possession, shot_due, held))
    return chances


@lru_cache(maxsize=4096)  # a season's 13,000 such moments are of some 2,500 kinds
def _summed(
    terms: Matchup,
    chart: str,
    side: int | None,
    highlight: int,
    lead: int,
    calls: int,
    possession: int,
    shot_due: bool,
    held: int,
) -> float:
    """The chance from a point that the table does not hold."""
    state = State(stretches.ANYONE, terms, chart, side, highlight, 0, lead, (), calls, possession, shot_due, held)
    table, first_call = _table_for(terms)
    calls, referees = calls - first_call, len(terms.referees) or 1

    def if_tied(played: int, calls: int) -> float:
        return table.overtimes[(played * referees + calls % referees) % len(table.overtimes)]

    if chart == rulebook.ACTION_LAUNCH:
        return if_tied(highlight - HIGHLIGHTS - 1, calls)
    total = 0.0
    for change, called, chance in stretches.rest_of(state):
        after = lead + change
        if chart in rulebook.CLOSING_CHARTS:
            total += chance * ((after > 0) if after else if_tied(highlight - HIGHLIGHTS, calls))
        elif highlight > HIGHLIGHTS:
            win, tie = stretches.endings(terms, overtime=True).get(after, (after > 0, 0.0))
            total += chance * (win + tie * if_tied(highlight - HIGHLIGHTS, calls + called))
        else:
            total += chance * _look_up(table.regulation[highlight][(calls + called) % referees], after)
    return min(total, 1.0)


def _look_up(row: Row, lead: int) -> float:
    at = len(row) // 2 + lead
    return row[at] if 0 <= at < len(row) else float(lead > 0)


def _table_for(terms: Matchup) -> tuple[_Table, int]:
    """A crew goes round, so its three starting orders share one table. Also gives where in the crew that starts."""
    if terms.tempo:
        terms = terms._replace(tempo=0)
    if not (crew := terms.referees):
        return _table(terms), 0
    first = crew.index(min(crew))
    return _table(terms._replace(referees=crew[first:] + crew[:first])), first


@lru_cache(maxsize=256)  # at most 30 KB each
def _table(terms: Matchup) -> _Table:
    overtimes = overtime.home_wins(overtime.kinds(terms))
    endings = sorted(stretches.endings(terms, overtime=False).items())
    referees = range(len(terms.referees) or 1)
    rows: list[list[Row]] = [[[win + tie * overtimes[calls] for _, (win, tie) in endings] for calls in referees]]
    for highlight in range(HIGHLIGHTS, 0, -1):
        rows.append(_before_highlight(terms, highlight, rows[-1]))
    # Rounding may carry a sum just past certainty.
    regulation: list[list[Row]] = [[array("d", map(min, row, repeat(1.0))) for row in each] for each in rows[::-1]]
    return _Table(regulation=regulation, overtimes=overtimes)


def _before_highlight(terms: Matchup, highlight: int, after: list[Row]) -> list[Row]:
    reach, launches = stretches.launch_reach(), stretches.launches(terms, highlight)
    known = len(after[0]) // 2
    # No highlight moves the lead by more than `reach`: wider leads cannot have come about, or cannot be lost.
    width = min(reach * (highlight - 1), known + reach)
    # A negative lead simply indexes from the end.
    padded = [[*row[known:], *[1.0] * (2 * reach), *[0.0] * (2 * reach), *row[:known]] for row in after]
    rows: list[Row] = []
    for calls, same_referee in enumerate(padded):
        rare_plays, next_referee = stretches.rare_plays(terms, highlight, calls), padded[(calls + 1) % len(padded)]
        row = []
        for lead in range(-width, width + 1):
            total = 0.0
            for change, _, chance in launches[reach if lead > reach else -reach if lead < -reach else lead]:
                total += chance * same_referee[lead + change]
            for change, called, chance in rare_plays[(lead > 0) - (lead < 0)]:
                total += chance * (next_referee if called else same_referee)[lead + change]
            row.append(total)
        rows.append(row)
    return rows
