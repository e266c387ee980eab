"""Each team's record as it stood after each of its games."""

from collections import Counter
from typing import NamedTuple
from weakref import WeakKeyDictionary

from league.competition.facts import Game
from league.competition.situation import Situation


class WonLost(NamedTuple):
    wins: int
    losses: int


# A site asks once for each of its games.
_KNOWN: WeakKeyDictionary[Situation, dict[tuple[int, int], WonLost]] = WeakKeyDictionary()


def counts_series(situation: Situation, game: Game) -> bool:
    """Whether the record that goes with a game is that of its series, not that of the whole competition."""
    return game.series is not None and len(situation.series[game.series].series.hosts) > 1


def record_after(situation: Situation, game: Game, team: int) -> WonLost:
    """For a game not yet played, the record going into it. A bye counts as a win, as in the standings."""
    if situation not in _KNOWN:
        _KNOWN[situation] = _running_records(situation)
    return _KNOWN[situation][game.number, team]


def _running_records(situation: Situation) -> dict[tuple[int, int], WonLost]:
    wins: Counter[tuple[int | None, str | None]] = Counter()  # by team and series, or None for all its games
    losses: Counter[tuple[int | None, str | None]] = Counter()
    byes = sorted(situation.byes.items(), reverse=True)
    records = {}
    for game in situation.in_playing_order:
        while byes and byes[-1][0] < game.day:
            wins[byes.pop()[1], None] += 1
        for scope in {None, game.series} if game.result else ():
            wins[game.winner, scope] += 1
            losses[game.loser, scope] += 1
        shown = game.series if counts_series(situation, game) else None
        for team in (game.visitor, game.home):
            records[game.number, team] = WonLost(wins[team, shown], losses[team, shown])
    return records
