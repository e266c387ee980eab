"""Calculate the home team's exact chance of winning from any point in a game.

Each matchup has one table, which holds the chance at the end of every highlight and is built backward from the buzzer.
From any other point, the chance is a short sum over the outcomes of the current highlight or Final Ticks.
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

# A row holds the chance for each home lead, with a tie in the middle. A lead beyond either end has decided the game.
Row = Sequence[float]


class _Table(NamedTuple):
    regulation: list[list[Row]]  # indexed by highlights finished, 0 to 12, and then by the referee on top
    overtimes: list[float]  # the chance at the start of each kind of overtime


def win_chance(state: State) -> float:
    """Return the chance that the home team wins from this state. It is 1 or 0 once the game is over."""
    return float(state.margin > 0) if state.finished else win_chances(state.matchup, [state])[0]


def win_chances(matchup: Matchup, states: Iterable[State]) -> list[float]:
    """Return `win_chance` for many states, treating each as if it belonged to this matchup."""
    table, first_call = _table_for(matchup)
    referees, chances = len(matchup.referees) or 1, []
    for _, _, chart, side, highlight, visitor, home, _, calls, possession, shot_due, held in states:
        if chart == rulebook.ACTION_LAUNCH and highlight <= HIGHLIGHTS:
            chances.append(_look_up(table.regulation[highlight - 1][(calls - first_call) % referees], home - visitor))
        elif chart == rulebook.FINISHED:
            chances.append(float(home > visitor))
        else:
            lead = home - visitor
            chances.append(_sum_chance(matchup, chart, side, highlight, lead, calls, possession, shot_due, held))
    return chances


@lru_cache(maxsize=4096)  # a season makes about 13,000 calls, with about 2,500 different arguments
def _sum_chance(
    matchup: Matchup,
    chart: str,
    side: int | None,
    highlight: int,
    lead: int,
    calls: int,
    possession: int,
    shot_due: bool,
    held: int,
) -> float:
    """Return the chance from a point that is not in the table, by summing over the outcomes of its stretch."""
    state = State(stretches.ANY_SETUP, matchup, chart, side, highlight, 0, lead, (), calls, possession, shot_due, held)
    table, first_call = _table_for(matchup)
    calls, referees = calls - first_call, len(matchup.referees) or 1

    def if_tied(overtimes_played: int, calls: int) -> float:
        return table.overtimes[(overtimes_played * referees + calls % referees) % len(table.overtimes)]

    if chart == rulebook.ACTION_LAUNCH:
        return if_tied(highlight - HIGHLIGHTS - 1, calls)
    total = 0.0
    for change, new_calls, chance in stretches.rest_of(state):
        after = lead + change
        if chart in rulebook.CLOSING_CHARTS:
            total += chance * ((after > 0) if after else if_tied(highlight - HIGHLIGHTS, calls))
        elif highlight > HIGHLIGHTS:
            win, tie = stretches.endings(matchup, overtime=True).get(after, (after > 0, 0.0))
            total += chance * (win + tie * if_tied(highlight - HIGHLIGHTS, calls + new_calls))
        else:
            total += chance * _look_up(table.regulation[highlight][(calls + new_calls) % referees], after)
    return min(total, 1.0)


def _look_up(row: Row, lead: int) -> float:
    index = len(row) // 2 + lead
    return row[index] if 0 <= index < len(row) else float(lead > 0)


def _table_for(matchup: Matchup) -> tuple[_Table, int]:
    """Return a matchup's table, and the number of calls after which the table's first referee is on top.

    The referees take turns, so the three rotations of a crew can share one table.
    """
    if matchup.tempo:
        matchup = matchup._replace(tempo=0)
    if not (crew := matchup.referees):
        return _build_table(matchup), 0
    first = crew.index(min(crew))
    return _build_table(matchup._replace(referees=crew[first:] + crew[:first])), first


@lru_cache(maxsize=256)  # at most 30 KB each
def _build_table(matchup: Matchup) -> _Table:
    overtimes = overtime.home_wins(overtime.kinds(matchup))
    endings = sorted(stretches.endings(matchup, overtime=False).items())
    referees = range(len(matchup.referees) or 1)
    rows: list[list[Row]] = [[[win + tie * overtimes[calls] for _, (win, tie) in endings] for calls in referees]]
    for highlight in range(HIGHLIGHTS, 0, -1):
        rows.append(_before_highlight(matchup, highlight, rows[-1]))
    # Rounding errors can push a sum just above 1.
    regulation: list[list[Row]] = [[array("d", map(min, row, repeat(1.0))) for row in each] for each in rows[::-1]]
    return _Table(regulation=regulation, overtimes=overtimes)


def _before_highlight(matchup: Matchup, highlight: int, after: list[Row]) -> list[Row]:
    """Return the rows of chances before a highlight, given the rows after it. There is one row for each referee."""
    reach, launches = stretches.launch_reach(), stretches.launches(matchup, highlight)
    width_after = len(after[0]) // 2
    # No highlight changes the lead by more than `reach`, so a lead beyond `width` is impossible or cannot be lost.
    width = min(reach * (highlight - 1), width_after + reach)
    # In these rows, a negative lead indexes from the end.
    padded = [[*row[width_after:], *[1.0] * (2 * reach), *[0.0] * (2 * reach), *row[:width_after]] for row in after]
    rows: list[Row] = []
    for calls, same_referee in enumerate(padded):
        rare_plays, next_referee = stretches.rare_plays(matchup, highlight, calls), padded[(calls + 1) % len(padded)]
        row = []
        for lead in range(-width, width + 1):
            total = 0.0
            for change, _, chance in launches[reach if lead > reach else -reach if lead < -reach else lead]:
                total += chance * same_referee[lead + change]
            for change, new_calls, chance in rare_plays[(lead > 0) - (lead < 0)]:
                total += chance * (next_referee if new_calls else same_referee)[lead + change]
            row.append(total)
        rows.append(row)
    return rows
