"""A game at the table. Each roll is stored before it is shown, so even a closed window loses nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.errors import ImpossibleRollError
from engine.game import walk
from league.actions.editing import Edit, editing
from league.actions.frame import Access, Outcome
from league.actions.scoring import GameChange
from league.competition.facts import Game
from league.competition.lookup import find_game_to_roll
from league.competition.playing import play_rolls, roll_for_player, setup_of
from league.competition.under_way import with_rolls_so_far
from league.errors import about


@dataclass(frozen=True, kw_only=True)
class RollRequest(GameChange):
    roll: int | None = None  # of real dice; without it the computer rolls


@dataclass(frozen=True, kw_only=True)
class WholeGameRequest(GameChange):
    rolls: Sequence[int]


def roll(access: Access, request: RollRequest) -> Outcome:
    """Add one roll to a game, which may finish it."""
    with editing(access, request) as edit:
        game = _game_to_roll(edit, request)
        state, _ = walk(setup_of(edit.competition, game), game.begun)
        value = roll_for_player(edit.competition, game, state) if request.roll is None else request.roll
        if value not in state.outcomes:
            raise ImpossibleRollError(f"This needs {state.needed}.", field="roll")
        return _keep(edit, game, (*game.begun, value))


def step_back(access: Access, request: GameChange) -> Outcome:
    """Take back the last roll of an unfinished game."""
    with editing(access, request) as edit:
        game = _game_to_roll(edit, request)
        if not game.begun:
            return edit.unchanged("There is no roll to take back")
        return _keep(edit, game, game.begun[:-1], f"Took back the {game.begun[-1]}.")


def finish(access: Access, request: GameChange) -> Outcome:
    """Let the computer roll the rest of a game, just as it would one roll at a time."""
    with editing(access, request) as edit:
        game = _game_to_roll(edit, request)
        setup = setup_of(edit.competition, game)
        while not (state := walk(setup, game.begun)[0]).finished:
            game = game._replace(begun=(*game.begun, roll_for_player(edit.competition, game, state)))
        return _keep(edit, game, game.begun)


def enter_rolls(access: Access, request: WholeGameRequest) -> Outcome:
    """A whole game from its list of rolls."""
    with editing(access, request) as edit:
        game = _game_to_roll(edit, request)
        with about("rolls"):
            result = play_rolls(edit.competition, game, request.rolls)
        after = edit.guarded(edit.competition.with_results({game.number: result}))
        return edit.save(after, f"the rolls of game {game.number}")


def _game_to_roll(edit: Edit, request: GameChange) -> Game:
    with about("game"):
        game = find_game_to_roll(edit.situation, request.game)
    edit.check_unchanged([game.number])
    return game


def _keep(edit: Edit, game: Game, rolls: tuple[int, ...], done: str = "") -> Outcome:
    competition = edit.competition
    if walk(setup_of(competition, game), rolls)[0].finished:
        after = edit.guarded(competition.with_results({game.number: play_rolls(competition, game, rolls)}))
    else:
        after = with_rolls_so_far(edit.situation, game, rolls)
    return edit.save(after, f"rolling game {game.number}", done, may_continue=True)
