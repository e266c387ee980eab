"""Update a game in progress cheaply. Its rolls so far decide nothing, so the competition need not be resolved again."""

from copy import copy
from functools import cached_property
from zlib import crc32

from league.competition.facts import Competition, Game, Result
from league.competition.playing import setup_of
from league.competition.resolver import resolve
from league.competition.situation import Situation

_CACHED = [name for name, value in vars(Situation).items() if isinstance(value, cached_property)]


def with_rolls_so_far(situation: Situation, game: Game, rolls: tuple[int, ...]) -> Situation:
    """Return the situation that `resolve` would give if an unfinished game had these rolls.

    The rolls must not finish the game. With no rolls, the game becomes unplayed.
    """
    begun = {game.number: Result(game.visitor, game.home, "begun", rolls=rolls)}
    competition = situation.competition
    competition = competition.with_results(begun) if rolls else competition.without_results(begun)
    if competition.moves and not (rolls and game.begun):  # a game's first roll uses up a game of each injury
        return resolve(competition)
    updated_game, after = game._replace(begun=rolls), copy(situation)
    for name in _CACHED:
        vars(after).pop(name, None)

    def with_updated_game(games: list[Game]) -> list[Game]:
        return [updated_game if one.number == game.number else one for one in games]

    after.by_number, after.played = situation.by_number | {game.number: updated_game}, situation.played
    after.in_playing_order = with_updated_game(situation.in_playing_order)
    after.unplayed = with_updated_game(situation.unplayed)

    after.competition = competition
    after.games, after.opening_games = with_updated_game(situation.games), with_updated_game(situation.opening_games)
    if game.series:
        state = copy(situation.series[game.series])
        state.games = with_updated_game(state.games)
        after.series = situation.series | {game.series: state}
    return after


def differ_only_in_rolls(old: Competition, new: Competition) -> bool:
    """Check whether two competitions are the same except for the rolls of games that are under way in both."""
    if old._replace(results=new.results) != new or old.results.keys() != new.results.keys():
        return False
    return all(
        was == now or (was.status == "begun" and was._replace(rolls=now.rolls) == now)
        for number, was in old.results.items()
        if (now := new.results[number]) is not was
    )


def game_marker(competition: Competition, game: Game) -> str:
    """Return a short text that changes with this game's teams, their strength, its rolls or its result.

    A change to any other game does not affect it.
    """
    setup = setup_of(competition, game)
    strengths = [team._replace(name="") for team in (setup.visitor, setup.home)]
    return f"{crc32(repr((game.visitor, game.home, game.result, game.begun, strengths)).encode()):x}"
