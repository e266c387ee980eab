"""Whose turn it is at a table, in the words of whoever is looking, and what they may press."""

import datetime
from typing import NamedTuple

from league.actions import rolling
from league.actions.frame import Outcome
from league.competition.facts import Game
from league.competition.turns import LastRoll, Owners, Seat, seat_of, team_to_roll
from league.text import listed
from league.web import current, permissions, stamps
from league.web.app_state import app_state


class Turn(NamedTuple):
    whose: str = ""  # empty where neither team has an owner with a link
    company: str = ""
    is_own: bool = False
    button: str = "Roll"
    may_roll: bool = False
    may_step_back: bool = False
    may_finish: bool = False


def sit_down(game: Game) -> frozenset[str]:
    """Count the asker in if the game is theirs. Gives those of its owners who are at the table."""
    owners, competition = current.owners(), current.edition().competition.name
    names, who = [*owners.get(game.visitor, ()), *owners.get(game.home, ())], current.person().name
    if who in names and current.person().role == "owner":
        app_state().presence.note(competition, game.number, who)
    return app_state().presence.among(competition, game.number, names)


def turn_at(game: Game) -> Turn:
    if game.result:
        return Turn()
    person, owners, present = current.person(), current.owners(), sit_down(game)
    side = stamps.state_of(game).side
    whose = _whose(game, team_to_roll(game, side), owners)
    if not permissions.may_play(game):
        return Turn(whose=whose)
    may_step_back = bool(game.begun) and not current.edition().competition.server_dice
    if person.role != "owner" or person.team is None:
        return Turn(whose=whose, may_roll=True, may_step_back=may_step_back, may_finish=True)
    last = _last_roll(game)
    seat = seat_of(person.team, game, side, owners, present, rolling.time_since(last))
    rivals = listed(list(seat.rivals))
    return Turn(
        whose=whose if seat.is_rivals_roll else "Either of you may roll" if rivals and side is None else "Your roll",
        company=_company(seat, rivals, is_present=not present.isdisjoint(seat.rivals)),
        is_own=not seat.is_rivals_roll,
        button="Roll" if not seat.is_rivals_roll else "Roll for them" if seat.may_roll else "Their roll",
        may_roll=seat.may_roll,
        may_step_back=may_step_back and last is not None and last.who == person.name,
        may_finish=seat.may_finish,
    )


def _whose(game: Game, team: int | None, owners: Owners) -> str:
    either = [*owners.get(game.visitor, ()), *owners.get(game.home, ())]
    names = either if team is None else owners.get(team, either)
    return f"{' or '.join(names)} to roll" if names else ""


def _company(seat: Seat, rivals: str, is_present: bool) -> str:
    if not rivals:
        return "The other team has no owner, so you roll for both."
    if seat.is_rival_there:
        return f"You are at the table with {rivals}."
    return f"You have waited a minute for {rivals}." if is_present else f"With {rivals} away, you may roll for both."


def note_roll(outcome: Outcome, number: int) -> None:
    """The asker made it just now, which spares the pages that follow a look at the log."""
    kept, game = app_state().editions.keep(outcome), outcome.situation.by_number[number]
    if kept.revision == outcome.revision:
        last = LastRoll(who=current.person().name, time=datetime.datetime.now(datetime.UTC))
        kept.remember(("last roll", number, kept.changed_at(game)), lambda: last)


def _last_roll(game: Game) -> LastRoll | None:
    kept = current.kept()
    key = "last roll", game.number, kept.changed_at(game)
    return kept.remember(key, lambda: rolling.last_roll(app_state().host, current.name(), game)) if game.begun else None
