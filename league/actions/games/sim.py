"""Let the computer play a competition's games."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from engine.errors import Field, MessagePart, WayOut
from league.actions.editing import Edit, editing
from league.actions.friends import owners
from league.actions.support.access import Access, Change, Outcome
from league.competition.days import Day, day_number
from league.competition.facts import Competition, Game, Result
from league.competition.naming import find_entrant
from league.competition.playing import auto_play
from league.competition.progress.draft_first import check_draft_is_over
from league.competition.progress.waiting import followed_teams_still_in, next_game
from league.competition.resolver import resolve
from league.competition.situation import Situation
from league.errors import FriendsGamesError, GameError, OptionError, errors_for_field
from league.notices import notice
from league.reports.views.wording import day_text
from league.store.log import Action
from league.text import count_of, join_all, join_few

# What to do with the games of teams that other people own. "ask" refuses if there are any, so the user can choose.
Friends = Literal["ask", "play", "leave"]


@dataclass(frozen=True, kw_only=True)
class SimRequest(Change):
    games: int | None = None
    days: int | None = None  # only days with games count
    until: Day | Literal["playoffs"] | None = None
    kept: Sequence[str] = ()  # teams to treat as followed, for this request only
    followed_too: bool = False
    around: bool = False  # skip the user's games, instead of stopping at the first
    friends: Friends = "play"


@dataclass(frozen=True, kw_only=True)
class SimOutcome(Outcome):
    played: Sequence[Game]
    left_begun: Sequence[Game]  # skipped because they were begun by hand
    stopped_at: Game | None  # the first of the user's own games that was reached


def sim(access: Access, request: SimRequest) -> SimOutcome:
    """Let the computer play, by default up to a followed team's game or the end."""
    given = [Field(name) for name in ("games", "days", "until") if getattr(request, name) is not None]
    if len(given) > 1:
        raise OptionError(given[0], " and ", given[1], " each say where to stop; give one of them.")
    if min(request.games or 0, request.days or 0) < 0:
        raise OptionError(given[0], " cannot be negative; give how many to play.")
    if request.followed_too and request.around:
        raise OptionError(Field("followed_too"), " plays your games and ", Field("around"), " leaves them; give one.")
    with editing(access, request) as edit:
        check_draft_is_over(edit.competition)
        if earlier := edit.as_seen:
            # Check the games that the user meant to play, which may not be the ones that come next now.
            meant = resolve(earlier.competition, _AutoPlayer(edit, request, earlier.competition))
            edit.check_unchanged(meant.new_results)
        return sim_and_save(edit, request)


def play_to_next_game(access: Access, request: Change) -> SimOutcome:
    """Play up to the user's next game, and leave friends' games to them.

    If the user has no game scheduled, play until one is scheduled or their teams are out.
    """
    with editing(access, request) as edit:
        competition = edit.competition
        check_draft_is_over(competition)
        player = _AutoPlayer(edit, SimRequest(competition=competition.name, friends="leave"))
        if not player.own_teams:
            advice: tuple[MessagePart, ...] = (WayOut("follow", "choose one"), ", or name a game.")
            raise GameError(f"You follow no team in {competition.name}; ", *advice, field="game")
        if not followed_teams_still_in(edit.situation.relabeled(followed=player.own_teams)):
            names = join_all([competition.entrants[team].name for team in player.own_teams])
            if edit.situation.unplayed:
                advice = (WayOut("sim", "play the rest"), " or follow another team.")
            else:
                advice = ("start another season or tournament to play again.",)
            raise GameError(f"There are no games left for {names}; ", *advice, field="game")
        if (earlier := edit.as_seen) and (meant := next_game(earlier.relabeled(followed=player.own_teams))):
            edit.check_unchanged([meant.number])  # otherwise it would continue to the game after that one
        after = resolve(competition, player)
        return _save(edit, after if player.first_own_game else _play_until_eliminated(edit.situation, player), player)


def sim_and_save(edit: Edit, request: SimRequest) -> SimOutcome:
    """Let the computer play within an open edit, and save the results."""
    player = _AutoPlayer(edit, request)
    after = resolve(edit.competition, player)
    if request.friends == "ask" and player.played_for:
        raise FriendsGamesError(f"That would play {_games_of(player.played_for)}.")
    return _save(edit, after, player)


def _play_until_eliminated(situation: Situation, player: "_AutoPlayer") -> Situation:
    """Play one round at a time until the user's teams are out. The opening stage counts as one round."""
    while followed_teams_still_in(situation.relabeled(followed=player.own_teams)) and situation.unplayed:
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
    return f"{count_of(len(people_by_game), 'game')} of {join_few(list(names))}"


def _save(edit: Edit, after: Situation, player: "_AutoPlayer") -> SimOutcome:
    stored = edit.competition.results
    played = [game for game in after.played if game.score and game.score != stored.get(game.number)]
    if played:
        games = count_of(len(played), "game")
        span = " to ".join(dict.fromkeys(map(day_text, (played[0], played[-1]))))
        outcome = edit.save(after, Action("sim", f"auto-playing {games}"), f"Played {games}, {span}.")
    else:
        outcome = edit.unchanged("The next game is yours" if player.first_own_game else "There was nothing to play")
    if left := {number: people for number, people in player.left_to.items() if number in after.by_number}:
        outcome = replace(outcome, notices=(*outcome.notices, notice("left", f"Left {_games_of(left)} unplayed.")))
    left_begun, stopped_at = player.left_begun, player.first_own_game
    if stopped_at is None and left_begun and len(left_begun) == len(after.unplayed):
        stopped_at = left_begun[0]
    return SimOutcome(**vars(outcome), played=played, left_begun=left_begun, stopped_at=stopped_at)


class _AutoPlayer:
    """Plays each game that `resolve` reaches, unless it is past the stopping point or a person is to play it."""

    def __init__(self, edit: Edit, request: SimRequest, earlier: Competition | None = None) -> None:
        self.competition = competition = earlier or edit.competition
        self.request = request
        self.live_games = edit.live_games
        user = owners.acting_player(edit.connection, edit.access, edit.stored)
        # A commissioner without a team uses the host's Play control, so play stops at the host's teams.
        self.own_teams = tuple(user.teams) if edit.access.invite and user.teams else competition.followed
        self.friends = {
            team: names
            for team, names in owners.team_owners(edit.connection, edit.stored).items()
            if team not in user.teams
        }
        with errors_for_field("kept"):
            self.kept = {find_entrant(competition.entrants, text).id for text in request.kept}
        self.kept.update(() if request.followed_too else self.own_teams)
        until = request.until
        self.last_day = None if until is None or until == "playoffs" else day_number(competition, until, "until")
        self.games = 0
        self.days: set[int] = set()
        self.left_begun: list[Game] = []
        self.first_own_game: Game | None = None
        self.left_to: dict[int, list[str]] = {}  # by game, the people whose games it left unplayed
        self.played_for: dict[int, list[str]] = {}  # by game, the people whose games it played

    def __call__(self, game: Game) -> Result | None:
        if (self.first_own_game and not self.request.around) or self._is_past_the_stop(game):
            return None
        if game.visitor in self.kept or game.home in self.kept:
            self.first_own_game = self.first_own_game or game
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
        """Return the people who must play this game, or an empty list if the computer may play it."""
        return self.live_games.others_at(game) or (self._friends_in(game) if self.request.friends == "leave" else [])

    def _friends_in(self, game: Game) -> list[str]:
        return [*self.friends.get(game.visitor, ()), *self.friends.get(game.home, ())]

    def _is_past_the_stop(self, game: Game) -> bool:
        if self.request.until == "playoffs":
            return game.series is not None
        if self.last_day is not None:
            return game.day > self.last_day
        is_a_day_too_many = len(self.days) == self.request.days and game.day not in self.days
        return self.games == self.request.games or is_a_day_too_many
