"""Expected wins: what the records say, what the rules make of them, and what the dice then did."""

from collections.abc import Sequence
from math import fsum, sqrt
from typing import NamedTuple

from league.competition.situation import Situation
from league.competition.team_versions import TeamVersion
from league.stats.games import games_by_team
from league.stats.pregame_chances import chances


class Expectation(NamedTuple):
    """One team's, over games that had points."""

    games: int
    wins: int
    real: float  # the wins that its record stands for in these games
    expected: float
    variance: float  # of its wins, from the dice alone

    @property
    def luck(self) -> float:
        return self.wins - self.expected

    @property
    def bias(self) -> float:
        return self.expected - self.real


class Expectations(NamedTuple):
    teams: dict[int, Expectation]  # of those that have played, most wins first
    opening_only: bool  # a league's postseason is left out
    by_pace: bool  # `real` is the team's own percentage, not weighed against the opponents met
    standard_crew: bool


class Spread(NamedTuple):
    """Root mean squares over some teams, in wins."""

    luck: float
    fair_luck: float  # what fair dice give on average
    bias: float


def expectations(situation: Situation, first_day: int = 0, team: int | None = None) -> Expectations:
    """For every team, or for just one."""
    competition = situation.competition
    entrants = competition.entrants
    is_league = competition.kind == "season" and competition.format.opening is not None
    # A real record was earned against this very league. Any other must be weighed against the opponents met here.
    by_pace = is_league and competition.year is not None
    counted = situation.opening_games if is_league else situation.games
    games = [game for game in counted if game.score and game.day >= first_day]
    games = games if team is None else [game for game in games if game.involves(team)]
    odds = chances(competition, games)
    teams = {}
    for one, own in games_by_team(games).items():
        if team not in (None, one):
            continue
        entrant = entrants[one]
        if by_pace:
            real = entrant.wins * len(own) / (entrant.wins + entrant.losses)
        else:
            meetings = ((competition.team_in(game, one), competition.team_in(game, game.opponent(one))) for game in own)
            real = fsum(_log5(ours, theirs) for ours, theirs in meetings)
        each = [odds.of(game, one) for game in own]
        teams[one] = Expectation(
            games=len(own),
            wins=sum(game.winner == one for game in own),
            real=real,
            expected=fsum(each),
            variance=fsum(chance * (1 - chance) for chance in each),
        )
    order = sorted(teams, key=lambda one: (-teams[one].wins, -teams[one].expected, one))
    return Expectations({one: teams[one] for one in order}, is_league, by_pace, odds.standard_crew)


def spread(teams: Sequence[Expectation]) -> Spread:
    return Spread(
        luck=sqrt(fsum(team.luck**2 for team in teams) / len(teams)),
        fair_luck=sqrt(fsum(team.variance for team in teams) / len(teams)),
        bias=sqrt(fsum(team.bias**2 for team in teams) / len(teams)),
    )


def _log5(team: TeamVersion, rival: TeamVersion) -> float:
    ours, theirs = team.wins * rival.losses, rival.wins * team.losses
    return ours / (ours + theirs) if ours + theirs else 0.5
