"""A game's rolls so far decide nothing, so a new one needs no walk through the whole competition."""

from copy import copy
from functools import cached_property

from league.competition.facts import Game, Result
from league.competition.situation import Situation

_CACHED = [name for name, value in vars(Situation).items() if isinstance(value, cached_property)]


def with_rolls_so_far(situation: Situation, game: Game, rolls: tuple[int, ...]) -> Situation:
    """What `resolve` would give. The rolls must stop short of the game's end; none makes it unplayed."""
    now, after = game._replace(begun=rolls), copy(situation)
    for name in _CACHED:
        vars(after).pop(name, None)

    def swapped(games: list[Game]) -> list[Game]:
        return [now if one.number == game.number else one for one in games]

    begun = {game.number: Result(game.visitor, game.home, "begun", rolls=rolls)}
    competition = situation.competition
    after.competition = competition.with_results(begun) if rolls else competition.without_results(begun)
    after.games, after.opening_games = swapped(situation.games), swapped(situation.opening_games)
    if game.series:
        state = copy(situation.series[game.series])
        state.games = swapped(state.games)
        after.series = situation.series | {game.series: state}
    return after
