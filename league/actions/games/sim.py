"""Auto-play."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from engine.errors import Field, Part, Way
from league.actions.editing import Edit, editing
from league.actions.friends import owners
from league.actions.support.access import Access, Change, Outcome
from league.competition.days import Day, day_number
from league.competition.facts import Competition, Game, Result
from league.competition.naming import find_entrant
from league.competition.playing import auto_play
from league.competition.progress.waiting import next_game, playing_on
from league.competition.resolver import resolve
from league.competition.situation import Situation
from league.errors import FriendsGamesError, GameError, OptionError, about
from league.notices import notice
from league.reports.views.wording import day_text
from league.store.log import Action
from league.text import a_few, counted, listed

# What to do with the games of teams that other people own. "ask" refuses if there are any, for the user to choose.
Friends = Literal["ask", "play", "leave"]

_OVER = "start another competition to play again."


@dataclass(frozen=True, kw_only=True)
class SimRequest(Change):
    games: int | None = None
    days: int | None = None  # on which there are games
    until: Day | Literal["playoffs"] | None = None
    kept: Sequence[str] = ()  # teams whose games it leaves this once, as it always leaves the followed ones'
    followed_too: bool = False
    around: bool = False  # play on past the games that it leaves, and not stop at the first
    friends: Friends = "play"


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
            meant = resolve(earlier.competition, _AutoPlayer(edit, request, earlier.competition))
            edit.check_unchanged(meant.new_results)
        return play_on(edit, request)


def play_to_next_game(access: Access, request: Change) -> Simmed:
    """Play up to the user's next game, leaving friends' games to them. If there is none, play until that is known."""
    with editing(access, request) as edit:
        competition = edit.competition
        player = _AutoPlayer(edit, SimRequest(competition=competition.name, friends="leave"))
        if not player.own:
            advice: tuple[Part, ...] = (Way("follow", "choose one"), ", or name a game.")
            raise GameError(f"You follow no team in {competition.name}; ", *advice, field="game")
        if not playing_on(edit.situation.relabeled(followed=player.own)):
            names = listed([competition.entrants[team].name for team in player.own])
            advice = (Way("sim", "play the rest"), " or follow another team.") if edit.situation.unplayed else (_OVER,)
            raise GameError(f"There are no games left for {names}; ", *advice, field="game")
        if (earlier := edit.as_seen) and (meant := next_game(earlier.relabeled(followed=player.own))):
            edit.check_unchanged([meant.number])  # or it would play on to the one after
        after = resolve(competition, player)
        return _saved(edit, after if player.kept_game else _until_own_are_out(edit.situation, player), player)


def play_on(edit: Edit, request: SimRequest) -> Simmed:
    player = _AutoPlayer(edit, request)
    after = resolve(edit.competition, player)
    if request.friends == "ask" and player.played_for:
        raise FriendsGamesError(f"That would play {_games_of(player.played_for)}.")
    return _saved(edit, after, player)


def _until_own_are_out(situation: Situation, player: "_AutoPlayer") -> Situation:
    """Play a round at a time, with the opening stage as one."""
    while playing_on(situation.relabeled(followed=player.own)) and situation.unplayed:
        competition, first = situation.competition, situation.unplayed[0]
        situation = resolve(competition, partial(_play_in_round_of, first, player))
        if not situation.new_results:
            break
    return situation


def _play_in_round_of(first: Game, player: "_AutoPlayer", game: Game) -> Result | None:
    is_same_round = game.stage == first.stage and (game.series is None or game.round == first.round)
    is_free = not game.begun and not player.must_leave_to(game)
    return auto_play(player.competition, game) if is_same_round and is_free else None


def _games_of(people_by_game: Mapping[int, Sequence[str]]) -> str:
    names = dict.fromkeys(name for people in people_by_game.values() for name in people)
    return f"{counted(len(people_by_game), 'game')} of {a_few(list(names))}"


def _saved(edit: Edit, after: Situation, player: "_AutoPlayer") -> Simmed:
    stored = edit.competition.results
    played = [game for game in after.played if game.score and game.score != stored.get(game.number)]
    if played:
        games = counted(len(played), "game")
        span = " to ".join(dict.fromkeys(map(day_text, (played[0], played[-1]))))
        outcome = edit.save(after, Action("sim", f"auto-playing {games}"), f"Played {games}, {span}.")
    else:
        outcome = edit.unchanged("The next game is yours" if player.kept_game else "There was nothing to play")
    if left := {number: people for number, people in player.left_to.items() if number in after.by_number}:
        outcome = replace(outcome, notices=(*outcome.notices, notice("left", f"Left {_games_of(left)} unplayed.")))
    left_begun, stopped_at = player.left_begun, player.kept_game
    if stopped_at is None and left_begun and len(left_begun) == len(after.unplayed):
        stopped_at = left_begun[0]
    return Simmed(**vars(outcome), played=played, left_begun=left_begun, stopped_at=stopped_at)


class _AutoPlayer:
    """Plays each game that `resolve` meets, unless it is past the stop or is somebody's to play."""

    def __init__(self, edit: Edit, request: SimRequest, earlier: Competition | None = None) -> None:
        self.competition = competition = earlier or edit.competition
        self.request = request
        self.tables = edit.tables
        user = owners.player_of(edit.connection, edit.access, edit.stored)
        # A commissioner without a team shares the host's Play control, and so the teams at which it stops.
        self.own = tuple(user.teams) if edit.access.invite and user.teams else competition.followed
        self.friends = {
            team: names
            for team, names in owners.of_teams(edit.connection, edit.stored).items()
            if team not in user.teams
        }
        with about("kept"):
            self.kept = {find_entrant(competition.entrants, text).id for text in request.kept}
        self.kept.update(() if request.followed_too else self.own)
        until = request.until
        self.last_day = None if until is None or until == "playoffs" else day_number(competition, until, "until")
        self.games = 0
        self.days: set[int] = set()
        self.left_begun: list[Game] = []
        self.kept_game: Game | None = None
        self.left_to: dict[int, list[str]] = {}  # the people whose games it left, by game
        self.played_for: dict[int, list[str]] = {}  # and those whose games it played

    def __call__(self, game: Game) -> Result | None:
        if (self.kept_game and not self.request.around) or self._is_past_the_stop(game):
            return None
        if game.visitor in self.kept or game.home in self.kept:
            self.kept_game = self.kept_game or game
            return None
        if game.begun:
            self.left_begun.append(game)
            return None
        if people := self.must_leave_to(game):
            self.left_to[game.number] = people
            return None
        if friends := self._friends_in(game):
            self.played_for[game.number] = friends
        self.games += 1
        self.days.add(game.day)
        return auto_play(self.competition, game)

    def must_leave_to(self, game: Game) -> list[str]:
        """Return the people whose game this is, if the computer is not to play it."""
        return self.tables.others_at(game) or (self._friends_in(game) if self.request.friends == "leave" else [])

    def _friends_in(self, game: Game) -> list[str]:
        return [*self.friends.get(game.visitor, ()), *self.friends.get(game.home, ())]

    def _is_past_the_stop(self, game: Game) -> bool:
        if self.request.until == "playoffs":
            return game.series is not None
        if self.last_day is not None:
            return game.day > self.last_day
        return self.games == self.request.games or (len(self.days) == self.request.days and game.day not in self.days)
