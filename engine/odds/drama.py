"""Follow the chance of winning through a game, to find its turning point and to rank games by excitement."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from heapq import nlargest
from itertools import pairwise
from typing import NamedTuple, TypeVar

from engine.odds.chance import win_chance, win_chances
from engine.rules.game import Turn, start, states_and_events, turns
from engine.rules.matchup import HOME, Setup

Key = TypeVar("Key")

# We assume that ignoring checks lowers a game's excitement by at most this, which is four times the most ever seen.
_CHECKS_ALLOWANCE = 0.4


class Moment(NamedTuple):
    """Holds one roll, with the home team's chance of winning before and after it."""

    position: int  # the roll's position in the game, from 1
    turn: Turn
    before: float
    after: float

    def gain_for(self, side: int) -> float:
        """Return how much the roll raised this side's chance of winning."""
        return self.after - self.before if side == HOME else self.before - self.after


def chances(setup: Setup, rolls: Sequence[int]) -> list[float]:
    """Return the home team's chance before the tip-off and after each roll. The game may be unfinished."""
    first = start(setup)
    return win_chances(first.matchup, [first, *(turn.after for turn in turns(setup, rolls))])


def moments(setup: Setup, rolls: Sequence[int]) -> list[Moment]:
    """Return a moment for each roll. The game may be unfinished."""
    return list(_moments(setup, tuple(rolls)))


@lru_cache(maxsize=2)  # a game's page needs these twice, for its story and for its chart
def _moments(setup: Setup, rolls: tuple[int, ...]) -> list[Moment]:
    found, before = [], win_chance(start(setup))
    for position, turn in enumerate(turns(setup, rolls), 1):
        found.append(Moment(position=position, turn=turn, before=before, after=win_chance(turn.after)))
        before = found[-1].after
    return found


def turning_point(game_moments: Sequence[Moment]) -> Moment:
    """Return the moment of a finished game that raised the winner's chance most, or the last one if several tie."""
    winner = int(game_moments[-1].turn.after.margin > 0)
    return max(reversed(game_moments), key=lambda moment: moment.gain_for(winner))


def lowest_chance(game_moments: Sequence[Moment]) -> float:
    """Return the lowest chance that the winner of a finished game had at any point."""
    home_won = game_moments[-1].turn.after.margin > 0
    return min(moment.before if home_won else 1 - moment.before for moment in game_moments)


def excitement(setup: Setup, rolls: Sequence[int]) -> float:
    """Return the total of all rises and falls in the chance of winning. A rout is under 1 and a thriller is over 3."""
    return _total_movement(chances(setup, rolls))


def best_games(games: Mapping[Key, tuple[Setup, Sequence[int]]], count: int) -> list[tuple[Key, float]]:
    """Return the keys of the `count` most exciting games, each with its excitement, best first.

    With dealt crews and rated roles, nearly every game would need its own table of chances. Checks are rare and small,
    so the games are first ranked without them, and only those near the top are calculated in full.
    """
    rough = {key: _rough_excitement(setup, tuple(rolls)) for key, (setup, rolls) in games.items()}
    best: list[tuple[Key, float]] = []
    for key in sorted(rough, key=rough.__getitem__, reverse=True):
        if len(best) == count and (not best or rough[key] + _CHECKS_ALLOWANCE < best[-1][1]):
            break
        best = nlargest(count, [*best, (key, excitement(*games[key]))], key=lambda one: one[1])
    return best


@lru_cache(maxsize=4096)  # after a new result, a server calculates only that game
def _rough_excitement(setup: Setup, rolls: tuple[int, ...]) -> float:
    """Estimate a game's excitement quickly, by ignoring experience and referee checks."""
    states = states_and_events(setup, rolls)[0]
    matchup = states[0].matchup
    if matchup.roles or matchup.referees:
        matchup, states = matchup._replace(roles=(), referees=()), [one for one in states if not one.needs_die]
    return _total_movement(win_chances(matchup, states))


def _total_movement(chances: Sequence[float]) -> float:
    return sum([abs(after - before) for before, after in pairwise(chances)])
