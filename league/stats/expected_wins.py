"""Compare each team's wins with what its record predicts and with what the rules make likely."""

from collections.abc import Sequence
from math import fsum, sqrt
from typing import NamedTuple

from league.competition.playing_as import unmoved_setup, unmoved_version
from league.competition.situation import Situation
from league.competition.team_versions import TeamVersion
from league.stats.games import games_by_team
from league.stats.pregame_chances import chances


class Expectation(NamedTuple):
    """Holds one team's actual and expected wins. Forfeits are not counted."""

    games: int
    wins: int
    real: float  # the wins that its record predicts for these games
    expected: float  # the sum of its exact chances of winning
    variance: float  # the variance of its wins that comes from the dice alone
    moves: float = 0.0  # the part of `expected` that comes from the draft and the moves, its opponents' included

    @property
    def luck(self) -> float:
        """Return the wins that the team gained or lost through the dice."""
        return self.wins - self.expected

    @property
    def bias(self) -> float:
        """Return the wins that the team gained or lost through the game's rules."""
        return self.expected - self.moves - self.real


class Expectations(NamedTuple):
    """Holds the expected wins of every team, and how they were calculated."""

    teams: dict[int, Expectation]  # the teams that have played, the most wins first
    opening_only: bool  # true for a league, whose postseason is left out
    by_pace: bool  # true if `real` uses the team's own percentage, with no adjustment for its opponents
    standard_crew: bool


class Spread(NamedTuple):
    """Holds the typical size of luck and bias over some teams, as root mean squares in wins."""

    luck: float
    fair_luck: float  # what fair dice give on average
    bias: float


def expectations(situation: Situation, first_day: int = 0, team: int | None = None) -> Expectations:
    """Return the expected wins of every team, or of one team, from `first_day` on."""
    competition = situation.competition
    entrants = competition.entrants
    is_league = competition.kind == "season" and competition.format.opening is not None
    # A real record was earned against this same league. Any other must be adjusted for the opponents here.
    by_pace = is_league and competition.year is not None
    counted = situation.opening_games if is_league else situation.games
    games = [game for game in counted if game.score and game.day >= first_day]
    games = games if team is None else [game for game in games if game.involves(team)]
    odds = chances(competition, games)
    has_moves = competition.moves or competition.draft
    unmoved_odds = chances(competition, games, unmoved_setup) if has_moves else odds
    teams = {}
    for team_id, own_games in games_by_team(games).items():
        if team not in (None, team_id):
            continue
        entrant = entrants[team_id]
        if by_pace:
            real = entrant.wins * len(own_games) / (entrant.wins + entrant.losses)
        else:
            meetings = (
                (
                    unmoved_version(competition, game, team_id),
                    unmoved_version(competition, game, game.opponent(team_id)),
                )
                for game in own_games
            )
            real = fsum(_log5(ours, theirs) for ours, theirs in meetings)
        win_chances = [odds.for_team(game, team_id) for game in own_games]
        teams[team_id] = Expectation(
            games=len(own_games),
            wins=sum(game.winner == team_id for game in own_games),
            real=real,
            expected=fsum(win_chances),
            variance=fsum(chance * (1 - chance) for chance in win_chances),
            moves=fsum(win_chances) - fsum(unmoved_odds.for_team(game, team_id) for game in own_games),
        )
    order = sorted(teams, key=lambda team_id: (-teams[team_id].wins, -teams[team_id].expected, team_id))
    return Expectations({team_id: teams[team_id] for team_id in order}, is_league, by_pace, odds.standard_crew)


def spread(teams: Sequence[Expectation]) -> Spread:
    return Spread(
        luck=sqrt(fsum(team.luck**2 for team in teams) / len(teams)),
        fair_luck=sqrt(fsum(team.variance for team in teams) / len(teams)),
        bias=sqrt(fsum(team.bias**2 for team in teams) / len(teams)),
    )


def _log5(team: TeamVersion, rival: TeamVersion) -> float:
    """Return the chance that a team beats a rival, estimated from their records with the log5 formula."""
    ours, theirs = team.wins * rival.losses, rival.wins * team.losses
    return ours / (ours + theirs) if ours + theirs else 0.5
