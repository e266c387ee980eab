"""Apply the rules of the game. A `State` says which roll it needs next, and `step` applies that roll."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple

from engine.errors import ImpossibleRollError, TooManyRollsError
from engine.rules import charts, events, house_rules
from engine.rules.dice import FACES, ROLLS
from engine.rules.events import Event
from engine.rules.matchup import (
    EVEN,
    HEAVILY_FAVORED,
    HOME,
    ROLES,
    VISITOR,
    Matchup,
    Setup,
    active_role,
    matchup_of,
    pace_shift,
    swing_rows,
)
from engine.rules.matchup import HIGHLIGHTS as HIGHLIGHTS
from engine.rules.periods import QUARTERS, PeriodScore, period_label

# These are the values of `State.chart`, named as the people who play the game would name them.
ACTION_LAUNCH = "Action Launch"
RARE_PLAY = "Rare Play"
BIG_PLAY = "Big Play"
BONUS_PLAY = "bonus Big Play"
HALFTIME_SHOT = "halftime Last Shot"
FINAL_TICKS = "Final Ticks"
LAST_SHOT = "Last Shot"
EXPERIENCE_CHECK = "experience check"
REFEREE_CHECK = "referee check"
REFEREE_TOSS = "referee's toss-up"
FINISHED = ""
CLOSING_CHARTS = (FINAL_TICKS, LAST_SHOT)
ONE_DIE = frozenset({EXPERIENCE_CHECK, REFEREE_CHECK, REFEREE_TOSS})

PER_QUARTER = 3
HALFTIME = 6
BIG_PLAY_RANGE = 5
FINAL_TICKS_RANGE = 9
POSSESSIONS = 4

_ROLLS, _FACES = frozenset(ROLLS), frozenset(FACES)
# A season takes about 30,000 steps, and calling a NamedTuple's own constructor would take a third of each one's time.
_new = tuple.__new__


class State(NamedTuple):
    """Holds a game as it stands between two rolls."""

    setup: Setup
    matchup: Matchup
    chart: str  # the chart for the next roll
    side: int | None  # who rolls it; None when it is for both teams
    highlight: int  # counted from 1; 13 or more in overtime; Final Ticks keep the number of the highlight before
    visitor_points: int
    home_points: int
    breaks: tuple[PeriodScore, ...]  # the total score at the end of each finished period
    calls: int  # the number of referee checks so far, which decides who is on top of the stack
    possession: int  # 1 to 4 in Final Ticks, else 0
    shot_due: bool  # whether the halftime Last Shot follows this Big Play
    held: int  # the coach's first roll until the second is made, else 0

    @property
    def finished(self) -> bool:
        return self.chart == FINISHED

    @property
    def needs_die(self) -> bool:
        """Check whether the next roll is of one die rather than two."""
        return self.chart in ONE_DIE

    @property
    def outcomes(self) -> tuple[int, ...]:
        """Return the values that `step` accepts now, which are all equally likely."""
        return () if self.finished else FACES if self.needs_die else ROLLS

    @property
    def margin(self) -> int:
        """Return the home team's lead."""
        return self.home_points - self.visitor_points

    @property
    def period(self) -> str:
        return "Final" if self.finished else period_label(len(self.breaks))

    @property
    def lines(self) -> tuple[PeriodScore, ...]:
        """Return the line score so far, including the period in progress."""
        scores = self.breaks if self.chart == FINISHED else (*self.breaks, (self.visitor_points, self.home_points))
        periods, visitor_before, home_before = [], 0, 0
        for visitor, home in scores:
            periods.append((visitor - visitor_before, home - home_before))
            visitor_before, home_before = visitor, home
        return tuple(periods)

    @property
    def referee(self) -> str:
        """Return the rating of the referee on top of the stack, or "" without the referees rule."""
        crew = self.matchup.referees
        return crew[self.calls % len(crew)] if crew else ""

    @property
    def needed(self) -> str:
        """Describe the next roll in a few words, for use in a message."""
        what = "one die (1 to 6)" if self.needs_die else "two dice (11 to 66)"
        where = "" if self.chart == self.period else f" ({self.period})"
        return f"{what} for the {self.chart}{'' if self.needs_die else ' chart'}{where}"


Step = tuple[State, tuple[Event, ...]]


def start(setup: Setup) -> State:
    """Return the state at the tip-off."""
    return State(setup, matchup_of(setup), ACTION_LAUNCH, None, 1, 0, 0, (), 0, 0, False, 0)


def step(state: State, roll: int) -> Step:
    """Apply the roll that the state needs, and return the next state and the events that the roll caused."""
    handler, outcomes = _HANDLERS[state.chart]
    if roll in outcomes:
        return handler(state, roll)
    if state.finished:
        raise TooManyRollsError("The game is over and needs no more rolls.")
    raise ImpossibleRollError(f"The game needs {state.needed}, not {roll}.")


def quarter_of(highlight: int) -> int:
    """Return the quarter, from 1 to 4, whose chart cells a highlight uses. Overtime counts as the fourth."""
    return (highlight + PER_QUARTER - 1) // PER_QUARTER if highlight < HIGHLIGHTS else QUARTERS


def shot_column(state: State) -> int:
    """Return the index of the Final Ticks or Last Shot column that applies to the side that rolls."""
    lead = state.home_points - state.visitor_points
    if state.side == VISITOR:
        lead = -lead
    if state.chart == FINAL_TICKS:
        return 0 if lead >= 3 else 1 if lead >= 0 else 2 if lead >= -2 else 3 if lead == -3 else 4
    return 2 if state.chart == HALFTIME_SHOT else 0 if lead >= -2 else 1


def shot_for(state: State, roll: int) -> charts.Shot:
    """Return the shot that a roll on Final Ticks or Last Shot gives. It has a mark only if the mark took effect."""
    if state.chart == FINAL_TICKS:
        shot = charts.final_ticks()[roll][charts.FINAL_TICKS_COLUMNS[shot_column(state)]]
    else:
        shot = charts.last_shot()[roll][charts.LAST_SHOT_COLUMNS[shot_column(state)]]
    if not shot.mark:
        return shot
    if shot.mark != mark_of(state.matchup, state.side):
        return charts.Shot(shot.code, shot.points, "", shot.leaves_time)
    code = "3P" if shot.mark == "HF" else events.TURNOVER
    return charts.Shot(code, charts.CODE_POINTS[code], shot.mark, shot.leaves_time)


def coach_rolls(state: State) -> bool:
    """Check whether the coach rolls this possession twice.

    That happens on the team's first possession in regulation's Final Ticks, which is always one of the first two.
    """
    return state.side == state.matchup.coach and state.highlight == HIGHLIGHTS and 0 < state.possession <= 2


def mark_of(matchup: Matchup, side: int | None) -> str | None:
    """Return the chart mark that applies to a side: "HF" for a heavy favorite, "HU" for a heavy underdog, or None."""
    if matchup.level != HEAVILY_FAVORED:
        return None
    return "HF" if side == matchup.favorite else "HU"


@cache
def _launch_cells(
    level: str, favorite: int, swing: int
) -> Mapping[int, tuple[int, tuple[PeriodScore, ...], bool, str]]:
    """Return the Action Launch chart as it applies to one matchup, without its Rare Play rows.

    Each roll gives the side with the advantage, each quarter's (visitor, home) points, a last shot flag and a theme.
    """
    handed_over = swing_rows(swing)
    cells = {}
    for roll, row in charts.action_launch().items():
        if row.advantage == "rare":
            continue
        goes_to_favorite = (row.advantage == "favorite") != (roll in handed_over)
        side = favorite if goes_to_favorite else 1 - favorite
        quarters = (row.if_even,) * QUARTERS if level == EVEN and row.if_even else row.quarters
        points = tuple((second, first) if side == HOME else (first, second) for first, second in quarters)
        cells[roll] = side, points, row.last_shot, row.theme
    return cells


def _action_launch(state: State, roll: int) -> Step:
    setup, matchup, _, _, highlight, visitor, home, breaks, calls, _, _, _ = state
    level, favorite, swing, _, _, _, tempo = matchup
    cell = _launch_cells(level, favorite, swing).get(roll)
    if cell is None:
        return _refer(state, roll, RARE_PLAY)
    side, points, last_shot, theme = cell
    visitor_gain, home_gain = points[quarter_of(highlight) - 1]
    period, shift = len(breaks), 0
    if tempo:
        shift = _limited_shift(state, visitor_gain, home_gain)
        visitor_gain += shift
        home_gain += shift
    visitor += visitor_gain
    home += home_gain
    event = _new(
        Event,
        (events.HIGHLIGHT, highlight, period, roll, side, theme, visitor_gain, home_gain, visitor, home, "", "", shift),
    )
    shot_due = last_shot and highlight == HALFTIME
    if highlight > 1 and abs(home - visitor) <= BIG_PLAY_RANGE:
        after = _new(State, (setup, matchup, BIG_PLAY, side, highlight, visitor, home, breaks, calls, 0, shot_due, 0))
    elif shot_due:
        after = _ask_for_roll(state, HALFTIME_SHOT, 1 - side, visitor, home)
    else:
        after = end_highlight(state, visitor, home)
    return after, (event,)


def _big_play(state: State, roll: int) -> Step:
    points, scorer, play, mark = charts.big_plays()[roll][state.highlight > HALFTIME]
    is_bonus = state.chart == BONUS_PLAY
    if mark and (mark != mark_of(state.matchup, state.side) or (is_bonus and mark == "HF")):
        mark = ""
    if mark == "HU":
        points, play = 0, events.TURNOVER
    event = _scoring_event(state, events.BONUS_PLAY if is_bonus else events.BIG_PLAY, roll, play, points, scorer, mark)
    visitor, home = event.visitor_points, event.home_points
    if mark == "HF":
        after = _ask_for_roll(state, BONUS_PLAY, state.side, visitor, home, shot_due=state.shot_due)
    elif state.shot_due:
        after = _ask_for_roll(state, HALFTIME_SHOT, _opponent(state), visitor, home)
    else:
        after = end_highlight(state, visitor, home)
    return after, (event,)


def _rare_play(state: State, roll: int) -> Step:
    if state.matchup.roles and roll in house_rules.EXPERIENCE_ROLLS:
        return _refer(state, roll, EXPERIENCE_CHECK)
    if state.matchup.referees and roll in house_rules.REFEREE_ROLLS:
        return _refer(state, roll, REFEREE_CHECK)
    visitor_gain, home_gain, theme = charts.rare_plays()[roll][quarter_of(state.highlight) == QUARTERS]
    event = _highlight_event(state, events.RARE_PLAY, roll, None, theme, visitor_gain, home_gain)
    return end_highlight(state, event.visitor_points, event.home_points), (event,)


def _experience_check(state: State, die: int) -> Step:
    check = house_rules.EXPERIENCE_CHECKS[die]
    side = HOME if check.look_at == "home" else VISITOR
    role = active_role(state.highlight)
    rating = state.matchup.roles[side][role]
    award = check.if_so if rating == check.rating else check.otherwise
    event = _highlight_event(
        state, events.EXPERIENCE_CHECK, die, side, award.to, *_points_of_check(award), ROLES[role], rating
    )
    return end_highlight(state, event.visitor_points, event.home_points), (event,)


def _referee_check(state: State, die: int) -> Step:
    check = house_rules.REFEREE_CHECKS[die]
    award = check.if_so if state.referee == check.rating else check.otherwise
    if award.to == "trailing":
        if state.margin == 0:
            return _refer(state, die, REFEREE_TOSS)
        award = award._replace(to="home" if state.margin < 0 else "visitor")
    return _make_call(state, die, award)


def _referee_toss(state: State, die: int) -> Step:
    (award,) = (check.if_so for check in house_rules.REFEREE_CHECKS.values() if check.if_so.to == "trailing")
    return _make_call(state, die, award._replace(to="home" if die in house_rules.HOME_FACES else "visitor"))


def _make_call(state: State, die: int, award: house_rules.Award) -> Step:
    """Apply a referee's award, and move the next referee to the top of the stack."""
    gains = _points_of_check(award)
    event = _highlight_event(state, events.REFEREE_CHECK, die, None, award.to, *gains, "", state.referee)
    return end_highlight(state._replace(calls=state.calls + 1), event.visitor_points, event.home_points), (event,)


def _points_of_check(award: house_rules.Award) -> PeriodScore:
    base = house_rules.CHECK_BASE_POINTS
    return (
        base + (award.points if award.to in ("visitor", "both") else 0),
        base + (award.points if award.to in ("home", "both") else 0),
    )


def _final_ticks(state: State, roll: int) -> Step:
    shot = shot_for(state, roll)
    coach_events: tuple[Event, ...] = ()
    if coach_rolls(state):
        coach_events = (_scoring_event(state, events.COACH_ROLL, roll, shot.code, 0, "", shot.mark),)
        if not state.held:
            return state._replace(held=roll), coach_events
        first = shot_for(state, state.held)
        if first.points >= shot.points:
            roll, shot = state.held, first
    event = _scoring_event(state, events.POSSESSION, roll, shot.code, shot.points, "", shot.mark)
    visitor, home = event.visitor_points, event.home_points
    if state.possession < POSSESSIONS:
        after = _ask_for_roll(state, FINAL_TICKS, _opponent(state), visitor, home, state.possession + 1)
    elif shot.leaves_time:
        after = _ask_for_roll(state, LAST_SHOT, _opponent(state), visitor, home)
    else:
        after = _end_at_buzzer(state, visitor, home, state.breaks)
    return after, (*coach_events, event)


def _last_shot(state: State, roll: int) -> Step:
    shot = shot_for(state, roll)
    at_halftime = state.chart == HALFTIME_SHOT
    kind = events.HALFTIME_SHOT if at_halftime else events.LAST_SHOT
    event = _scoring_event(state, kind, roll, shot.code, shot.points, "", shot.mark)
    if at_halftime:
        return end_highlight(state, event.visitor_points, event.home_points), (event,)
    return _end_at_buzzer(state, event.visitor_points, event.home_points, state.breaks), (event,)


def end_highlight(state: State, visitor: int, home: int) -> State:
    """Return the state that follows when the current highlight ends with this score."""
    setup, matchup, _, _, highlight, _, _, breaks, calls, _, _, _ = state
    # An overtime period does not end here, because it includes its own Final Ticks.
    if highlight % PER_QUARTER == 0 and highlight <= HIGHLIGHTS:
        breaks = (*breaks, (visitor, home))
    if highlight < HIGHLIGHTS:
        return _new(
            State, (setup, matchup, ACTION_LAUNCH, None, highlight + 1, visitor, home, breaks, calls, 0, False, 0)
        )
    if abs(home - visitor) > FINAL_TICKS_RANGE:
        return _end_at_buzzer(state, visitor, home, breaks)
    first = VISITOR if visitor < home else HOME
    return _new(State, (setup, matchup, FINAL_TICKS, first, highlight, visitor, home, breaks, calls, 1, False, 0))


def _end_at_buzzer(state: State, visitor: int, home: int, breaks: tuple[PeriodScore, ...]) -> State:
    """End regulation or an overtime. A tie starts another overtime, and any other score ends the game."""
    chart, highlight = (ACTION_LAUNCH, state.highlight + 1) if visitor == home else (FINISHED, state.highlight)
    breaks = (*breaks, (visitor, home))
    return _new(
        State, (state.setup, state.matchup, chart, None, highlight, visitor, home, breaks, state.calls, 0, False, 0)
    )


def _ask_for_roll(
    state: State, chart: str, side: int | None, visitor: int, home: int, possession: int = 0, shot_due: bool = False
) -> State:
    """Return a state that needs another roll within the same highlight or Final Ticks."""
    setup, matchup, _, _, highlight, _, _, breaks, calls, _, _, _ = state
    return _new(State, (setup, matchup, chart, side, highlight, visitor, home, breaks, calls, possession, shot_due, 0))


def _refer(state: State, roll: int, chart: str) -> Step:
    """Handle a roll that scores nothing and only leads to another chart."""
    after = _ask_for_roll(state, chart, None, state.visitor_points, state.home_points)
    return after, (_event(state, events.REFERRAL, roll, None, chart, 0, 0),)


def _opponent(state: State) -> int:
    return VISITOR if state.side == HOME else HOME


def _scoring_event(state: State, kind: str, roll: int, play: str, points: int, role: str, note: str) -> Event:
    """Create an event whose points go to the side that rolled."""
    if state.side == HOME:
        return _event(state, kind, roll, HOME, play, 0, points, role, note)
    return _event(state, kind, roll, VISITOR, play, points, 0, role, note)


def _limited_shift(state: State, visitor_gain: int, home_gain: int) -> int:
    """Return this highlight's era-pace shift, limited so that neither team's gain falls below zero."""
    return max(pace_shift(state.matchup.tempo, state.highlight), -visitor_gain, -home_gain)


def _highlight_event(
    state: State, kind: str, roll: int, side: int | None, play: str, visitor_gain: int, home_gain: int, *tags: str
) -> Event:
    """Create the event for a Rare Play or a check. It replaces a whole highlight, so the era-pace shift applies."""
    shift = _limited_shift(state, visitor_gain, home_gain)
    event = _event(state, kind, roll, side, play, visitor_gain + shift, home_gain + shift, *tags)
    return event._replace(shift=shift) if shift else event


def _event(
    state: State,
    kind: str,
    roll: int,
    side: int | None,
    play: str,
    visitor_gain: int,
    home_gain: int,
    role: str = "",
    note: str = "",
) -> Event:
    visitor, home, period = state.visitor_points + visitor_gain, state.home_points + home_gain, len(state.breaks)
    return _new(
        Event, (kind, state.highlight, period, roll, side, play, visitor_gain, home_gain, visitor, home, role, note, 0)
    )


_HANDLERS: dict[str, tuple[Callable[[State, int], Step], frozenset[int]]] = {
    ACTION_LAUNCH: (_action_launch, _ROLLS),
    RARE_PLAY: (_rare_play, _ROLLS),
    BIG_PLAY: (_big_play, _ROLLS),
    BONUS_PLAY: (_big_play, _ROLLS),
    HALFTIME_SHOT: (_last_shot, _ROLLS),
    FINAL_TICKS: (_final_ticks, _ROLLS),
    LAST_SHOT: (_last_shot, _ROLLS),
    EXPERIENCE_CHECK: (_experience_check, _FACES),
    REFEREE_CHECK: (_referee_check, _FACES),
    REFEREE_TOSS: (_referee_toss, _FACES),
    FINISHED: (_action_launch, frozenset()),  # accepts no roll, so its handler is never called
}
