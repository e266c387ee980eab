"""Whole games: played from dice or replayed from a list of rolls, one `step` at a time."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.errors import ImpossibleRollError, TooFewRollsError, TooManyRollsError
from engine.rules.dice import Dice
from engine.rules.events import Event
from engine.rules.matchup import Setup
from engine.rules.periods import REGULATION_LINES, Line
from engine.rules.rulebook import FINISHED, ONE_DIE, State, start, step

__all__ = [
    "BoxScore",
    "Event",
    "State",
    "Turn",
    "box_score",
    "course",
    "next_roll",
    "play",
    "replay",
    "start",
    "step",
    "turns",
    "walk",
]


class BoxScore(NamedTuple):
    visitor_points: int
    home_points: int
    lines: tuple[Line, ...]
    rolls: tuple[int, ...]

    @property
    def overtimes(self) -> int:
        return max(0, len(self.lines) - REGULATION_LINES)


class Turn(NamedTuple):
    """One roll with the states on either side of it."""

    before: State
    roll: int
    after: State
    events: tuple[Event, ...]


def next_roll(state: State, dice: Dice) -> int:
    """A die or a roll, whichever the state needs."""
    return dice.die() if state.chart in ONE_DIE else dice.roll()


def play(setup: Setup, dice: Dice) -> BoxScore:
    state, rolls = start(setup), []
    while state.chart != FINISHED:
        roll = next_roll(state, dice)
        rolls.append(roll)
        state = step(state, roll)[0]
    return box_score(state, rolls)


def replay(setup: Setup, rolls: Sequence[int]) -> BoxScore:
    """The game that these rolls make. They must be exactly one whole game."""
    state, _ = walk(setup, rolls)
    if not state.finished:
        raise TooFewRollsError(
            f"Too few rolls: at {state.visitor_points}-{state.home_points} the game still needs "
            f"roll {len(rolls) + 1}, {state.needed}."
        )
    return box_score(state, rolls)


def walk(setup: Setup, rolls: Sequence[int]) -> tuple[State, tuple[Event, ...]]:
    """The state after these rolls, which may stop short of the end, and all that happened on the way."""
    taken = list(turns(setup, rolls))
    return taken[-1].after if taken else start(setup), tuple(event for turn in taken for event in turn.events)


@lru_cache(maxsize=1536)  # a season at 7 KB a game, so that its scorers, comebacks and best games share one walk
def course(setup: Setup, rolls: tuple[int, ...]) -> tuple[Sequence[State], Sequence[Event]]:
    """Every state from the tip on, and every event, for rolls that are known to be sound."""
    state = start(setup)
    states: list[State] = [state]
    events: list[Event] = []
    for roll in rolls:
        state, happened = step(state, roll)
        states.append(state)
        events += happened
    return states, events


def turns(setup: Setup, rolls: Sequence[int]) -> Iterator[Turn]:
    """Each roll in turn. A roll that does not fit is refused with its position."""
    state = start(setup)
    for position, roll in enumerate(rolls, 1):
        try:
            after, events = step(state, roll)
        except ImpossibleRollError:
            raise ImpossibleRollError(f"Roll {position} is {roll}, but the game needs {state.needed}.") from None
        except TooManyRollsError:
            spare = len(rolls) - position + 1
            raise TooManyRollsError(
                f"Too many rolls: the game ends {state.visitor_points}-{state.home_points} after roll {position - 1} "
                f"of {len(rolls)}, so leave off the last {'one' if spare == 1 else spare}."
            ) from None
        yield Turn(state, roll, after, events)
        state = after


def box_score(state: State, rolls: Iterable[int]) -> BoxScore:
    """The box score of a state and the rolls that led to it."""
    return BoxScore(state.visitor_points, state.home_points, state.lines, tuple(rolls))
