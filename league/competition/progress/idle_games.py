"""Find the round-robin games that cannot change who advances, and so may be dropped."""

from itertools import product

from league.competition.facts import Game
from league.competition.formats.format import RankAmong
from league.competition.progress.clinch import prospects
from league.competition.situation import Situation


def idle_games(situation: Situation) -> list[list[Game]]:
    """Return the games that may be dropped, in sets.

    Dropping a whole set lets the round after its round robin begin.
    """
    sets = []
    groups_unfinished = situation.competition.format.opening == "group" and not situation.opening_over
    if groups_unfinished and all(prospect.clinched for prospect in prospects(situation).values()):
        sets.append([game for game in situation.opening_games if not game.result])
    for key, pool in situation.competition.format.pools.items():
        games = [game for series in pool.series for game in situation.series[series].games]
        unplayed = [game for game in games if not game.result]
        if unplayed and _is_decided(situation, key, games):
            sets.append(unplayed)
    return sets


def _is_decided(situation: Situation, key: str, games: list[Game]) -> bool:
    """Check whether the same teams advance from a pool however its remaining games end."""
    slots = (slot for state in situation.series.values() for slot in state.series.slots)
    places = max(slot.place for slot in slots if isinstance(slot, RankAmong) and slot.pool == key)
    teams = {team for game in games for team in (game.visitor, game.home)}
    # None stands for the game being dropped.
    outcomes = [(game.winner,) if game.result else (game.visitor, game.home, None) for game in games]
    advancing = set()
    for winners in product(*outcomes):
        advancing.add(frozenset(sorted(teams, key=lambda team: (-winners.count(team), situation.seeds[team]))[:places]))
        if len(advancing) > 1:
            return False
    return True
