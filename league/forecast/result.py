"""A forecast, as plain records."""

from math import sqrt
from typing import NamedTuple

from league.forecast.milestones import Milestone

LIKELY = 0.8  # of the runs, at least, fall within a team's likely range of wins
MARGIN_95 = 1.96  # standard errors


class Chance(NamedTuple):
    share: float  # of the runs
    certain: bool = False  # it is proven to be 0 or 1, and did not merely come out so


IMPOSSIBLE = Chance(0.0, True)


class Outlook(NamedTuple):
    """One team's forecast. Wins are those of the opening stage."""

    team: int
    table: str  # in which it is seeded
    mean_wins: float
    wins_error: float  # the standard error of that mean
    likely_wins: tuple[int, int]
    games: int
    seeds: list[Chance]  # each place in its table, before any play-in; empty if seeds were given in advance
    play_in: Chance
    playoffs: Chance
    rounds: list[Chance]  # one for each of the forecast's rounds
    title: Chance


class Swing(NamedTuple):
    """The chosen team's chance of something after each result of a game."""

    if_visitor_wins: float
    if_home_wins: float
    error: float  # the standard error of their difference

    @property
    def size(self) -> float:
        return abs(self.if_home_wins - self.if_visitor_wins)


class KeyGame(NamedTuple):
    number: int
    home_is_best: bool  # by the swing that stands clear of the sampling error; the other may be noise
    playoffs: Swing
    title: Swing


class Forecast(NamedTuple):
    runs: int
    seed: int
    rounds: list[Milestone]  # without the play-in
    teams: list[Outlook]  # by entrant id
    team: int | None
    key_games: list[KeyGame]  # for that team, the weightiest first
    roles_from_records: bool = False  # the teams' own role ratings were too varied to use

    @property
    def error(self) -> float:
        """The largest standard error that a chance can have."""
        return 0.5 / sqrt(self.runs)
