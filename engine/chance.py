"""The home team's exact chance of winning from any point of a game.

One table for a matchup holds the chance at the end of every highlight, worked out backwards from the buzzer. From
anywhere else it is a short sum over the ways to the end of that stretch.
"""

from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine import overtime, rules, stretches
from engine.matchup import Matchup
from engine.rules import HIGHLIGHTS, State

_CLOSING_CHARTS = (rules.FINAL_TICKS, rules.LAST_SHOT)

# The chances by the home team's lead, with a tie in the middle. A lead beyond either end has decided the game.
Row = Sequence[float]


class _Table(NamedTuple):
    regulation: list[list[Row]]  # by highlights finished, 0 to 12, and then by the referee on top
    overtimes: list[float]  # as each kind of overtime begins


def win_chance(state: State) -> float:
    """The chance that the home team wins from here: `odds` before the tip, and 1 or 0 when the game is over."""
    return float(state.margin > 0) if state.finished else win_chances(state.matchup, [state])[0]


def win_chances(terms: Matchup, states: Iterable[State]) -> list[float]:
    """`win_chance` for many states of one matchup."""
    (regulation, overtimes), first_call = _table_for(terms)
    referees = len(terms.referees) or 1

    def if_tied(played: int, calls: int) -> float:
        return overtimes[(played * referees + calls % referees) % len(overtimes)]

    chances = []
    for state in states:
        _, _, chart, _, highlight, visitor, home, _, calls, _, _, _ = state
        lead, total = home - visitor, 0.0
        calls -= first_call
        if chart == rules.ACTION_LAUNCH:
            if highlight > HIGHLIGHTS:
                total = if_tied(highlight - HIGHLIGHTS - 1, calls)
            else:
                row = regulation[highlight - 1][calls % referees]
                at = (len(row) >> 1) + lead
                total = row[at] if 0 <= at < len(row) else float(lead > 0)
        elif chart == rules.FINISHED:
            total = float(lead > 0)
        elif chart in _CLOSING_CHARTS:
            for change, _, chance in stretches.rest_of(state):
                if change > -lead:
                    total += chance
                elif change == -lead:
                    total += chance * if_tied(highlight - HIGHLIGHTS, calls)
        elif highlight > HIGHLIGHTS:
            endings = stretches.endings(terms, overtime=True)
            for change, called, chance in stretches.rest_of(state):
                win, tie = endings.get(lead + change, (lead + change > 0, 0.0))
                total += chance * (win + tie * if_tied(highlight - HIGHLIGHTS, calls + called))
        else:
            rows = regulation[highlight]
            width = len(rows[0])
            for change, called, chance in stretches.rest_of(state):
                at = (width >> 1) + lead + change
                total += chance * (rows[(calls + called) % referees][at] if 0 <= at < width else at > 0)
        chances.append(total if total < 1.0 else 1.0)
    return chances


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
    return _Table(regulation=rows[::-1], overtimes=overtimes)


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
        row = array("d")
        for lead in range(-width, width + 1):
            total = 0.0
            for change, _, chance in launches[reach if lead > reach else -reach if lead < -reach else lead]:
                total += chance * same_referee[lead + change]
            for change, called, chance in rare_plays[(lead > 0) - (lead < 0)]:
                total += chance * (next_referee if called else same_referee)[lead + change]
            row.append(total)
        rows.append(row)
    return rows
