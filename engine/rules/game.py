"""Play a whole game from dice, or replay one from a list of rolls, one `step` at a time."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.errors import ImpossibleRollError, TooFewRollsError, TooManyRollsError
from engine.rules.dice import Dice
from engine.rules.events import Event
from engine.rules.matchup import Setup
from engine.rules.periods import REGULATION_PERIODS, PeriodScore
from engine.rules.rulebook import FINISHED, ONE_DIE, State, start, step

__all__ = [
    "Event",
    "FinishedGame",
    "State",
    "Turn",
    "next_roll",
    "play",
    "replay",
    "replay_so_far",
    "start",
    "states_and_events",
    "step",
    "turns",
]


class FinishedGame(NamedTuple):
    """Holds a finished game's final score, its line score and its rolls."""

    visitor_points: int
    home_points: int
    lines: tuple[PeriodScore, ...]
    rolls: tuple[int, ...]

    @property
    def overtimes(self) -> int:
        return max(0, len(self.lines) - REGULATION_PERIODS)


class Turn(NamedTuple):
    """Holds one roll, the states before and after it, and the events that it caused."""

    before: State
    roll: int
    after: State
    events: tuple[Event, ...]


def next_roll(state: State, dice: Dice) -> int:
    """Roll one die or two, whichever the state needs."""
    return dice.die() if state.chart in ONE_DIE else dice.roll()


def play(setup: Setup, dice: Dice) -> FinishedGame:
    """Play a whole game with these dice."""
    state, rolls = start(setup), []
    while state.chart != FINISHED:
        roll = next_roll(state, dice)
        rolls.append(roll)
        state = step(state, roll)[0]
    return _finished_game(state, rolls)


def replay(setup: Setup, rolls: Sequence[int]) -> FinishedGame:
    """Replay a game from its rolls, which must make exactly one whole game."""
    state, _ = replay_so_far(setup, rolls)
    if not state.finished:
        raise TooFewRollsError(
            f"Too few rolls: at {state.visitor_points}-{state.home_points} the game still needs "
            f"roll {len(rolls) + 1}, {state.needed}."
        )
    return _finished_game(state, rolls)


def replay_so_far(setup: Setup, rolls: Sequence[int]) -> tuple[State, tuple[Event, ...]]:
    """Replay the rolls so far, and return the state after them and all their events. The game may be unfinished."""
    all_turns = list(turns(setup, rolls))
    return all_turns[-1].after if all_turns else start(setup), tuple(
        event for turn in all_turns for event in turn.events
    )


# This holds a season, at 7 KB a game, so that its scorers, comebacks and best games share one replay of each game.
@lru_cache(maxsize=1536)
def states_and_events(setup: Setup, rolls: tuple[int, ...]) -> tuple[Sequence[State], Sequence[Event]]:
    """Return every state from the tip-off on, and every event. The rolls must already be known to be valid."""
    state = start(setup)
    states: list[State] = [state]
    events: list[Event] = []
    for roll in rolls:
        state, new_events = step(state, roll)
        states.append(state)
        events += new_events
    return states, events


def turns(setup: Setup, rolls: Sequence[int]) -> Iterator[Turn]:
    """Yield a turn for each roll. An invalid roll raises an error that gives its position in the list."""
    state = start(setup)
    for position, roll in enumerate(rolls, 1):
        try:
            after, events = step(state, roll)
        except ImpossibleRollError:
            raise ImpossibleRollError(f"Roll {position} is {roll}, but the game needs {state.needed}.") from None
        except TooManyRollsError:
            extra = len(rolls) - position + 1
            raise TooManyRollsError(
                f"Too many rolls: the game ends {state.visitor_points}-{state.home_points} after roll {position - 1} "
                f"of {len(rolls)}, so remove the last {'one' if extra == 1 else extra}."
            ) from None
        yield Turn(state, roll, after, events)
        state = after


def _finished_game(state: State, rolls: Iterable[int]) -> FinishedGame:
    return FinishedGame(state.visitor_points, state.home_points, state.lines, tuple(rolls))
