"""Auto-play."""

import datetime
from collections.abc import Sequence
from typing import Literal, NamedTuple

from league.actions.editing import Edit, editing
from league.competition.facts import Competition, Game, Result
from league.competition.naming import find_entrant
from league.competition.playing import auto_play
from league.competition.resolver import resolve
from league.competition.situation import Situation
from league.errors import OptionError
from league.importing.days import parse_day
from league.store import competitions
from league.store.database import Database
from league.text import counted


class SimOptions(NamedTuple):
    games: int | None = None
    days: int | None = None  # on which there are games
    until: str | None = None  # a date, a day's number or "playoffs"
    kept: Sequence[str] = ()  # teams whose games the user rolls


class Simmed(NamedTuple):
    situation: Situation
    played: list[Game]
    left_begun: list[Game]
    kept_game: Game | None  # at which it stopped


def sim(database: Database, name: str, options: SimOptions) -> Simmed:
    given = [f"--{option}" for option in ("games", "days", "until") if getattr(options, option) is not None]
    if len(given) > 1:
        raise OptionError(f"{' and '.join(given)} each say where to stop; give one of them.")
    if min(options.games or 0, options.days or 0) < 0:
        raise OptionError(f"{given[0]} cannot be negative; give how many to play.")
    with editing(database, name) as edit:
        return _sim(edit, options)


def create_and_sim(database: Database, competition: Competition) -> Simmed:
    with database.writing(create=True) as connection:
        competitions.add(connection, competition)
        return _sim(Edit(connection, competition.name), SimOptions())


def _sim(edit: Edit, options: SimOptions) -> Simmed:
    player = _AutoPlayer(edit.competition, options)
    situation = resolve(edit.competition, player)
    edit.save(situation, f"auto-playing {counted(len(situation.new_results), 'game')}")
    played = [game for game in situation.played if game.number in situation.new_results]
    return Simmed(situation, played, player.left_begun, player.kept_game)


class _AutoPlayer:
    def __init__(self, competition: Competition, options: SimOptions) -> None:
        self.competition = competition
        self.options = options
        self.kept = {find_entrant(competition.entrants, text).id for text in options.kept}
        self.until = _until(competition, options.until)
        self.games = 0
        self.days: set[int] = set()
        self.left_begun: list[Game] = []
        self.kept_game: Game | None = None

    def __call__(self, game: Game) -> Result | None:
        if self.kept_game or self._is_past_the_stop(game):
            return None
        if game.visitor in self.kept or game.home in self.kept:
            self.kept_game = game
            return None
        if game.begun:
            self.left_begun.append(game)
            return None
        self.games += 1
        self.days.add(game.day)
        return auto_play(self.competition, game)

    def _is_past_the_stop(self, game: Game) -> bool:
        if self.until == "playoffs":
            return game.series is not None
        if self.until is not None:
            return game.day > self.until
        return self.games == self.options.games or (len(self.days) == self.options.days and game.day not in self.days)


def _until(competition: Competition, text: str | None) -> int | Literal["playoffs"] | None:
    if text is None:
        return None
    if text.strip().lower() == "playoffs":
        return "playoffs"
    day = parse_day(competition, text, "--until")
    return day.toordinal() if isinstance(day, datetime.date) else day
