"""Follow the injuries that last into games whose teams are not known yet, such as those of the playoffs."""

import numpy as np

from engine.rules.matchup import Team
from league.competition.playing import team_of
from league.competition.playing_as import injuries_after, version_with
from league.competition.situation import Situation
from league.forecast.arrays import Flags, Ints, at


class Recovery:
    """Holds each team's strength in the games after its known ones, as its injured players return.

    `teams` starts with every entrant as it is after the last return, and goes on with the weaker forms before that.
    A player whose injury is longer than the rest of the competition never returns.
    """

    def __init__(self, situation: Situation) -> None:
        competition, layout = situation.competition, situation.competition.format
        most_games = layout.swiss_rounds + sum(_most_games_in_rounds(situation))
        # This is how many games after its known ones each team plays before its last return.
        self.waits = np.zeros(len(competition.entrants), np.intp)
        for place, games in situation.injuries_beyond.items():
            if games < most_games and (team := competition.moves[place].injured_team) is not None:
                self.waits[team] = max(self.waits[team], games)

        def form_after(team: int, games: int) -> Team:
            version = version_with(competition, team, injuries_after(situation, team, games))
            return team_of(competition.entrants[team], version)

        self.teams = [form_after(team, wait) for team, wait in enumerate(self.waits.tolist())]
        self.entrants = list(range(len(self.teams)))  # the entrant of each of `teams`
        self._forms = np.tile(np.array(self.entrants)[:, None], self.waits.max() + 1)  # by [team, games]
        for team, wait in enumerate(self.waits.tolist()):
            for games in range(wait):
                form = form_after(team, games)
                if not games or form != self.teams[-1]:
                    self.teams.append(form)
                    self.entrants.append(team)
                self._forms[team, games] = len(self.teams) - 1

    def forms(self, teams: Ints, games: Ints) -> Ints:
        """Return the places in `teams` of some entrants, after so many games beyond their known ones."""
        width = self._forms.shape[1]
        forms: Ints = self._forms.ravel().take(teams * width + np.minimum(games, width - 1))
        return forms


def _most_games_in_rounds(situation: Situation) -> list[int]:
    """Return for each round of series a number of games that no team can exceed in it."""
    rounds = situation.competition.format.rounds
    return [max(series.turn + len(series.hosts) for series in round_.series) for round_ in rounds]


class GamesBeyond:
    """Counts the games that each team has played beyond its known ones, in each run of a batch."""

    def __init__(self, recovery: Recovery, runs: int) -> None:
        self.waits = recovery.waits
        self.matter = bool(self.waits.any())  # if nobody returns, nothing needs counting
        self._counts = np.zeros((len(self.waits), runs if self.matter else 1), np.int16)

    def of(self, teams: Ints, runs: Ints) -> Ints:
        return at(self._counts, teams, runs)

    def is_waiting(self, teams: Ints, runs: Ints) -> Flags:
        """Check whether a player is still to return to each of these teams."""
        return self.of(teams, runs) < self.waits[teams]

    def add(self, teams: Ints, runs: Ints, games: Ints) -> None:
        self._counts[teams, runs] += games
