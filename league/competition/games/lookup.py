"""Find a game by its number, or explain why it cannot be found or played."""

from engine.errors import WayOut
from league.competition.facts import Game
from league.competition.situation import Situation
from league.errors import GameError


def find_game(situation: Situation, number: int) -> Game:
    if number in situation.by_number:
        return situation.by_number[number]
    raise GameError(explain_missing_game(situation, number))


def explain_missing_game(situation: Situation, number: int) -> str:
    """Return a sentence that explains why no game has this number."""
    name = situation.competition.name
    if not 1 <= number <= situation.last_number:
        return f"{name} has no game {number}; its games are numbered 1 to {situation.last_number}."
    started = [state for state in situation.series.values() if state.first_number <= number]
    if number <= len(situation.competition.fixtures) or (started and started[-1].finished):
        return f"Game {number} of {name} turned out not to be needed; the list of games shows those that are."
    return f"Game {number} of {name} is not set yet; play the games before it first."


def find_game_to_enter(situation: Situation, number: int) -> Game:
    """Return a game that can take a new or corrected result, or raise `GameError`."""
    game = find_game(situation, number)
    if problem := why_not_enter(situation, game):
        raise GameError(problem)
    return game


def find_game_to_roll(situation: Situation, number: int) -> Game:
    """Return a game that can be rolled because it has no score yet, or raise `GameError`."""
    game = find_game_to_enter(situation, number)
    if game.score:
        played = f"Game {number} was already played ({game.score.visitor_points}-{game.score.home_points}); "
        raise GameError(played, WayOut("clear", "clear"), " it first to roll it again.")
    return game


def why_not_enter(situation: Situation, game: Game) -> str | None:
    """Return a sentence that explains why a game cannot take a result, or None if it can."""
    if game.forfeited_by is not None:
        return f"Game {game.number} is forfeited because a team withdrew; undo the withdrawal to play it."
    if game.series and not game.result and not game.ready:
        first = next(earlier for earlier in situation.series[game.series].games if not earlier.result)
        return f"Game {game.number} comes after game {first.number} in its series; enter that one first."
    return None


def fixture_text(situation: Situation, game: Game) -> str:
    entrants = situation.competition.entrants
    return f"{entrants[game.visitor].name} at {entrants[game.home].name}"
