"""What one stretch of a game can do to the margin, found by giving `step` every roll it accepts.

A stretch is a highlight or one set of Final Ticks. No rule is repeated here. This module knows only which parts of
a state each chart looks at, so that states which must go alike are walked once, across games as well as within one.
The tests hold it to a walk that shares nothing.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from functools import cache
from math import fsum

from engine.rules import charts, rulebook
from engine.rules.matchup import EVEN, HEAVILY_FAVORED, HOME, ROLES, Matchup, Setup, Team, active_role
from engine.rules.periods import QUARTERS
from engine.rules.rulebook import State, step

# Each way a stretch can go: (change in the home team's lead, referee calls made, probability).
Ways = tuple[tuple[int, int, float], ...]

# `step` reads the matchup alone, so any teams will do.
ANYONE = Setup(Team("", 1, 1), Team("", 1, 1))
_PRINTED_GAME = Matchup(EVEN, HOME, 0, (), (), None)
_PROGRESS = slice(State._fields.index("calls"), None)
_SHOT_CHARTS = (rulebook.FINAL_TICKS, rulebook.LAST_SHOT, rulebook.HALFTIME_SHOT)
_ENDED: Ways = ((0, 0, 1.0),)
_walked: dict[Hashable, Ways] = {}
_alike_shots: dict[Hashable, Counter[int]] = {}


@cache
def launch_reach() -> int:
    """A lead from which no Action Launch cell leads to a Big Play. Any bigger lead plays the same."""
    cells = [cell for row in charts.action_launch().values() for cell in (*row.quarters, row.if_even) if cell]
    return rulebook.BIG_PLAY_RANGE + max(abs(first - second) for first, second in cells) + 1


def launches(terms: Matchup, highlight: int) -> dict[int, Ways]:
    """A highlight's ways apart from Rare Plays, by the lead before it, out to `launch_reach`."""
    if highlight not in (1, rulebook.HALFTIME):
        highlight = rulebook.quarter_of(highlight) * rulebook.PER_QUARTER - 1  # the quarter's middle one stands for all
    return _launches(_PRINTED_GAME._replace(level=terms.level, favorite=terms.favorite, swing=terms.swing), highlight)


def rare_plays(terms: Matchup, highlight: int, calls: int) -> dict[int, Ways]:
    """The rest of a highlight's ways, by who led before it: -1 the visitor, 0 nobody, 1 the home team."""
    roles = tuple((ratings[active_role(highlight)],) * len(ROLES) for ratings in terms.roles)
    on_top = (terms.referees[calls % len(terms.referees)],) if terms.referees else ()
    last_of_quarter = rulebook.quarter_of(highlight) * rulebook.PER_QUARTER
    return _rare_plays(_PRINTED_GAME._replace(roles=roles, referees=on_top), last_of_quarter)


def closings(terms: Matchup, overtime: bool) -> dict[int, Ways]:
    """The ways from the last highlight's end to the buzzer, for each lead that brings on Final Ticks."""
    return _closings(terms._replace(swing=0, roles=(), referees=(), tempo=0), rulebook.HIGHLIGHTS + overtime)


def endings(terms: Matchup, overtime: bool) -> dict[int, tuple[float, float]]:
    """For the same leads, the chances that the buzzer finds the home team ahead, and the teams tied."""
    return _endings(terms._replace(swing=0, roles=(), referees=(), tempo=0), rulebook.HIGHLIGHTS + overtime)


def rest_of(state: State) -> Ways:
    """Every way from the middle of a stretch to its end, remembered by all that can affect it."""
    _, terms, chart, side, highlight, visitor, home, _, _, possession, shot_due, held = state
    heavy_favorite = terms.favorite if terms.level == HEAVILY_FAVORED else None
    key: Hashable
    if chart in rulebook.CLOSING_CHARTS:
        coach = terms.coach if highlight == rulebook.HIGHLIGHTS and 0 < possession <= 2 else None
        first_try = rulebook.shot_for(state, held).points if held else None
        key = chart, side, heavy_favorite, home - visitor, possession, coach, first_try
    elif chart == rulebook.RARE_PLAY or chart in rulebook.ONE_DIE:
        ratings = [ratings[active_role(highlight)] for ratings in terms.roles]
        key = (
            chart,
            rulebook.quarter_of(highlight) == QUARTERS,
            state.referee,
            home > visitor,
            home < visitor,
            *ratings,
        )
    else:
        key = chart, side, heavy_favorite, highlight > rulebook.HALFTIME, shot_due
    return _walked.get(key) or _walked.setdefault(key, _walk(state))


@cache
def _launches(terms: Matchup, highlight: int) -> dict[int, Ways]:
    """The lead decides only whether a Big Play may follow, so each roll is tried once within range and once beyond."""
    reach = launch_reach() if highlight > 1 else 0
    level, far_ahead = (_state(terms, highlight, lead) for lead in (0, launch_reach()))
    branches: dict[Hashable, tuple[int, int, Ways]] = {}
    cells = []
    for roll in level.outcomes:
        if (first := step(level, roll)[0]).chart != rulebook.RARE_PLAY:
            kinds = []
            for before in (far_ahead, level._replace(home_points=-first.margin)):
                after = step(before, roll)[0]
                kinds.append(kind := (first.margin, after.side, after.side is not None and after.chart, after.shot_due))
                branches[kind] = _branch(before, after)
            cells.append((first.margin, kinds))

    def ways_from(lead: int) -> Ways:
        counts = Counter([kinds[abs(lead + change) <= rulebook.BIG_PLAY_RANGE] for change, kinds in cells])
        return _summed((count / len(level.outcomes), *branches[kind]) for kind, count in counts.items())

    return {lead: ways_from(lead) for lead in range(-reach, reach + 1)}


@cache
def _rare_plays(terms: Matchup, highlight: int) -> dict[int, Ways]:
    table = {}
    for lead in (-1, 0, 1):
        launch = _state(terms, highlight, lead)
        rare = [after for roll in launch.outcomes if (after := step(launch, roll)[0]).chart == rulebook.RARE_PLAY]
        share = len(rare) / len(launch.outcomes)
        table[lead] = tuple((change, calls, chance * share) for change, calls, chance in rest_of(rare[0]))
    return table


@cache
def _closings(terms: Matchup, highlight: int) -> dict[int, Ways]:
    last = _state(terms, highlight, 0)
    leads = range(-rulebook.FINAL_TICKS_RANGE, rulebook.FINAL_TICKS_RANGE + 1)
    return {lead: rest_of(rulebook.end_highlight(last, 0, lead)) for lead in leads}


@cache
def _endings(terms: Matchup, highlight: int) -> dict[int, tuple[float, float]]:
    return {
        lead: (
            fsum(chance for change, _, chance in ways if lead + change > 0),
            fsum(chance for change, _, chance in ways if lead + change == 0),
        )
        for lead, ways in _closings(terms, highlight).items()
    }


def _state(terms: Matchup, highlight: int, lead: int) -> State:
    return rulebook.start(ANYONE)._replace(matchup=terms, highlight=highlight, home_points=lead)


def _walk(state: State) -> Ways:
    # Rolls that leave the same margin and the same next roll need following only once.
    following: dict[Hashable, State] = {}
    counts: dict[Hashable, int] = defaultdict(int)
    for roll, count in _rolls_to_try(state).items():
        after = step(state, roll)[0]
        kind = after.chart, after.side, after.home_points - after.visitor_points, after[_PROGRESS]
        following.setdefault(kind, after)
        counts[kind] += count
    outcomes = len(state.outcomes)
    return _summed([(counts[kind] / outcomes, *_branch(state, after)) for kind, after in following.items()])


def _rolls_to_try(state: State) -> Counter[int]:
    """Each with how many it stands for. Shots that bring the same points and leave the same time are alike."""
    if state.chart not in _SHOT_CHARTS:
        return Counter(state.outcomes)
    column = state.chart, rulebook.shot_column(state), rulebook.mark_of(state.matchup, state.side)
    if column not in _alike_shots:
        firsts: dict[Hashable, int] = {}
        shots = {roll: rulebook.shot_for(state, roll) for roll in state.outcomes}
        _alike_shots[column] = Counter(
            firsts.setdefault((shot.points, shot.leaves_time), roll) for roll, shot in shots.items()
        )
    return _alike_shots[column]


def _branch(before: State, after: State) -> tuple[int, int, Ways]:
    """What one roll did to the lead and the calls, and the ways on from there."""
    is_over = (
        after.chart in (rulebook.ACTION_LAUNCH, rulebook.FINISHED)
        or after.chart == rulebook.FINAL_TICKS != before.chart
    )
    return after.margin - before.margin, after.calls - before.calls, _ENDED if is_over else rest_of(after)


def _summed(branches: Iterable[tuple[float, int, int, Ways]]) -> Ways:
    ways: dict[tuple[int, int], float] = defaultdict(float)
    for chance, change, calls, later in branches:
        for later_change, later_calls, later_chance in later:
            ways[change + later_change, calls + later_calls] += chance * later_chance
    return tuple([(change, calls, chance) for (change, calls), chance in ways.items()])
