"""Whose turn it is at a table, in the words of whoever is looking, and what they may press."""

import time
from contextlib import suppress
from typing import NamedTuple

from flask import request

from league.actions.friends import presence
from league.actions.games import rolling
from league.competition.facts import Game
from league.competition.games.turns import LastRoll, Player, Seat, Table, may_take_back
from league.errors import MachineError
from league.text import listed
from league.web import current, polling
from league.web.access import auth, permissions
from league.web.app_state import app_state

# An open table takes its seat for so many seconds, and again when so few are left.
_STAY_SECONDS, _RENEW_SECONDS = 25, 15
_ONLOOKER = Player(who="", teams=(), is_commissioner=False)


class Turn(NamedTuple):
    whose: str = ""  # empty where neither team has an owner
    company: str = ""
    is_own: bool = False
    button: str = "Roll"
    is_playing: bool = False  # they have the dice before them, and are not just looking on
    may_roll: bool = False
    may_step_back: bool = False
    may_finish: bool = False
    may_look_on: bool = False  # the game is a friend's, in which they need not take part


def turn_at(game: Game) -> Turn:
    """Seat the asker if they play in this game, and return how the table stands for them."""
    if not permissions.may_play(game):
        return Turn() if game.result else Turn(whose=_whose(_table(game, _ONLOOKER)))
    table = _table(game, current.player())
    may_look_on = any(map(game.involves, table.owners)) and not any(map(game.involves, table.player.teams))
    is_playing = not (may_look_on and "watch" in request.args)
    has_own_dice = not current.cached().competition.server_dice
    may_step_back = is_playing and has_own_dice and bool(game.rolls) and may_take_back(table)
    if game.result:
        return Turn(may_step_back=may_step_back)
    if not is_playing:
        return Turn(whose=_whose(table), may_look_on=True)
    turn = Turn(
        is_playing=True,
        may_roll=table.may_roll,
        may_step_back=may_step_back,
        may_finish=table.may_end if table.team is None else not table.rivals_there,  # they are about to be seated
        may_look_on=may_look_on,
    )
    if table.team is None or not table.owners:
        return turn._replace(whose=_whose(table))
    _sit_down(table)
    if table.is_rivals_roll:
        button = "Roll for them" if table.may_roll else "Their roll"
        return turn._replace(whose=_whose(table), company=_company(table), button=button)
    whose = "Either of you may roll" if table.rivals and table.side is None else "Your roll"
    return turn._replace(whose=whose, company=_company(table), is_own=True)


def stand_up(game: Game) -> None:
    """Give up the asker's seat at this game, if they have one."""
    if any(seat.who == current.player().who for seat in _seats(game)):
        presence.leave(current.access(), current.name(), game.number)


def _seats(game: Game) -> list[Seat]:
    taken = current.reading().seats.get(current.cached().competition.name, ())
    return [seat for seat in taken if seat.game == game.number]


def _table(game: Game, player: Player) -> Table:
    return Table(
        game=game,
        player=player,
        side=polling.state_of(game).side,
        owners=current.owners(),
        seats=[] if game.result else _seats(game),
        last_roll=None if player is _ONLOOKER else _last_roll(game),
        now=time.time(),
    )


def _sit_down(table: Table) -> None:
    own = next((seat for seat in table.seats if seat.who == table.player.who), None)
    if table.game.ready and (own is None or own.expires - table.now < _RENEW_SECONDS):
        # A database that cannot be written takes no result either, and its tables can still be looked at.
        with suppress(MachineError):
            presence.sit_down(current.access(), current.name(), table.game, _STAY_SECONDS)


def _whose(table: Table) -> str:
    either = [*table.players_of(table.game.visitor), *table.players_of(table.game.home)]
    names = (table.team_to_roll is not None and table.players_of(table.team_to_roll)) or either
    return f"{' or '.join(dict.fromkeys(names))} to roll" if names else ""


def _company(table: Table) -> str:
    rivals = listed(table.rivals)
    if all(team in table.player.teams for team in (table.game.visitor, table.game.home)):
        return "Both teams are yours."
    if not rivals:
        return "The other team has no owner, so you roll for both."
    if table.rivals_there:
        return f"You are at the table with {rivals}."
    if table.rival_seats:
        return f"You have waited long enough for {rivals}."
    return f"With {rivals} away, you may roll for both."


def _last_roll(game: Game) -> LastRoll | None:
    if not game.rolls:
        return None
    key = "last roll", current.name(), game, current.reading().links
    return auth.reused_by_polls(key, lambda: rolling.last_roll(app_state().host, current.name(), game))
