"""Each team's record as it stood after each of its games."""

from collections import Counter
from typing import NamedTuple
from weakref import WeakKeyDictionary

from league.competition.facts import Game
from league.competition.situation import Situation


class WonLost(NamedTuple):
    wins: int
    losses: int


# By team and game number. A site asks for them all, and the page after a roll for two teams'.
_KNOWN: WeakKeyDictionary[Situation, dict[int, dict[int, WonLost]]] = WeakKeyDictionary()


def counts_series(situation: Situation, game: Game) -> bool:
    """Whether the record that goes with a game is that of its series, not that of the whole competition."""
    return game.series is not None and len(situation.series[game.series].series.hosts) > 1


def record_after(situation: Situation, game: Game, team: int) -> WonLost:
    """For a game not yet played, the record going into it. A bye counts as a win, as in the standings."""
    known = _KNOWN.setdefault(situation, {})
    if team not in known:
        known[team] = _running_records(situation, team)
    return known[team][game.number]


def _running_records(situation: Situation, team: int) -> dict[int, WonLost]:
    wins: Counter[str | None] = Counter()  # by series, or None for all its games
    losses: Counter[str | None] = Counter()
    byes = [day for day, idle in situation.byes.items() if idle == team]
    records = {}
    for game in [game for game in situation.in_playing_order if team in (game.visitor, game.home)]:
        for scope in {None, game.series} if game.result else ():
            (wins if game.winner == team else losses)[scope] += 1
        if counts_series(situation, game):
            records[game.number] = WonLost(wins[game.series], losses[game.series])
        else:
            records[game.number] = WonLost(wins[None] + sum(day < game.day for day in byes), losses[None])
    return records
