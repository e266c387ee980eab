"""Overtimes without end, exactly.

Overtimes differ only in the active role and the referee on top, and both go round. So there are at most 15 kinds, and
whatever is asked about all of them is the solution of a small linear system.
"""

from collections.abc import Sequence
from typing import NamedTuple

from engine.odds import stretches
from engine.rules.matchup import ROLES, Matchup
from engine.rules.rulebook import HIGHLIGHTS


class Kind(NamedTuple):
    role: int  # how many overtimes came before, going round with the roles
    calls: int  # which referee is on top
    ways: stretches.Ways  # of its highlight, which starts level
    wins: float  # the chance that the home team leads at its end
    leads_to: list[float]  # the chance that it ends tied and each kind follows


def kinds(terms: Matchup) -> list[Kind]:
    """Every kind of overtime, by role and then by referee."""
    roles, referees = len(ROLES) if terms.roles else 1, len(terms.referees) or 1
    endings = stretches.endings(terms, overtime=True)
    found = []
    for role in range(roles):
        highlight = HIGHLIGHTS + 1 + role
        for calls in range(referees):
            ways = stretches.launches(terms, highlight)[0] + stretches.rare_plays(terms, highlight, calls)[0]
            wins, leads_to = 0.0, [0.0] * (roles * referees)
            for lead, called, chance in ways:
                win, tie = endings.get(lead, (lead > 0, 0.0))
                wins += chance * win
                leads_to[(role + 1) % roles * referees + (calls + called) % referees] += chance * tie
            found.append(Kind(role=role, calls=calls, ways=ways, wins=wins, leads_to=leads_to))
    return found


def expected_visits(kinds: Sequence[Kind], first: Sequence[float]) -> list[float]:
    """How often each kind is played, given the chance that it is the first."""
    return _solve(first, list(zip(*(kind.leads_to for kind in kinds), strict=True)))


def home_wins(kinds: Sequence[Kind]) -> list[float]:
    """The home team's chance as each kind begins, however many more follow."""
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
