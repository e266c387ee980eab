"""Work out whose turn it is in a live game, how to say so to the current user, and which buttons they may press."""

import time
from contextlib import suppress
from typing import NamedTuple

from flask import request

from league.actions.friends import presence
from league.actions.games import rolling
from league.competition.facts import Game
from league.competition.games.turns import LastRoll, LiveGameState, Participant, Seat, may_take_back
from league.errors import MachineError
from league.text import join_all
from league.web import current, polling
from league.web.access import auth, permissions
from league.web.app_state import app_state

# An open page holds its seat for the first number of seconds, and renews it when the second number are left.
_SEAT_SECONDS, _RENEW_SECONDS = 25, 15
_ONLOOKER = Participant(who="", teams=(), is_commissioner=False)


class TurnStatus(NamedTuple):
    """Holds what one person is told of the next roll, and what they may do."""

    whose: str = ""  # such as "Ann to roll"; empty if neither team has an owner
    company: str = ""  # a sentence on who else is at the table
    is_own: bool = False
    button: str = "Roll"
    is_playing: bool = False  # they have the dice, and are not just watching
    may_roll: bool = False
    may_step_back: bool = False
    may_finish: bool = False
    may_watch: bool = False  # the game is a friend's, so they may choose only to watch


def turn_status(game: Game) -> TurnStatus:
    """Return the current user's status in a game, and give them a seat if they play in it."""
    if not permissions.may_play(game):
        return TurnStatus() if game.result else TurnStatus(whose=_whose_roll_text(_game_as_found(game, _ONLOOKER)))
    table = _game_as_found(game, current.player())
    may_watch = any(map(game.involves, table.owners)) and not any(map(game.involves, table.player.teams))
    is_playing = not (may_watch and "watch" in request.args)
    has_own_dice = not current.cached().competition.server_dice
    may_step_back = is_playing and has_own_dice and bool(game.rolls) and may_take_back(table)
    if game.result:
        return TurnStatus(may_step_back=may_step_back)
    if not is_playing:
        return TurnStatus(whose=_whose_roll_text(table), may_watch=True)
    turn = TurnStatus(
        is_playing=True,
        may_roll=table.may_roll,
        may_step_back=may_step_back,
        may_finish=table.may_end if table.team is None else not table.rivals_present,  # they are about to be seated
        may_watch=may_watch,
    )
    if table.team is None or not table.owners:
        return turn._replace(whose=_whose_roll_text(table))
    _take_seat(table)
    if table.is_rivals_roll:
        button = "Roll for them" if table.may_roll else "Their roll"
        return turn._replace(whose=_whose_roll_text(table), company=_company_text(table), button=button)
    whose = "Either of you may roll" if table.rivals and table.side is None else "Your roll"
    return turn._replace(whose=whose, company=_company_text(table), is_own=True)


def leave_seat(game: Game) -> None:
    """Give up the current user's seat at this game, if they have one."""
    if any(seat.who == current.player().who for seat in _seats(game)):
        presence.leave(current.access(), current.name(), game.number)


def _seats(game: Game) -> list[Seat]:
    taken = current.database_state().seats.get(current.cached().competition.name, ())
    return [seat for seat in taken if seat.game == game.number]


def _game_as_found(game: Game, player: Participant) -> LiveGameState:
    return LiveGameState(
        game=game,
        player=player,
        side=polling.state_of(game).side,
        owners=current.owners(),
        seats=[] if game.result else _seats(game),
        last_roll=None if player is _ONLOOKER else _last_roll(game),
        now=time.time(),
    )


def _take_seat(table: LiveGameState) -> None:
    own = next((seat for seat in table.seats if seat.who == table.player.who), None)
    if table.game.ready and (own is None or own.expires - table.now < _RENEW_SECONDS):
        # A read-only database accepts no results either, and its games can still be watched.
        with suppress(MachineError):
            presence.sit_down(current.access(), current.name(), table.game, _SEAT_SECONDS)


def _whose_roll_text(table: LiveGameState) -> str:
    either = [*table.players_of(table.game.visitor), *table.players_of(table.game.home)]
    names = (table.team_to_roll is not None and table.players_of(table.team_to_roll)) or either
    return f"{' or '.join(dict.fromkeys(names))} to roll" if names else ""


def _company_text(table: LiveGameState) -> str:
    rivals = join_all(table.rivals)
    if all(team in table.player.teams for team in (table.game.visitor, table.game.home)):
        return "Both teams are yours."
    if not rivals:
        return "The other team has no owner, so you roll for both."
    if table.rivals_present:
        return f"You are playing live with {rivals}."
    if table.rival_seats:
        return f"You have waited long enough for {rivals}."
    return f"With {rivals} away, you may roll for both."


def _last_roll(game: Game) -> LastRoll | None:
    if not game.rolls:
        return None
    key = "last roll", current.name(), game, current.database_state().links
    return auth.cached_for_polls(key, lambda: rolling.last_roll(app_state().host, current.name(), game))
