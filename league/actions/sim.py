"""Auto-play."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from engine.errors import Field, Part, Way
from league.actions.editing import Edit, editing
from league.actions.frame import Access, Change, Outcome
from league.competition.days import Day, day_number
from league.competition.facts import Competition, Game, Result
from league.competition.following import next_game, playing_on
from league.competition.naming import find_entrant
from league.competition.playing import auto_play
from league.competition.resolver import resolve
from league.competition.situation import Situation
from league.errors import GameError, OptionError, about
from league.reports.views.wording import day_text
from league.text import counted, listed

_OVER = "start another competition to play again."


@dataclass(frozen=True, kw_only=True)
class SimRequest(Change):
    games: int | None = None
    days: int | None = None  # on which there are games
    until: Day | Literal["playoffs"] | None = None
    kept: Sequence[str] = ()  # teams whose games it leaves this once, as it always leaves the followed ones'
    followed_too: bool = False
    around: bool = False  # play on past the games that it leaves, and not stop at the first


@dataclass(frozen=True, kw_only=True)
class Simmed(Outcome):
    played: Sequence[Game]
    left_begun: Sequence[Game]  # begun by hand, and so passed over
    stopped_at: Game | None  # the first of the user's own games that it came to


def sim(access: Access, request: SimRequest) -> Simmed:
    """Let the computer play, by default up to a followed team's game or the end."""
    given = [Field(name) for name in ("games", "days", "until") if getattr(request, name) is not None]
    if len(given) > 1:
        raise OptionError(given[0], " and ", given[1], " each say where to stop; give one of them.")
    if min(request.games or 0, request.days or 0) < 0:
        raise OptionError(given[0], " cannot be negative; give how many to play.")
    if request.followed_too and request.around:
        raise OptionError(Field("followed_too"), " plays your games and ", Field("around"), " leaves them; give one.")
    with editing(access, request) as edit:
        if earlier := edit.as_seen:
            # It touches the games that its user meant, not those that come next now.
            edit.check_unchanged(resolve(earlier.competition, _AutoPlayer(earlier.competition, request)).new_results)
        return play_on(edit, request)


def play_to_next_game(access: Access, request: Change) -> Simmed:
    """Play up to a followed team's next game. If it turns out to have none, play only until that is known."""
    with editing(access, request) as edit:
        competition = edit.competition
        if not competition.followed:
            advice: tuple[Part, ...] = (Way("follow", "choose one"), ", or name a game.")
            raise GameError(f"You follow no team in {competition.name}; ", *advice, field="game")
        if not playing_on(edit.situation):
            names = listed([competition.entrants[team].name for team in competition.followed])
            advice = (Way("sim", "play the rest"), " or follow another team.") if edit.situation.unplayed else (_OVER,)
            raise GameError(f"There are no games left for {names}; ", *advice, field="game")
        if (earlier := edit.as_seen) and (meant := next_game(earlier)):
            edit.check_unchanged([meant.number])  # or it would play on to the one after
        player = _AutoPlayer(competition, SimRequest(competition=competition.name))
        after = resolve(competition, player)
        return _saved(edit, after if player.kept_game else _until_followed_are_out(edit.situation), player)


def play_on(edit: Edit, request: SimRequest) -> Simmed:
    player = _AutoPlayer(edit.competition, request)
    return _saved(edit, resolve(edit.competition, player), player)


def _until_followed_are_out(situation: Situation) -> Situation:
    """A round at a time, with the opening stage as one."""
    while playing_on(situation) and situation.unplayed:
        competition, first = situation.competition, situation.unplayed[0]
        situation = resolve(competition, partial(_play_in_round_of, first, competition))
        if not situation.new_results:
            break
    return situation


def _play_in_round_of(first: Game, competition: Competition, game: Game) -> Result | None:
    is_same_round = game.stage == first.stage and (game.series is None or game.round == first.round)
    return auto_play(competition, game) if is_same_round and not game.begun else None


def _saved(edit: Edit, after: Situation, player: "_AutoPlayer") -> Simmed:
    stored = edit.competition.results
    played = [game for game in after.played if game.score and game.score != stored.get(game.number)]
    if played:
        games = counted(len(played), "game")
        span = " to ".join(dict.fromkeys(map(day_text, (played[0], played[-1]))))
        outcome = edit.save(after, f"auto-playing {games}", f"Played {games}, {span}.")
    else:
        outcome = edit.unchanged("The next game is yours" if player.kept_game else "There was nothing to play")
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
        self.kept.update(() if request.followed_too else competition.followed)
        until = request.until
        self.last_day = None if until is None or until == "playoffs" else day_number(competition, until, "until")
        self.games = 0
        self.days: set[int] = set()
        self.left_begun: list[Game] = []
        self.kept_game: Game | None = None

    def __call__(self, game: Game) -> Result | None:
        if (self.kept_game and not self.request.around) or self._is_past_the_stop(game):
            return None
        if game.visitor in self.kept or game.home in self.kept:
            self.kept_game = self.kept_game or game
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
