"""The commentary beside the dice, carried on from one roll to the next."""

from collections.abc import Sequence
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache

from engine.commentary import RunningCommentary
from engine.matchup import Setup
from engine.occasion import Occasion
from engine.scorers import Rosters

_MOST_GAMES = 48

_running: LRUCache[tuple[Setup, Rosters, Occasion], RunningCommentary] = LRUCache(_MOST_GAMES)
_lock = Lock()


class Told(NamedTuple):
    """All that was said of one roll."""

    position: int
    score: str
    text: str


def latest_first(setup: Setup, rosters: Rosters, occasion: Occasion, rolls: Sequence[int]) -> list[Told]:
    key = setup, rosters, occasion
    with _lock:
        running = _running.get(key)
        if running is None or not running.can_tell(rolls):
            running = _running[key] = RunningCommentary(setup, rosters, occasion)
        said = running.through(rolls)
    return [
        Told(own[0].position, f"{own[-1].visitor_points}-{own[-1].home_points}", " ".join([one.text for one in own]))
        for own in reversed(said)
        if own
    ]
