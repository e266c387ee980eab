"""Hold the current state of a competition: everything that `resolve` derives from its facts."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import Self, TypedDict, Unpack

from league.competition.facts import Competition, Game, Result
from league.competition.formats.format import WHOLE_FIELD, Round, Series
from league.competition.ranking.standings import Standings


class Labels(TypedDict, total=False):
    """Lists the facts that no game depends on."""

    name: str
    title: str | None
    followed: tuple[int, ...]
    notes: dict[int, str]


class SeriesState:
    """Holds the current state of one series. Each pair is in the order of its slots, and an unknown team is None."""

    def __init__(self, series: Series, round_: Round, first_number: int) -> None:
        self.series = series
        self.round = round_
        self.first_number = first_number  # the number of its first game; the others follow in order
        self.teams: tuple[int | None, int | None] = (None, None)
        self.seeds: tuple[int | None, int | None] = (None, None)
        self.court: int | None = None  # the team with home court
        self.wins = [series.head_start, 0]
        self.games: list[Game] = []
        self.winner: int | None = None
        self.loser: int | None = None
        self.finished = False
        self.needless = False  # its condition was not met, or its one game was dropped

    @property
    def played(self) -> list[Game]:
        return [game for game in self.games if game.result]

    def games_won(self, team: int | None) -> int:
        """Count the games that a team has won. Unlike `wins`, this leaves out any head start."""
        return sum(game.winner == team for game in self.played)


class Situation:
    """Holds a competition with its derived games, standings, series and champion."""

    def __init__(self, competition: Competition) -> None:
        self.competition = competition
        self.games: list[Game] = []  # in order of number
        self.opening_games: list[Game] = []  # in playing order
        self.opening_over = False
        self.byes: dict[int, int] = {}  # the team with the bye in each Swiss round that has been paired
        self.standings: Standings
        self.series: dict[str, SeriesState] = {}  # in order of play
        self.pools: dict[str, list[int] | None] = {}  # each pool's teams in order, or None until that is known
        self.waiting: set[int] = set()  # teams in a pool whose order is not known yet
        self.seeds: dict[int, int] = {}  # the seed of each team that has reached a series
        self.new_results: dict[int, Result] = {}  # the results that the `player` of `resolve` added
        self.stale: list[int] = []  # numbers of stored results whose game is gone, or has other teams or another host
        self.last_number = 0  # the highest number that a game could have
        # These two are by an injury's place among the moves. They are the games not yet begun that it will take, and
        # those of them that are not among `games` yet.
        self.injuries_left: dict[int, int] = {}
        self.injuries_beyond: dict[int, int] = {}

    def relabeled(self, **labels: Unpack[Labels]) -> Self:
        """Return a copy with new labels, without resolving the competition again."""
        situation = copy(self)
        situation.competition = self.competition._replace(**labels)
        return situation

    @cached_property
    def by_number(self) -> dict[int, Game]:
        return {game.number: game for game in self.games}

    @cached_property
    def in_playing_order(self) -> list[Game]:
        return sorted(self.games, key=attrgetter("playing_order"))

    @cached_property
    def played(self) -> list[Game]:
        """Return the games that have a result, including forfeits, in playing order."""
        return [game for game in self.in_playing_order if game.result]

    @cached_property
    def unplayed(self) -> list[Game]:
        return [game for game in self.in_playing_order if not game.result]

    @cached_property
    def games_of(self) -> dict[int, list[Game]]:
        """Return each team's games in playing order, including those to come."""
        games: dict[int, list[Game]] = {entrant.id: [] for entrant in self.competition.entrants}
        for game in self.in_playing_order:
            games[game.visitor].append(game)
            games[game.home].append(game)
        return games

    @cached_property
    def day_reached(self) -> int:
        """Return the day that the league has reached, or 0 before its first."""
        return day_reached(self.in_playing_order)

    @property
    def latest_game(self) -> Game | None:
        """Return the last game played up to the day reached. If there is none, return the last one played early."""
        scored = [game for game in self.played if game.score]
        return next(reversed([game for game in scored if game.day <= self.day_reached] or scored), None)

    @property
    def byes_won(self) -> dict[int, int]:
        """Return the byes that count as wins so far. A bye counts once its round has a result."""
        if self.opening_over or not self.byes:
            return self.byes
        last_round = max(self.byes)
        has_begun = any(game.result and game.round == last_round for game in self.games)
        return {number: team for number, team in self.byes.items() if number < last_round or has_begun}

    @cached_property
    def champion(self) -> int | None:
        if self.series:
            return next(reversed(self.series.values())).winner
        return self.standings.ranking(WHOLE_FIELD).order[0] if self.opening_over else None

    @property
    def deciding_series(self) -> SeriesState | None:
        """Return the last series that the champion played and won. This skips a second final that was not needed."""
        won = (state for state in reversed(self.series.values()) if state.games and state.winner == self.champion)
        return None if self.champion is None else next(won, None)

    def with_first_final(self, state: SeriesState) -> list[Game]:
        """Return the results of a series, after those of the first final if it is a second final."""
        first = state.series.rematch_of
        return [*(self.series[first].played if first else []), *state.played]


def day_reached(games: Sequence[Game]) -> int:
    """Return the day that best divides the played games from those to come, or 0 before the first day.

    The games must be in playing order. Each played game counts in favor of advancing to its day. Each unplayed game of
    an earlier day counts against, unless at least half of that day's games were played. So a game played early does not
    move the league forward, and a game left unplayed does not hold it back.
    """
    if all(game.result for game in games):
        return games[-1].day if games else 0
    reached = balance = best_balance = 0
    is_caught_up = True  # no game is unplayed between the day reached and this day
    for day, group in groupby(games, attrgetter("day")):
        days_games = list(group)
        played = sum(game.score is not None for game in days_games)
        unplayed = sum(game.result is None for game in days_games)
        balance += played
        if balance > best_balance or (is_caught_up and not unplayed):  # a day with only forfeits counts as reached
            reached, best_balance = day, balance
        is_caught_up = reached == day and not unplayed
        if unplayed > played:
            balance -= unplayed
    return reached
