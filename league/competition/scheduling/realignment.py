"""Adjust a league's real meetings for teams that were added, dropped or moved, changing as few games as possible."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from itertools import permutations

from league.competition.facts import Entrant

HOME, AWAY = 0, 1


def realign_meetings(
    *,
    hosted: Sequence[Sequence[int]],
    real: Sequence[Entrant],
    entrants: Sequence[Entrant],
    places: Mapping[int, int],
    games: int,
    folding: Collection[int],
) -> list[list[int]]:
    """Return `hosted[home][visitor]`, the number of games between each two entrants at each home court.

    An entrant that has a real team's place keeps that team's home and road totals. Any other plays `games` games.
    """
    meetings = _Meetings(hosted, real, entrants, places, [team.id for team in entrants if team.id not in folding])
    for team in meetings.teams:
        if team in places:
            meetings.needed[HOME][team] += sum(hosted[places[team]])
            meetings.needed[AWAY][team] += sum(row[places[team]] for row in hosted)
        else:
            meetings.needed[HOME][team] += games // 2
            meetings.needed[AWAY][team] += games - games // 2
    for team in meetings.teams:
        if team not in places:
            meetings.add_newcomer(team)
    meetings.trim()
    meetings.fill()
    return meetings.hosted


class _Meetings:
    """Holds the meetings while they are adjusted, and how many games each team still needs."""

    def __init__(
        self,
        hosted: Sequence[Sequence[int]],
        real: Sequence[Entrant],
        entrants: Sequence[Entrant],
        places: Mapping[int, int],
        teams: list[int],
    ) -> None:
        self.entrants, self.teams = entrants, teams
        pairs, games = Counter[int](), Counter[int]()
        for one, other in permutations(real, 2):
            pairs[_nearness(one, other)] += 1
            games[_nearness(one, other)] += hosted[one.id][other.id]
        self.usual = {nearness: Fraction(games[nearness], count) for nearness, count in pairs.items()}
        self.hosted = [[0] * len(entrants) for _ in entrants]
        self.needed = ([0] * len(entrants), [0] * len(entrants))  # games still needed, at home and away
        for home, visitor in permutations(places, 2):
            self._add(home, HOME, visitor, hosted[places[home]][places[visitor]])

    def add_newcomer(self, team: int) -> None:
        """Give a team that has no real team's place all its games."""
        for side in (HOME, AWAY):
            while self.needed[side][team] > 0:
                rival = max(
                    self._rivals(team), key=lambda one: (self._shortfall(team, side, one), self._games_needed(one))
                )
                self._add(team, side, rival)

    def trim(self) -> None:
        """Remove games from the teams that have too many at home or away."""
        for side in (HOME, AWAY):
            while self.needed[side][team := min(self.teams, key=self.needed[side].__getitem__)] < 0:
                met = [rival for rival in self._rivals(team) if self._games(team, side, rival)]
                rival = min(met, key=lambda one: (self.needed[1 - side][one] >= 0, self._shortfall(team, side, one)))
                self._add(team, side, rival, -1)

    def fill(self) -> None:
        """Add games for the teams that have too few."""
        while self._games_needed(team := max(self.teams, key=self._games_needed)) > 0:
            side = HOME if self.needed[HOME][team] >= self.needed[AWAY][team] else AWAY
            if free := [rival for rival in self._rivals(team) if self._games_needed(rival) > 0]:
                rival = max(free, key=lambda one: (self.needed[1 - side][one] > 0, self._shortfall(team, side, one)))
                self._add(team, side, rival)
            elif self._games_needed(team) > 1:
                # Only this team still needs games, so replace a game between two others with two games against it.
                pairs = [(one, other) for one, other in permutations(self._rivals(team), 2) if self.hosted[one][other]]
                if not pairs:
                    return
                home, visitor = min(pairs, key=lambda pair: self._shortfall(pair[0], HOME, pair[1]))
                self._add(home, HOME, visitor, -1)
                self._add(home, HOME, team)
                self._add(team, HOME, visitor)
            else:
                return

    def _rivals(self, team: int) -> list[int]:
        return [rival for rival in self.teams if rival != team]

    def _games_needed(self, team: int) -> int:
        return self.needed[HOME][team] + self.needed[AWAY][team]

    def _games(self, team: int, side: int, rival: int) -> int:
        return self.hosted[team][rival] if side == HOME else self.hosted[rival][team]

    def _shortfall(self, team: int, side: int, rival: int) -> Fraction:
        """Measure how far two teams are below the usual number of games for their nearness.

        This `side` counts double.
        """
        usual = self.usual.get(_nearness(self.entrants[team], self.entrants[rival]), Fraction())
        return 3 * usual - 2 * self._games(team, side, rival) - self._games(team, 1 - side, rival)

    def _add(self, team: int, side: int, rival: int, games: int = 1) -> None:
        home, visitor = (team, rival) if side == HOME else (rival, team)
        self.hosted[home][visitor] += games
        self.needed[HOME][home] -= games
        self.needed[AWAY][visitor] -= games


def _nearness(one: Entrant, other: Entrant) -> int:
    """Return 2 for teams in one division, 1 for teams in one conference, and otherwise 0."""
    return (one.conference == other.conference) * (1 + (one.division == other.division))
