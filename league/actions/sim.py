"""Auto-play."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from engine.errors import Field
from league.actions.editing import Edit, editing
from league.actions.frame import Access, Change, Outcome
from league.competition.days import Day, day_number
from league.competition.facts import Competition, Game, Result
from league.competition.naming import find_entrant
from league.competition.playing import auto_play
from league.competition.resolver import resolve
from league.errors import OptionError, about
from league.reports.views.wording import day_text
from league.text import counted


@dataclass(frozen=True, kw_only=True)
class SimRequest(Change):
    games: int | None = None
    days: int | None = None  # on which there are games
    until: Day | Literal["playoffs"] | None = None
    kept: Sequence[str] = ()  # teams at whose next game it stops


@dataclass(frozen=True, kw_only=True)
class Simmed(Outcome):
    played: Sequence[Game]
    left_begun: Sequence[Game]  # begun by hand, and so passed over
    stopped_at: Game | None  # the user's own game, if that is why it stopped


def sim(access: Access, request: SimRequest) -> Simmed:
    """Let the computer play, by default to the end."""
    given = [Field(name) for name in ("games", "days", "until") if getattr(request, name) is not None]
    if len(given) > 1:
        raise OptionError(given[0], " and ", given[1], " each say where to stop; give one of them.")
    if min(request.games or 0, request.days or 0) < 0:
        raise OptionError(given[0], " cannot be negative; give how many to play.")
    with editing(access, request) as edit:
        if earlier := edit.as_seen:
            # It touches the games that its user meant, not those that come next now.
            edit.check_unchanged(resolve(earlier.competition, _AutoPlayer(earlier.competition, request)).new_results)
        return play_on(edit, request)


def play_on(edit: Edit, request: SimRequest) -> Simmed:
    player = _AutoPlayer(edit.competition, request)
    after = resolve(edit.competition, player)
    played = [game for game in after.played if game.number in after.new_results]
    if played:
        games = counted(len(played), "game")
        span = " to ".join(dict.fromkeys(map(day_text, (played[0], played[-1]))))
        outcome = edit.save(after, f"auto-playing {games}", f"Played {games}, {span}.")
    else:
        outcome = edit.unchanged("There was nothing to play")
    left_begun, stopped_at = player.left_begun, player.kept_game
    if stopped_at is None and left_begun and len(left_begun) == len(after.unplayed):
        stopped_at = left_begun[0]
    return Simmed(**vars(outcome), played=played, left_begun=left_begun, stopped_at=stopped_at)


class _AutoPlayer:
    def __init__(self, competition: Competition, request: SimRequest) -> None:
        self.competition = competition
        self.request = request
        with about("kept"):
            self.kept = {find_entrant(competition.entrants, text).id for text in request.kept}
        until = request.until
        self.last_day = None if until is None or until == "playoffs" else day_number(competition, until, "until")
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
        if self.request.until == "playoffs":
            return game.series is not None
        if self.last_day is not None:
            return game.day > self.last_day
        return self.games == self.request.games or (len(self.days) == self.request.days and game.day not in self.days)
