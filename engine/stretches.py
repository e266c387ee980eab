"""What one stretch of a game can do to the margin, found by giving `step` every roll it accepts.

A stretch is a highlight or one set of Final Ticks. No rule is repeated here. This module knows only which parts of
a state each chart looks at, so that states which must go alike are walked once, across games as well as within one.
The tests hold it to a walk that shares nothing.
"""

from collections import defaultdict
from collections.abc import Hashable
from functools import cache
from math import fsum

from engine import charts, rules
from engine.matchup import EVEN, HOME, ROLES, Matchup, Setup, Team, active_role
from engine.rules import State, step

# Each way a stretch can go: (change in the home team's lead, referee calls made, probability).
Ways = tuple[tuple[int, int, float], ...]

# `step` reads the matchup alone, so any teams will do.
_ANYONE = Setup(Team("", 1, 1), Team("", 1, 1))
_PRINTED_GAME = Matchup(EVEN, HOME, 0, (), (), None)
_PROGRESS = slice(State._fields.index("calls"), None)
_walked: dict[Hashable, Ways] = {}


@cache
def launch_reach() -> int:
    """A lead from which no Action Launch cell leads to a Big Play. Any bigger lead plays the same."""
    cells = [cell for row in charts.action_launch().values() for cell in (*row.quarters, row.if_even) if cell]
    return rules.BIG_PLAY_RANGE + max(abs(first - second) for first, second in cells) + 1


def launches(terms: Matchup, highlight: int) -> dict[int, Ways]:
    """A highlight's ways apart from Rare Plays, by the lead before it, out to `launch_reach`."""
    if highlight not in (1, rules.HALFTIME):
        highlight = rules.quarter_of(highlight) * rules.PER_QUARTER - 1  # the quarter's middle one stands for all
    return _launches(_PRINTED_GAME._replace(level=terms.level, favorite=terms.favorite, swing=terms.swing), highlight)


def rare_plays(terms: Matchup, highlight: int, calls: int) -> dict[int, Ways]:
    """The rest of a highlight's ways, by who led before it: -1 the visitor, 0 nobody, 1 the home team."""
    roles = tuple((ratings[active_role(highlight)],) * len(ROLES) for ratings in terms.roles)
    on_top = (terms.referees[calls % len(terms.referees)],) if terms.referees else ()
    last_of_quarter = rules.quarter_of(highlight) * rules.PER_QUARTER
    return _rare_plays(_PRINTED_GAME._replace(roles=roles, referees=on_top), last_of_quarter)


def closings(terms: Matchup, overtime: bool) -> dict[int, Ways]:
    """The ways from the last highlight's end to the buzzer, for each lead that brings on Final Ticks."""
    return _closings(terms._replace(swing=0, roles=(), referees=(), tempo=0), rules.HIGHLIGHTS + overtime)


def endings(terms: Matchup, overtime: bool) -> dict[int, tuple[float, float]]:
    """For the same leads, the chances that the buzzer finds the home team ahead, and the teams tied."""
    return _endings(terms._replace(swing=0, roles=(), referees=(), tempo=0), rules.HIGHLIGHTS + overtime)


def rest_of(state: State) -> Ways:
    """Every way from the middle of a stretch to its end."""
    return _walk(state) if state.needs_die or state.chart == rules.RARE_PLAY else _shared_walk(state)


@cache
def _launches(terms: Matchup, highlight: int) -> dict[int, Ways]:
    reach = launch_reach() if highlight > 1 else 0
    return {lead: _walk(_state(terms, highlight, lead)) for lead in range(-reach, reach + 1)}


@cache
def _rare_plays(terms: Matchup, highlight: int) -> dict[int, Ways]:
    table = {}
    for lead in (-1, 0, 1):
        launch = _state(terms, highlight, lead)
        rare = [after for roll in launch.outcomes if (after := step(launch, roll)[0]).chart == rules.RARE_PLAY]
        share = len(rare) / len(launch.outcomes)
        table[lead] = tuple((change, calls, chance * share) for change, calls, chance in _walk(rare[0]))
    return table


@cache
def _closings(terms: Matchup, highlight: int) -> dict[int, Ways]:
    last = _state(terms, highlight, 0)
    leads = range(-rules.FINAL_TICKS_RANGE, rules.FINAL_TICKS_RANGE + 1)
    return {lead: _shared_walk(rules.end_highlight(last, 0, lead)) for lead in leads}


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
    return rules.start(_ANYONE)._replace(matchup=terms, highlight=highlight, home_points=lead)


def _walk(state: State) -> Ways:
    """Every way from here to the end of the stretch, leaving out those through a roll for a Rare Play."""
    outcomes, margin = state.outcomes, state.margin
    in_final_ticks = state.chart == rules.FINAL_TICKS
    # Rolls that leave the same margin and the same next roll need following only once.
    following: dict[Hashable, list[State]] = defaultdict(list)
    for roll in outcomes:
        after = step(state, roll)[0]
        following[after.chart, after.side, after.home_points - after.visitor_points, after[_PROGRESS]].append(after)
    ways: dict[tuple[int, int], float] = defaultdict(float)
    for alike in following.values():
        after = alike[0]
        change, calls, chance = after.margin - margin, after.calls - state.calls, len(alike) / len(outcomes)
        chart = after.chart
        if chart in (rules.ACTION_LAUNCH, rules.FINISHED) or (chart == rules.FINAL_TICKS and not in_final_ticks):
            ways[change, calls] += chance
        elif chart != rules.RARE_PLAY:
            for later_change, later_calls, later_chance in rest_of(after):
                ways[change + later_change, calls + later_calls] += chance * later_chance
    return tuple((change, calls, chance) for (change, calls), chance in ways.items())


def _shared_walk(state: State) -> Ways:
    """`_walk` for a Big Play or a late shot, remembered by all that can affect it."""
    terms = state.matchup
    detail: Hashable
    if state.chart in (rules.FINAL_TICKS, rules.LAST_SHOT):
        coach = terms.coach if state.highlight == rules.HIGHLIGHTS and 0 < state.possession <= 2 else None
        held = rules.shot_for(state, state.held).points if state.held else None
        detail = state.margin, state.possession, coach, held
    else:
        detail = state.highlight > rules.HALFTIME, state.shot_due
    key = state.chart, state.side, terms.level, terms.favorite, detail
    if key not in _walked:
        _walked[key] = _walk(state)
    return _walked[key]
