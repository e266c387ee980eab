"""Break ties in many runs at once. This is the vectorized version of the tiebreak steps and ladders.

Ties of the same size are broken together. `teams` has a column for each tie, and `runs` says which run each is in.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from league.competition.formats.format import Ladder
from league.competition.ranking.tiebreaks import DRAW
from league.forecast.arrays import Flags, Floats, Ints, at
from league.forecast.field import Field
from league.forecast.tally import BatchTally


class Evidence(NamedTuple):
    """Holds all that a step may use. The last two fields are seldom needed, so they are functions that return flags."""

    field: Field
    tally: BatchTally
    playoff_teams: Callable[[], Flags]
    division_winners: Callable[[], Flags]


# A step gives each team a figure, and the higher one wins. All the figures are equal where the step does not apply.
Step = Callable[[Evidence, Ints, Ints], Ints]


def _percentages(wins: Ints, games: Ints) -> Floats:
    """Return winning percentages, or all zeros for a tie in which some team has no games."""
    figures: Floats = wins * games.all(axis=0) / np.maximum(games, 1)
    return figures


def _record_step(group: str, own: bool = True, playoff_teams: bool = False) -> Step:
    """Make a step that compares records against teams inside, or outside, a team's own conference or division."""

    def step(evidence: Evidence, teams: Ints, runs: Ints) -> Ints:
        label = getattr(evidence.field, group)
        rivals, games, wins = evidence.tally.rows(teams, runs)
        counted = (label.take(rivals) == label.take(teams)[..., None]) == own
        if playoff_teams:
            counted &= at(evidence.playoff_teams(), rivals, runs[:, None])
        return _percentages((wins * counted).sum(axis=2), (games * counted).sum(axis=2))

    return step


def head_to_head(evidence: Evidence, teams: Ints, runs: Ints) -> Ints:
    return _percentages(*evidence.tally.among(teams, runs))


def division_winner(evidence: Evidence, teams: Ints, runs: Ints) -> Ints:
    return at(evidence.division_winners(), teams, runs)


def division_record(evidence: Evidence, teams: Ints, runs: Ints) -> Ints:
    division = evidence.field.division.take(teams)
    shared = (division == division[0]).all(axis=0)
    figures = np.zeros(teams.shape)
    figures[:, shared] = _record_step("division")(evidence, teams[:, shared], runs[shared])
    return figures


def winning_teams(evidence: Evidence, teams: Ints, runs: Ints) -> Ints:
    rivals, games, wins = evidence.tally.rows(teams, runs)
    rivals = rivals.astype(np.intp)
    counted = 2 * at(evidence.tally.wins, rivals, runs[:, None]).astype(np.intp) >= evidence.field.played.take(rivals)
    return _percentages((wins * counted).sum(axis=2), (games * counted).sum(axis=2))


def head_to_head_points(evidence: Evidence, teams: Ints, runs: Ints) -> Ints:
    return evidence.tally.margins_among(teams, runs)


def point_difference(evidence: Evidence, teams: Ints, runs: Ints) -> Ints:
    scored, allowed = evidence.tally.points(teams, runs)
    return np.subtract(scored, allowed)


def points_for(evidence: Evidence, teams: Ints, runs: Ints) -> Ints:
    return evidence.tally.points(teams, runs)[0]


def buchholz(evidence: Evidence, teams: Ints, runs: Ints) -> Ints:
    rivals, games, _ = evidence.tally.rows(teams, runs)
    total: Ints = (at(evidence.tally.wins, rivals.astype(np.intp), runs[:, None]).astype(np.int64) * games).sum(axis=2)
    return total


def draw(evidence: Evidence, teams: Ints, runs: Ints) -> Ints:
    return evidence.field.lot.take(teams)


STEPS: dict[str, Step] = {
    "head-to-head": head_to_head,
    "division-winner": division_winner,
    "division-record": division_record,
    "conference-record": _record_step("conference"),
    "other-conference-record": _record_step("conference", own=False),
    "playoff-teams-own": _record_step("conference", playoff_teams=True),
    "playoff-teams-other": _record_step("conference", own=False, playoff_teams=True),
    "winning-teams": winning_teams,
    "head-to-head-points": head_to_head_points,
    "point-difference": point_difference,
    "points-for": points_for,
    "buchholz": buchholz,
    DRAW: draw,
}


def find_ties(values: Ints) -> tuple[Ints, Ints]:
    """Find each group of equal values within a row. Return their starts, in the flattened array, and their sizes."""
    flat = values.ravel()
    as_before = np.zeros(flat.size + 1, bool)
    np.equal(flat[1:], flat[:-1], out=as_before[1:-1])
    as_before[:: values.shape[1]] = False
    edges = np.flatnonzero(as_before[1:] != as_before[:-1])
    return edges[::2], edges[1::2] - edges[::2] + 1


def break_ties(evidence: Evidence, order: Ints, runs: Ints, starts: Ints, sizes: Ints, ladder: Ladder) -> None:
    """Reorder the tied teams in the rows of `order`, in place.

    The largest ties are broken first. Teams that are still tied are then handled with the other ties of their size.
    """
    flat, width = order.ravel(), order.shape[1]
    pending: dict[int, list[Ints]] = defaultdict(list)
    _group_by_size(starts, sizes, pending)
    whole_ties = {size: found[0] for size, found in pending.items()}
    while pending:
        size = max(pending)
        first = np.concatenate(pending.pop(size))
        places = first + np.arange(size)[:, None]
        teams = flat.take(places)
        steps = ladder.two_teams if size == 2 else ladder.more_teams
        figures = deciding_figures(evidence, teams, runs.take(first // width), steps)
        if size == 2:
            swapped = first[figures[1] > figures[0]]
            flat[swapped], flat[swapped + 1] = flat[swapped + 1], flat[swapped]
            continue
        best_first = np.argsort(-figures, axis=0)
        flat[places] = np.take_along_axis(teams, best_first, axis=0)
        inner, inner_sizes = find_ties(np.take_along_axis(figures, best_first, axis=0).T)
        _group_by_size(first[inner // size] + inner % size, inner_sizes, pending)
    for size, first in whole_ties.items() if evidence.field.settlements else ():
        places = first[:, None] + np.arange(size)
        flat[places] = settle(flat.take(places), evidence.field)


def _group_by_size(starts: Ints, sizes: Ints, pending: dict[int, list[Ints]]) -> None:
    for size in np.flatnonzero(np.bincount(sizes)).tolist():
        pending[size].append(starts[sizes == size])


def deciding_figures(evidence: Evidence, teams: Ints, runs: Ints, steps: Iterable[str]) -> Floats:
    """Return each tie's figures from the first step that separates any of its teams."""
    decisive = np.empty(teams.shape)
    still_tied = np.arange(len(runs))
    for rule in (*steps, DRAW):
        figures = STEPS[rule](evidence, teams, runs)
        for row, values in zip(decisive, figures, strict=True):
            row[still_tied] = values
        tied = np.flatnonzero((figures[1:] == figures[0]).all(axis=0))
        if not len(tied):
            break
        teams, runs, still_tied = teams.take(tied, axis=1), runs.take(tied), still_tied.take(tied)
    return decisive


def settle(ties: Ints, field: Field) -> Ints:
    """Apply the rulings made in advance to each row, in place. The teams that a ruling names swap places only."""
    for turn_of in field.settlements:
        turns = turn_of.take(ties)
        in_turn = np.take_along_axis(ties, np.argsort(turns, axis=1), axis=1)
        ties[turns < field.size] = in_turn[turn_of.take(in_turn) < field.size]
    return ties
