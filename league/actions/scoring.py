"""One game's result: typed, rolled or cleared."""

from collections.abc import Sequence

from engine.game import walk
from engine.lines import check_score, parse_lines
from league import limits
from league.actions.editing import Edit, Outcome, editing
from league.competition.facts import Game, Result
from league.competition.lookup import find_game, find_game_to_enter, why_not_enter
from league.competition.playing import play_rolls, setup_of
from league.competition.situation import Situation
from league.errors import GameError, LimitError
from league.store.database import Database


def score(
    database: Database, name: str, number: int, points: tuple[int, int], lines_text: str | None, force: bool
) -> tuple[Outcome, Game]:
    """Enter or correct a result. Gives the game as it was, too."""
    lines = None if lines_text is None else parse_lines(lines_text)
    check_score(*points, lines)
    if max(points) > limits.POINTS:
        raise LimitError(f"No team scores that many; give at most {limits.POINTS:,} points.")
    with editing(database, name) as edit:
        game = find_game_to_enter(edit.situation, number)
        old = game.score or Result(game.visitor, game.home)
        if game.score and points == (old.visitor_points, old.home_points) and lines in (None, old.lines):
            return Outcome(edit.situation, False, []), game
        result = old._replace(visitor_points=points[0], home_points=points[1], lines=lines, rolls=None)
        after = _with_result(edit, game, result, force)
        return edit.save(after, f"{'correcting' if game.score else 'scoring'} game {number}"), game


def clear(database: Database, name: str, number: int, force: bool) -> Outcome:
    with editing(database, name) as edit:
        game = find_game(edit.situation, number)
        if game.forfeited_by is not None and (problem := why_not_enter(edit.situation, game)):
            raise GameError(problem)
        return edit.save(edit.guarded(edit.competition.without_results([number]), force), f"clearing game {number}")


def game_to_roll(situation: Situation, number: int) -> Game:
    game = find_game_to_enter(situation, number)
    if game.score:
        played = f"{game.score.visitor_points}-{game.score.home_points}"
        raise GameError(f"Game {number} was already played ({played}); 'clear' it first to roll it again.")
    return game


def roll_whole_game(database: Database, name: str, number: int, rolls: Sequence[int]) -> Outcome:
    with editing(database, name) as edit:
        game = game_to_roll(edit.situation, number)
        return edit.save(
            _with_result(edit, game, play_rolls(edit.competition, game, rolls)), f"the rolls of game {number}"
        )


def keep_rolls(database: Database, seen: Situation, number: int, rolls: Sequence[int]) -> Situation:
    """Store a game's rolls so far, finished or not, provided that nobody has touched it since it was `seen`."""
    was = seen.by_number[number]
    with editing(database, seen.competition.name) as edit:
        game = game_to_roll(edit.situation, number)
        setup = setup_of(edit.competition, game)
        if game.begun != was.begun or setup != setup_of(seen.competition, was):
            raise GameError(f"Someone else changed game {number} just now; run 'roll' again to see where it stands.")
        if not rolls:
            after = edit.guarded(edit.competition.without_results([number]))
        elif walk(setup, rolls)[0].finished:
            after = _with_result(edit, game, play_rolls(edit.competition, game, rolls))
        else:
            after = _with_result(edit, game, Result(game.visitor, game.home, "begun", rolls=tuple(rolls)))
        return edit.save(after, f"rolling game {number}", may_continue=True).situation


def _with_result(edit: Edit, game: Game, result: Result, force: bool = False) -> Situation:
    return edit.guarded(edit.competition.with_results({game.number: result}), force)
