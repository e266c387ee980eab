"""A game's rolls so far decide nothing, so a new one needs no walk through the whole competition."""

from copy import copy
from functools import cached_property
from zlib import crc32

from league.competition.facts import Competition, Game, Result
from league.competition.playing import setup_of
from league.competition.situation import Situation

_CACHED = [name for name, value in vars(Situation).items() if isinstance(value, cached_property)]


def with_rolls_so_far(situation: Situation, game: Game, rolls: tuple[int, ...]) -> Situation:
    """What `resolve` would give. The rolls must stop short of the game's end; none makes it unplayed."""
    now, after = game._replace(begun=rolls), copy(situation)
    for name in _CACHED:
        vars(after).pop(name, None)

    def swapped(games: list[Game]) -> list[Game]:
        return [now if one.number == game.number else one for one in games]

    after.by_number, after.played = situation.by_number | {game.number: now}, situation.played
    after.in_playing_order, after.unplayed = swapped(situation.in_playing_order), swapped(situation.unplayed)

    begun = {game.number: Result(game.visitor, game.home, "begun", rolls=rolls)}
    competition = situation.competition
    after.competition = competition.with_results(begun) if rolls else competition.without_results(begun)
    after.games, after.opening_games = swapped(situation.games), swapped(situation.opening_games)
    if game.series:
        state = copy(situation.series[game.series])
        state.games = swapped(state.games)
        after.series = situation.series | {game.series: state}
    return after


def differ_only_in_rolls(old: Competition, new: Competition) -> bool:
    """The same games are under way, and nothing but their rolls is different."""
    if old._replace(results=new.results) != new or old.results.keys() != new.results.keys():
        return False
    return all(
        was == now or (was.status == "begun" and was._replace(rolls=now.rolls) == now)
        for number, was in old.results.items()
        if (now := new.results[number]) is not was
    )


def game_stamp(competition: Competition, game: Game) -> str:
    """It changes with the game's teams, their strength, its rolls and its result, and with no other game."""
    setup = setup_of(competition, game)
    strengths = [team._replace(name="") for team in (setup.visitor, setup.home)]
    return f"{crc32(repr((game.visitor, game.home, game.result, game.begun, strengths)).encode()):x}"
