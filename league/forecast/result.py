"""Define the plain records that hold a finished forecast."""

from math import sqrt
from typing import NamedTuple

from league.forecast.milestones import Milestone

LIKELY = 0.8  # at least this share of the runs falls within a team's likely range of wins
MARGIN_95 = 1.96  # the number of standard errors in a 95% margin of error


class Chance(NamedTuple):
    """Holds the estimated chance of one outcome."""

    share: float  # the share of the runs in which it happened
    certain: bool = False  # whether the chance is proven to be 0 or 1, rather than only estimated as that


IMPOSSIBLE = Chance(0.0, True)


class Outlook(NamedTuple):
    """Holds one team's forecast. Its wins count only the opening stage."""

    team: int
    table: str  # the conference, group or whole field in which it is seeded
    mean_wins: float
    wins_error: float  # the standard error of that mean
    likely_wins: tuple[int, int]
    games: int
    seeds: list[Chance]  # one for each seed, before any play-in; empty if the seeds were given in advance
    play_in: Chance
    playoffs: Chance
    rounds: list[Chance]  # one for each of the forecast's rounds
    title: Chance


class Swing(NamedTuple):
    """Holds the chosen team's chance of reaching a goal, for each of the two results of one game."""

    if_visitor_wins: float
    if_home_wins: float
    error: float  # the standard error of their difference

    @property
    def size(self) -> float:
        return abs(self.if_home_wins - self.if_visitor_wins)


class KeyGame(NamedTuple):
    """Describes a game whose result clearly changes the chosen team's chances."""

    number: int
    # Whether a home win helps the team. This follows the largest swing that clearly exceeds its sampling error.
    home_is_best: bool
    playoffs: Swing
    title: Swing


class Forecast(NamedTuple):
    """Holds every team's chances, and the key games of the chosen team, if there is one."""

    runs: int
    seed: int
    rounds: list[Milestone]  # without the play-in
    teams: list[Outlook]  # by entrant id
    team: int | None
    key_games: list[KeyGame]  # the games that matter to that team, most important first
    roles_from_records: bool = False  # whether the teams' own role ratings were too varied to use

    @property
    def error(self) -> float:
        """Return the largest standard error that any of the chances can have."""
        return 0.5 / sqrt(self.runs)
