"""What the chance of winning says about a game: its course, its turning point, and how it compares with others."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from heapq import nlargest
from itertools import pairwise
from typing import NamedTuple, TypeVar

from engine.odds.chance import win_chance, win_chances
from engine.rules.game import Turn, course, start, turns
from engine.rules.matchup import HOME, Setup

Key = TypeVar("Key")

# The most by which leaving out the checks is taken to lower a game's excitement: four times the most that was seen.
_CHECKS_SLACK = 0.4


class Moment(NamedTuple):
    """One roll, with the home team's chance on either side of it."""

    position: int  # of the roll, from 1
    turn: Turn
    before: float
    after: float

    def gain_for(self, side: int) -> float:
        return self.after - self.before if side == HOME else self.before - self.after


def chances(setup: Setup, rolls: Sequence[int]) -> list[float]:
    """The home team's chance before the tip and after each roll. The rolls may stop short of the end."""
    first = start(setup)
    return win_chances(first.matchup, [first, *(turn.after for turn in turns(setup, rolls))])


def moments(setup: Setup, rolls: Sequence[int]) -> list[Moment]:
    return list(_moments(setup, tuple(rolls)))


@lru_cache(maxsize=2)  # a game's page asks for its story and again for its chart
def _moments(setup: Setup, rolls: tuple[int, ...]) -> list[Moment]:
    found, before = [], win_chance(start(setup))
    for position, turn in enumerate(turns(setup, rolls), 1):
        found.append(Moment(position=position, turn=turn, before=before, after=win_chance(turn.after)))
        before = found[-1].after
    return found


def turning_point(course: Sequence[Moment]) -> Moment:
    """The roll of a finished game that did most for its winner; of equals, the last."""
    winner = int(course[-1].turn.after.margin > 0)
    return max(reversed(course), key=lambda moment: moment.gain_for(winner))


def lowest_chance(course: Sequence[Moment]) -> float:
    """The least that a finished game's winner ever had."""
    home_won = course[-1].turn.after.margin > 0
    return min(moment.before if home_won else 1 - moment.before for moment in course)


def excitement(setup: Setup, rolls: Sequence[int]) -> float:
    """How far the chance travelled, up and down, in the whole game. A walkover is under 1 and a thriller over 3."""
    return _travel(chances(setup, rolls))


def best_games(games: Mapping[Key, tuple[Setup, Sequence[int]]], count: int) -> list[tuple[Key, float]]:
    """The most exciting of these games, each a setup and its rolls, best first and with its excitement.

    With dealt crews and rated roles nearly every game needs a table of its own. Checks are rare and small, so the games
    are first lined up by tables without them, and only those near the top are worked out in full.
    """
    rough = {key: _rough_excitement(setup, tuple(rolls)) for key, (setup, rolls) in games.items()}
    best: list[tuple[Key, float]] = []
    for key in sorted(rough, key=rough.__getitem__, reverse=True):
        if len(best) == count and (not best or rough[key] + _CHECKS_SLACK < best[-1][1]):
            break
        best = nlargest(count, [*best, (key, excitement(*games[key]))], key=lambda one: one[1])
    return best


@lru_cache(maxsize=4096)  # so that one more result costs a server only that game
def _rough_excitement(setup: Setup, rolls: tuple[int, ...]) -> float:
    states = course(setup, rolls)[0]
    terms = states[0].matchup
    if terms.roles or terms.referees:
        terms, states = terms._replace(roles=(), referees=()), [one for one in states if not one.needs_die]
    return _travel(win_chances(terms, states))


def _travel(chances: Sequence[float]) -> float:
    return sum([abs(after - before) for before, after in pairwise(chances)])
