"""Move a game to another day."""

import datetime
from dataclasses import dataclass

from league.actions.editing import editing
from league.actions.games.scoring import GameChange
from league.actions.support.access import Access, Outcome
from league.competition.attendance import rosters_of
from league.competition.days import Day, day_number
from league.competition.facts import Game
from league.competition.games import postponing
from league.competition.games.lookup import find_game, fixture_text
from league.competition.situation import Situation
from league.errors import GameError, errors_for_field
from league.reports.views.wording import date_text
from league.store.log import Action


@dataclass(frozen=True, kw_only=True)
class PostponeRequest(GameChange):
    day: Day


def postpone(access: Access, request: PostponeRequest) -> Outcome:
    with editing(access, request) as edit:
        situation = edit.situation
        with errors_for_field("game"):
            game = find_game(situation, request.game)
            postponing.check_movable(situation, game)
        with errors_for_field("day"):
            day = day_number(edit.competition, request.day, "day")
            if day == game.day:
                return edit.unchanged(f"Game {game.number} is on {_day_text(game, day)} already")
            _check_day(situation, game, day)
        was, now = _day_text(game, game.day), _day_text(game, day)
        done = f"Moved game {game.number}, {fixture_text(situation, game)}, from {was} to {now}."
        after = edit.resolve_or_refuse(postponing.move_game(edit.competition, game, day))
        if game.begun and rosters_of(after.competition, after.by_number[game.number]) != rosters_of(
            edit.competition, game
        ):
            raise GameError(
                f"Game {game.number} has begun, and other players are on its teams on {now}; finish or clear it.",
                field="day",
            )
        return edit.save(after, Action("postpone", f"moving game {game.number} to {now}", game.number), done)


def _check_day(situation: Situation, game: Game, day: int) -> None:
    allowed = postponing.allowed_days(situation)
    if day not in allowed:
        span = f"{_day_text(game, allowed[0])} to {_day_text(game, allowed[-1])}"
        raise GameError(f"That is too far from the other games; choose a day from {span}.")
    if other := postponing.clashing_game(situation, game, day):
        team = situation.competition.entrants[game.home if other.involves(game.home) else game.visitor]
        free = _day_text(game, postponing.next_free_day(situation, game, day))
        raise GameError(
            f"{team.name} would play twice on {_day_text(game, day)}, the day of its game {other.number}; "
            f"both teams are next free on {free}."
        )


def _day_text(game: Game, day: int) -> str:
    return date_text(datetime.date.fromordinal(day)) if game.date else f"day {day}"
