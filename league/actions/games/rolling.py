"""Play a live game roll by roll. Each roll is stored before it is shown, so a closed window loses nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.errors import ImpossibleRollError
from engine.rules.game import State, replay_so_far, step
from league.actions.editing import Edit, editing
from league.actions.friends import owners
from league.actions.games.scoring import GameChange
from league.actions.games.server_dice import refuse_under_server_dice
from league.actions.support.access import Access, Outcome
from league.competition.facts import Game, Result
from league.competition.games.lookup import find_game_to_enter, find_game_to_roll
from league.competition.games.turns import LastRoll, may_take_back
from league.competition.games.under_way import game_marker, with_rolls_so_far
from league.competition.playing import play_rolls, roll_for_player, setup_of
from league.competition.progress.draft_first import check_draft_is_over
from league.competition.situation import Situation
from league.errors import ChangedMeanwhileError, GameError, WouldClearError, errors_for_field
from league.store import activity, competitions
from league.store.log import Action
from league.text import join_all


@dataclass(frozen=True, kw_only=True)
class LiveGameChange(GameChange):
    saw: str | None = None  # the game's marker; unlike `seen`, it is cheap to check while other games change


@dataclass(frozen=True, kw_only=True)
class RollRequest(LiveGameChange):
    roll: int | None = None  # a roll of real dice, or None to let the computer roll


@dataclass(frozen=True, kw_only=True)
class WholeGameRequest(LiveGameChange):
    rolls: Sequence[int]


def roll(access: Access, request: RollRequest) -> Outcome:
    """Add one roll to a game, which may finish it."""
    with editing(access, request) as edit:
        game, state = _game_to_roll(edit, request)
        if request.roll is not None:
            refuse_under_server_dice(edit.competition, "real ones do not count; let the computer roll")
        if state.side is not None and game.number in edit.live_games.occupied:
            live_game = edit.live_games.at(game)
            if not live_game.may_roll:
                raise GameError(f"That roll is for {join_all(live_game.rivals)}; wait for it, or for a minute to pass.")
        value = roll_for_player(edit.competition, game, state) if request.roll is None else request.roll
        if value not in state.outcomes:
            raise ImpossibleRollError(f"This needs {state.needed}.", field="roll")
        rolls = (*game.begun, value)
        is_over = step(state, value)[0].finished
        after = _end_game(edit, game, rolls) if is_over else with_rolls_so_far(edit.situation, game, rolls)
        return _save(edit, game, after, rolled=game.number)


def step_back(access: Access, request: LiveGameChange) -> Outcome:
    """Take back a game's last roll, even if it ended the game.

    If the computer has just rolled the rest of the game, take back all of those rolls.
    """
    with editing(access, request) as edit:
        with errors_for_field("game"):
            game = find_game_to_enter(edit.situation, request.game)
        _check_seen(edit, request, game)
        refuse_under_server_dice(edit.competition, "no roll can be taken back; play on")
        if not game.rolls:
            return edit.unchanged("There is no roll to take back")
        live_game = edit.live_games.at(game)
        last = live_game.last_roll
        if not may_take_back(live_game):
            raise GameError(_why_not_take_back(game, last, is_commissioner=live_game.player.is_commissioner))
        remaining = game.rolls[: last.rolls_before if last else -1]
        after = (
            _reopen_game(edit, game, remaining) if game.result else with_rolls_so_far(edit.situation, game, remaining)
        )
        done = f"Took back the {join_all([str(one) for one in game.rolls[len(remaining) :]])}."
        return _save(edit, game, after, done, rolled=game.number)


def finish(access: Access, request: LiveGameChange) -> Outcome:
    """Let the computer roll the rest of a game, just as it would one roll at a time."""
    with editing(access, request) as edit:
        game, state = _game_to_roll(edit, request)
        while not state.finished:
            game = game._replace(begun=(*game.begun, roll_for_player(edit.competition, game, state)))
            state = step(state, game.begun[-1])[0]
        return _save(edit, game, _end_game(edit, game, game.begun))


def enter_rolls(access: Access, request: WholeGameRequest) -> Outcome:
    """Enter a whole game from its list of rolls."""
    with editing(access, request) as edit:
        game, _ = _game_to_roll(edit, request)
        refuse_under_server_dice(
            edit.competition, "a list of rolls does not count; let the computer roll", field="rolls"
        )
        with errors_for_field("rolls"):
            result = play_rolls(edit.competition, game, request.rolls)
        after = edit.resolve_or_refuse(edit.competition.with_results({game.number: result}))
        return edit.save(after, Action("enter-rolls", f"the rolls of game {game.number}", game.number))


def last_roll(access: Access, competition: str, game: Game) -> LastRoll | None:
    """Return who made the move that brought a game to its current state, and when."""
    with access.database.reading() as connection, errors_for_field("competition"):
        stored = competitions.read_named(connection, competition)
        return activity.last_roll(connection, stored, game)


def _game_to_roll(edit: Edit, request: LiveGameChange) -> tuple[Game, State]:
    check_draft_is_over(edit.competition)
    with errors_for_field("game"):
        game = find_game_to_roll(edit.situation, request.game)
    _check_seen(edit, request, game)
    return game, replay_so_far(setup_of(edit.competition, game), game.begun)[0]


def _check_seen(edit: Edit, request: LiveGameChange, game: Game) -> None:
    """Refuse if the game has changed since the user saw it, and say who changed it if that is known."""
    edit.check_unchanged([game.number])
    if request.saw not in (None, game_marker(edit.competition, game)):
        last = activity.last_roll(edit.connection, edit.stored, game)
        by_someone_else = last and last.who and last.who != owners.acting_name(edit.connection, edit.access)
        who = last.who if last and by_someone_else else "Someone"
        raise ChangedMeanwhileError(
            f"{who} changed game {game.number} meanwhile, so nothing was saved; look at it again first."
        )


def _why_not_take_back(game: Game, last: LastRoll | None, is_commissioner: bool) -> str:
    if game.result and last is None:
        return f"Game {game.number} is over; ask the commissioner to change it."
    who = [last.who] if last and last.who else []
    whom = join_all(who if is_commissioner else [*who, "the commissioner"], "or") or "your rival"
    return f"You did not roll the {game.rolls[-1]}; ask {whom} to take it back."


def _end_game(edit: Edit, game: Game, rolls: tuple[int, ...]) -> Situation:
    return edit.resolve_or_refuse(
        edit.competition.with_results({game.number: play_rolls(edit.competition, game, rolls)})
    )


def _reopen_game(edit: Edit, game: Game, rolls: tuple[int, ...]) -> Situation:
    begun = {game.number: Result(game.visitor, game.home, "begun", rolls=rolls)}
    try:
        return edit.resolve_or_refuse(
            edit.competition.with_results(begun) if rolls else edit.competition.without_results(begun)
        )
    except WouldClearError:
        raise GameError(
            f"Later games depend on the result of game {game.number}, so nothing was taken back; "
            "the commissioner can correct or clear it."
        ) from None


def _save(edit: Edit, game: Game, after: Situation, done: str = "", rolled: int | None = None) -> Outcome:
    return edit.save(after, Action("roll", f"rolling game {game.number}", game.number), done, rolled=rolled)
