"""A game at the table. Each roll is stored before it is shown, so even a closed window loses nothing."""

import datetime
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from engine.errors import ImpossibleRollError
from engine.game import State, step, walk
from league.actions import guests, invites
from league.actions.dice import refuse_under_server_dice
from league.actions.editing import Edit, editing
from league.actions.frame import Access, Outcome
from league.actions.scoring import GameChange
from league.competition.facts import Game
from league.competition.lookup import find_game_to_roll
from league.competition.playing import play_rolls, roll_for_player, setup_of
from league.competition.turns import LastRoll, Seat, seat_of
from league.competition.under_way import game_stamp, with_rolls_so_far
from league.errors import ChangedMeanwhileError, GameError, about
from league.store import activity, competitions
from league.text import listed


@dataclass(frozen=True, kw_only=True)
class TableChange(GameChange):
    saw: str | None = None  # the game's stamp: unlike `seen`, it costs nothing to check while other games go on
    present: Collection[str] = ()  # the people who have this table open


@dataclass(frozen=True, kw_only=True)
class RollRequest(TableChange):
    roll: int | None = None  # of real dice; without it the computer rolls


@dataclass(frozen=True, kw_only=True)
class WholeGameRequest(TableChange):
    rolls: Sequence[int]


def roll(access: Access, request: RollRequest) -> Outcome:
    """Add one roll to a game, which may finish it."""
    with editing(access, request) as edit:
        game, state = _game_to_roll(edit, request)
        if request.roll is not None:
            refuse_under_server_dice(edit.competition, "real ones do not count; let the computer roll")
        if state.side is not None and (seat := _seat(access, edit, request, game, state)) and not seat.may_roll:
            raise GameError(f"That roll is for {listed(list(seat.rivals))}; wait for it, or for a minute to pass.")
        value = roll_for_player(edit.competition, game, state) if request.roll is None else request.roll
        if value not in state.outcomes:
            raise ImpossibleRollError(f"This needs {state.needed}.", field="roll")
        return _keep(edit, game, (*game.begun, value), is_over=step(state, value)[0].finished)


def step_back(access: Access, request: TableChange) -> Outcome:
    """Take back the last roll of an unfinished game. An owner may take back only their own."""
    with editing(access, request) as edit:
        game, _ = _game_to_roll(edit, request)
        refuse_under_server_dice(edit.competition, "no roll can be taken back; play on")
        if not game.begun:
            return edit.unchanged("There is no roll to take back")
        if access.is_owner:
            last = activity.last_roll(edit.connection, edit.stored, game)
            if last is None or last.who != access.actor:
                whom = f"{last.who} or the commissioner" if last and last.who else "the commissioner"
                raise GameError(f"You did not roll the {game.begun[-1]}; ask {whom} to take it back.")
        return _keep(edit, game, game.begun[:-1], f"Took back the {game.begun[-1]}.")


def finish(access: Access, request: TableChange) -> Outcome:
    """Let the computer roll the rest of a game, just as it would one roll at a time."""
    with editing(access, request) as edit:
        game, state = _game_to_roll(edit, request)
        if (seat := _seat(access, edit, request, game, state)) and not seat.may_finish:
            raise GameError(f"You are at the table with {listed(list(seat.rivals))}; roll the rest together.")
        while not state.finished:
            game = game._replace(begun=(*game.begun, roll_for_player(edit.competition, game, state)))
            state = step(state, game.begun[-1])[0]
        return _keep(edit, game, game.begun, is_over=True)


def enter_rolls(access: Access, request: WholeGameRequest) -> Outcome:
    """A whole game from its list of rolls."""
    with editing(access, request) as edit:
        game, _ = _game_to_roll(edit, request)
        refuse_under_server_dice(
            edit.competition, "a list of rolls does not count; let the computer roll", field="rolls"
        )
        with about("rolls"):
            result = play_rolls(edit.competition, game, request.rolls)
        after = edit.guarded(edit.competition.with_results({game.number: result}))
        return edit.save(after, f"{activity.ROLLS_OF}{game.number}")


def last_roll(access: Access, competition: str, game: Game) -> LastRoll | None:
    with access.database.reading() as connection, about("competition"):
        stored = competitions.read_named(connection, competition)
        return activity.last_roll(connection, stored, game)


def time_since(last: LastRoll | None) -> datetime.timedelta:
    return datetime.datetime.now(datetime.UTC) - last.time if last and last.time else datetime.timedelta(0)


def _game_to_roll(edit: Edit, request: TableChange) -> tuple[Game, State]:
    with about("game"):
        game = find_game_to_roll(edit.situation, request.game)
    edit.check_unchanged([game.number])
    if request.saw not in (None, game_stamp(edit.competition, game)):
        last = activity.last_roll(edit.connection, edit.stored, game)
        who = last.who if last and last.who and last.who != edit.actor else "Someone"
        raise ChangedMeanwhileError(
            f"{who} changed game {game.number} meanwhile, so nothing was stored; look at it again first."
        )
    return game, walk(setup_of(edit.competition, game), game.begun)[0]


def _seat(access: Access, edit: Edit, request: TableChange, game: Game, state: State) -> Seat | None:
    """None where nobody need be waited for: a commissioner rolls for anyone, and so does an owner who is alone."""
    if not (access.invite and access.is_owner and set(request.present) - {access.actor}):
        return None
    team = guests.team_of(edit.connection, access.invite, edit.stored.key)
    if team is None or not game.involves(team):
        return None  # it is refused as not theirs at all
    waited = time_since(activity.last_roll(edit.connection, edit.stored, game))
    return seat_of(team, game, state.side, invites.owners(edit.connection, edit.stored), request.present, waited)


def _keep(edit: Edit, game: Game, rolls: tuple[int, ...], done: str = "", *, is_over: bool = False) -> Outcome:
    competition = edit.competition
    if is_over:
        after = edit.guarded(competition.with_results({game.number: play_rolls(competition, game, rolls)}))
    else:
        after = with_rolls_so_far(edit.situation, game, rolls)
    return edit.save(after, f"{activity.ROLLING}{game.number}", done, may_continue=True)
