"""Move a scheduled game to another day. The game keeps its number, and therefore its dice."""

import datetime
from collections.abc import Sequence
from itertools import count, groupby
from operator import attrgetter
from statistics import multimode

from engine.errors import WayOut
from league import limits
from league.competition.facts import Competition, Fixture, Game
from league.competition.scheduling.schedule import undated_fixtures
from league.competition.situation import Situation
from league.errors import GameError


def check_movable(situation: Situation, game: Game) -> None:
    if not can_move(situation, game):
        if game.number > len(situation.competition.fixtures):
            raise GameError(
                f"Game {game.number} takes its day from the games before it; only a scheduled game can be moved."
            )
        if game.score:
            raise GameError(
                f"Game {game.number} was already played; ", WayOut("clear", "clear"), " it first to move it."
            )
        raise GameError(f"Game {game.number} is forfeited because a team withdrew; undo the withdrawal to move it.")


def can_move(situation: Situation, game: Game) -> bool:
    return game.number <= len(situation.competition.fixtures) and not game.result


def allowed_days(situation: Situation) -> range:
    """Return the days that a game may be moved to."""
    days = [game.day for game in situation.opening_games]
    return range(max(1, min(days) - limits.DAYS_EARLIER), max(days) + limits.DAYS_LATER + 1)


def clashing_game(situation: Situation, game: Game, day: int) -> Game | None:
    """Return another game that one of this game's teams has on a day, if there is one."""
    return next((other for other in _other_games_of_teams(situation, game) if other.day == day), None)


def next_free_day(situation: Situation, game: Game, after: int) -> int:
    """Return the first day after `after` on which neither team has a game."""
    busy = {game.day, *(other.day for other in _other_games_of_teams(situation, game))}
    return next(day for day in count(after + 1) if day not in busy)


def move_game(competition: Competition, game: Game, day: int) -> Competition:
    """Return the competition with one game moved to a day."""
    fixtures = list(competition.fixtures)
    old = fixtures[game.number - 1]
    fixtures[game.number - 1] = (
        old._replace(date=datetime.date.fromordinal(day)) if old.date else old._replace(round=day)
    )
    first_dates = {game.number: old.date} | competition.first_dates if old.date else {}
    first_dates = {number: date for number, date in first_dates.items() if date != fixtures[number - 1].date}
    return competition._replace(fixtures=tuple(fixtures), first_dates=first_dates)


def as_first_scheduled(fixtures: Sequence[Fixture]) -> tuple[Fixture, ...]:
    """Put moved games back on their original days, where the schedule itself shows what those were.

    A moved game keeps its number. In a schedule with dates it also keeps its round, and the other games of that round
    still have the original date.
    """
    if not any(one.date for one in fixtures):
        return undated_fixtures((one.visitor, one.home) for one in fixtures)
    restored: list[Fixture] = []
    day_before = datetime.date.min
    rounds = [list(group) for _, group in groupby(fixtures, attrgetter("round"))]
    for games, next_games in zip(rounds, [*rounds[1:], []], strict=True):
        dates = sorted(one.date for one in games if one.date)
        day_after = max((one.date for one in next_games if one.date), default=datetime.date.max)
        fitting = [date for date in multimode(dates) if day_before < date < day_after]
        if len(fitting) == 1:
            day_before = fitting[0]
            games = [one._replace(date=day_before) for one in games]
        restored += games  # unchanged if the day is unclear, since a guess could move the wrong game
    return tuple(restored)


def _other_games_of_teams(situation: Situation, game: Game) -> list[Game]:
    """Return the other opening-stage games of this game's two teams."""
    games = (other for other in situation.opening_games if other.number != game.number)
    return [other for other in games if other.involves(game.visitor) or other.involves(game.home)]
