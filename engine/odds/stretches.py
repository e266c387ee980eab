"""Find how one stretch of a game can change the margin, by giving `step` every roll that it accepts.

A stretch is a highlight or one set of Final Ticks. No rule is repeated here. This module knows only which fields of a
state each chart reads, so states that must behave alike are explored once, within a game and across games. The tests
compare the results with a plain search that caches nothing.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from functools import cache
from math import fsum

from engine.rules import charts, rulebook
from engine.rules.matchup import EVEN, HEAVILY_FAVORED, HOME, ROLES, Matchup, Setup, Team, active_role
from engine.rules.periods import QUARTERS
from engine.rules.rulebook import State, step

# Each outcome of a stretch is (change in the home team's lead, referee calls made, probability).
Outcomes = tuple[tuple[int, int, float], ...]

# `step` reads only the matchup, so any teams will do.
ANY_SETUP = Setup(Team("", 1, 1), Team("", 1, 1))
_PRINTED_GAME = Matchup(EVEN, HOME, 0, (), (), None)
_PROGRESS = slice(State._fields.index("calls"), None)  # a state's fields from `calls` on
_SHOT_CHARTS = (rulebook.FINAL_TICKS, rulebook.LAST_SHOT, rulebook.HALFTIME_SHOT)
_ENDED: Outcomes = ((0, 0, 1.0),)
_outcome_cache: dict[Hashable, Outcomes] = {}
_distinct_shots_cache: dict[Hashable, Counter[int]] = {}


@cache
def launch_reach() -> int:
    """Return the smallest lead from which no Action Launch roll can bring a Big Play. All larger leads play alike."""
    cells = [cell for row in charts.action_launch().values() for cell in (*row.quarters, row.if_even) if cell]
    return rulebook.BIG_PLAY_RANGE + max(abs(first - second) for first, second in cells) + 1


def launches(matchup: Matchup, highlight: int) -> dict[int, Outcomes]:
    """Return a highlight's outcomes other than Rare Plays, for each lead before it up to `launch_reach`."""
    if highlight not in (1, rulebook.HALFTIME):
        # The quarter's middle highlight stands in for the others, which play alike.
        highlight = rulebook.quarter_of(highlight) * rulebook.PER_QUARTER - 1
    relevant = _PRINTED_GAME._replace(level=matchup.level, favorite=matchup.favorite, swing=matchup.swing)
    return _launches(relevant, highlight)


def rare_plays(matchup: Matchup, highlight: int, calls: int) -> dict[int, Outcomes]:
    """Return a highlight's Rare Play outcomes, by who led before it: -1 the visitor, 0 nobody, 1 the home team."""
    roles = tuple((ratings[active_role(highlight)],) * len(ROLES) for ratings in matchup.roles)
    on_top = (matchup.referees[calls % len(matchup.referees)],) if matchup.referees else ()
    last_of_quarter = rulebook.quarter_of(highlight) * rulebook.PER_QUARTER
    return _rare_plays(_PRINTED_GAME._replace(roles=roles, referees=on_top), last_of_quarter)


def closings(matchup: Matchup, overtime: bool) -> dict[int, Outcomes]:
    """Return the outcomes of Final Ticks and any last shot, for each lead that is close enough for Final Ticks."""
    return _closings(matchup._replace(swing=0, roles=(), referees=(), tempo=0), rulebook.HIGHLIGHTS + overtime)


def endings(matchup: Matchup, overtime: bool) -> dict[int, tuple[float, float]]:
    """Return, for each lead in `closings`, the chances of a home lead and of a tie at the buzzer."""
    return _endings(matchup._replace(swing=0, roles=(), referees=(), tempo=0), rulebook.HIGHLIGHTS + overtime)


def rest_of(state: State) -> Outcomes:
    """Return every outcome from this state to the end of its stretch. The cache key has all that can affect them."""
    _, matchup, chart, side, highlight, visitor, home, _, _, possession, shot_due, held = state
    heavy_favorite = matchup.favorite if matchup.level == HEAVILY_FAVORED else None
    key: Hashable
    if chart in rulebook.CLOSING_CHARTS:
        coach = matchup.coach if highlight == rulebook.HIGHLIGHTS and 0 < possession <= 2 else None
        first_try = rulebook.shot_for(state, held).points if held else None
        key = chart, side, heavy_favorite, home - visitor, possession, coach, first_try
    elif chart == rulebook.RARE_PLAY or chart in rulebook.ONE_DIE:
        ratings = [ratings[active_role(highlight)] for ratings in matchup.roles]
        is_late = rulebook.quarter_of(highlight) == QUARTERS
        key = chart, is_late, state.referee, home > visitor, home < visitor, *ratings
    else:
        key = chart, side, heavy_favorite, highlight > rulebook.HALFTIME, shot_due
    return _outcome_cache.get(key) or _outcome_cache.setdefault(key, _explore(state))


@cache
def _launches(matchup: Matchup, highlight: int) -> dict[int, Outcomes]:
    """Calculate the result of `launches`.

    The lead decides only whether a Big Play follows, so each roll is tried once in Big Play range and once out of it.
    """
    reach = launch_reach() if highlight > 1 else 0
    tied, far_ahead = (_state(matchup, highlight, lead) for lead in (0, launch_reach()))
    branches: dict[Hashable, tuple[int, int, Outcomes]] = {}
    cells = []
    for roll in tied.outcomes:
        if (first := step(tied, roll)[0]).chart != rulebook.RARE_PLAY:
            kinds = []
            for before in (far_ahead, tied._replace(home_points=-first.margin)):
                after = step(before, roll)[0]
                next_chart = after.side is not None and after.chart
                kinds.append(kind := (first.margin, after.side, next_chart, after.shot_due))
                branches[kind] = _branch(before, after)
            cells.append((first.margin, kinds))

    def outcomes_from(lead: int) -> Outcomes:
        counts = Counter([kinds[abs(lead + change) <= rulebook.BIG_PLAY_RANGE] for change, kinds in cells])
        return _combine((count / len(tied.outcomes), *branches[kind]) for kind, count in counts.items())

    return {lead: outcomes_from(lead) for lead in range(-reach, reach + 1)}


@cache
def _rare_plays(matchup: Matchup, highlight: int) -> dict[int, Outcomes]:
    table = {}
    for lead in (-1, 0, 1):
        launch = _state(matchup, highlight, lead)
        rare = [after for roll in launch.outcomes if (after := step(launch, roll)[0]).chart == rulebook.RARE_PLAY]
        share = len(rare) / len(launch.outcomes)
        table[lead] = tuple((change, calls, chance * share) for change, calls, chance in rest_of(rare[0]))
    return table


@cache
def _closings(matchup: Matchup, highlight: int) -> dict[int, Outcomes]:
    last = _state(matchup, highlight, 0)
    leads = range(-rulebook.FINAL_TICKS_RANGE, rulebook.FINAL_TICKS_RANGE + 1)
    return {lead: rest_of(rulebook.end_highlight(last, 0, lead)) for lead in leads}


@cache
def _endings(matchup: Matchup, highlight: int) -> dict[int, tuple[float, float]]:
    return {
        lead: (
            fsum(chance for change, _, chance in outcomes if lead + change > 0),
            fsum(chance for change, _, chance in outcomes if lead + change == 0),
        )
        for lead, outcomes in _closings(matchup, highlight).items()
    }


def _state(matchup: Matchup, highlight: int, lead: int) -> State:
    return rulebook.start(ANY_SETUP)._replace(matchup=matchup, highlight=highlight, home_points=lead)


def _explore(state: State) -> Outcomes:
    # Rolls that lead to the same margin and the same next roll need to be followed only once.
    following: dict[Hashable, State] = {}
    counts: dict[Hashable, int] = defaultdict(int)
    for roll, count in _rolls_to_try(state).items():
        after = step(state, roll)[0]
        kind = after.chart, after.side, after.home_points - after.visitor_points, after[_PROGRESS]
        following.setdefault(kind, after)
        counts[kind] += count
    roll_count = len(state.outcomes)
    return _combine([(counts[kind] / roll_count, *_branch(state, after)) for kind, after in following.items()])


def _rolls_to_try(state: State) -> Counter[int]:
    """Return the rolls that must be tried, each with the number of rolls that it represents.

    One shot represents all those that score the same points and leave the same time.
    """
    if state.chart not in _SHOT_CHARTS:
        return Counter(state.outcomes)
    column = state.chart, rulebook.shot_column(state), rulebook.mark_of(state.matchup, state.side)
    if column not in _distinct_shots_cache:
        firsts: dict[Hashable, int] = {}
        shots = {roll: rulebook.shot_for(state, roll) for roll in state.outcomes}
        _distinct_shots_cache[column] = Counter(
            firsts.setdefault((shot.points, shot.leaves_time), roll) for roll, shot in shots.items()
        )
    return _distinct_shots_cache[column]


def _branch(before: State, after: State) -> tuple[int, int, Outcomes]:
    """Return one roll's change to the lead and to the referee calls, and the outcomes of the rest of the stretch."""
    starts_final_ticks = after.chart == rulebook.FINAL_TICKS != before.chart
    is_over = starts_final_ticks or after.chart in (rulebook.ACTION_LAUNCH, rulebook.FINISHED)
    return after.margin - before.margin, after.calls - before.calls, _ENDED if is_over else rest_of(after)


def _combine(branches: Iterable[tuple[float, int, int, Outcomes]]) -> Outcomes:
    """Combine branches into one list of outcomes, adding up the chances of those that end alike."""
    outcomes: dict[tuple[int, int], float] = defaultdict(float)
    for chance, change, calls, later in branches:
        for later_change, later_calls, later_chance in later:
            outcomes[change + later_change, calls + later_calls] += chance * later_chance
    return tuple([(change, calls, chance) for (change, calls), chance in outcomes.items()])
