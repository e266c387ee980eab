"""Calculate exact chances over an unlimited number of overtimes.

Overtimes differ only in the active role and the referee on top, and both rotate. So there are at most 15 kinds of
overtime, and a small linear system gives the total over all of them.
"""

from collections.abc import Sequence
from typing import NamedTuple

from engine.odds import stretches
from engine.rules.matchup import ROLES, Matchup
from engine.rules.rulebook import HIGHLIGHTS


class Kind(NamedTuple):
    """Describes one kind of overtime: an active role with a referee."""

    role: int  # the number of earlier overtimes, modulo the number of roles
    calls: int  # which referee is on top
    outcomes: stretches.Outcomes  # the outcomes of its highlight, which starts with the score tied
    wins: float  # the chance that the home team leads at its end
    leads_to: list[float]  # for each kind, the chance that this overtime ends tied and that kind follows


def kinds(matchup: Matchup) -> list[Kind]:
    """Return every kind of overtime that a matchup can have, ordered by role and then by referee."""
    roles, referees = len(ROLES) if matchup.roles else 1, len(matchup.referees) or 1
    endings = stretches.endings(matchup, overtime=True)
    found = []
    for role in range(roles):
        highlight = HIGHLIGHTS + 1 + role
        for calls in range(referees):
            outcomes = stretches.launches(matchup, highlight)[0] + stretches.rare_plays(matchup, highlight, calls)[0]
            wins, leads_to = 0.0, [0.0] * (roles * referees)
            for lead, new_calls, chance in outcomes:
                win, tie = endings.get(lead, (lead > 0, 0.0))
                wins += chance * win
                next_kind = (role + 1) % roles * referees + (calls + new_calls) % referees
                leads_to[next_kind] += chance * tie
            found.append(Kind(role=role, calls=calls, outcomes=outcomes, wins=wins, leads_to=leads_to))
    return found


def expected_visits(kinds: Sequence[Kind], first: Sequence[float]) -> list[float]:
    """Return how many times each kind is expected to be played, given each kind's chance of being the first."""
    return _solve(first, list(zip(*(kind.leads_to for kind in kinds), strict=True)))


def home_wins(kinds: Sequence[Kind]) -> list[float]:
    """Return the home team's chance of winning from the start of each kind, however many overtimes follow."""
    return _solve([kind.wins for kind in kinds], [kind.leads_to for kind in kinds])


def _solve(constants: Sequence[float], matrix: Sequence[Sequence[float]]) -> list[float]:
    """Solve x = constants + matrix × x. Ties are rare, so the diagonal dominates and needs no pivoting."""
    size = len(constants)
    rows = [[(row == column) - matrix[row][column] for column in range(size)] + [constants[row]] for row in range(size)]
    for index in range(size):
        pivot = rows[index] = [value / rows[index][index] for value in rows[index]]
        for other, row in enumerate(rows):
            if other != index and row[index]:
                rows[other] = [value - row[index] * part for value, part in zip(row, pivot, strict=True)]
    return [row[-1] for row in rows]
