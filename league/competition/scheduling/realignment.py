"""Fitting teams into a league's real meetings, and closing the gaps that others left, with few games changed."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from itertools import permutations

from league.competition.facts import Entrant

HOME, AWAY = 0, 1


def realigned(
    *,
    hosted: Sequence[Sequence[int]],
    real: Sequence[Entrant],
    entrants: Sequence[Entrant],
    places: Mapping[int, int],
    games: int,
    folding: Collection[int],
) -> list[list[int]]:
    """`hosted[home][visitor]` for the entrants. One with a real team's place keeps its totals; others play `games`."""
    table = _Meetings(hosted, real, entrants, places, [team.id for team in entrants if team.id not in folding])
    for team in table.teams:
        if team in places:
            table.short[HOME][team] += sum(hosted[places[team]])
            table.short[AWAY][team] += sum(row[places[team]] for row in hosted)
        else:
            table.short[HOME][team] += games // 2
            table.short[AWAY][team] += games - games // 2
    for team in table.teams:
        if team not in places:
            table.bring_in(team)
    table.trim()
    table.fill()
    return table.hosted


class _Meetings:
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
        self.short = ([0] * len(entrants), [0] * len(entrants))  # games still wanted, at home and away
        for home, visitor in permutations(places, 2):
            self._add(home, HOME, visitor, hosted[places[home]][places[visitor]])

    def bring_in(self, team: int) -> None:
        for side in (HOME, AWAY):
            while self.short[side][team] > 0:
                rival = max(self._rivals(team), key=lambda one: (self._owed(team, side, one), self._wants(one)))
                self._add(team, side, rival)

    def trim(self) -> None:
        for side in (HOME, AWAY):
            while self.short[side][team := min(self.teams, key=self.short[side].__getitem__)] < 0:
                met = [rival for rival in self._rivals(team) if self._games(team, side, rival)]
                rival = min(met, key=lambda one: (self.short[1 - side][one] >= 0, self._owed(team, side, one)))
                self._add(team, side, rival, -1)

    def fill(self) -> None:
        while self._wants(team := max(self.teams, key=self._wants)) > 0:
            side = HOME if self.short[HOME][team] >= self.short[AWAY][team] else AWAY
            if free := [rival for rival in self._rivals(team) if self._wants(rival) > 0]:
                rival = max(free, key=lambda one: (self.short[1 - side][one] > 0, self._owed(team, side, one)))
                self._add(team, side, rival)
            elif self._wants(team) > 1:
                # It alone is left wanting, and steps into the middle of a game between two others.
                pairs = [(one, other) for one, other in permutations(self._rivals(team), 2) if self.hosted[one][other]]
                if not pairs:
                    return
                home, visitor = min(pairs, key=lambda pair: self._owed(pair[0], HOME, pair[1]))
                self._add(home, HOME, visitor, -1)
                self._add(home, HOME, team)
                self._add(team, HOME, visitor)
            else:
                return

    def _rivals(self, team: int) -> list[int]:
        return [rival for rival in self.teams if rival != team]

    def _wants(self, team: int) -> int:
        return self.short[HOME][team] + self.short[AWAY][team]

    def _games(self, team: int, side: int, rival: int) -> int:
        return self.hosted[team][rival] if side == HOME else self.hosted[rival][team]

    def _owed(self, team: int, side: int, rival: int) -> Fraction:
        """How far a pair is below the usual for teams so near, on this floor above all."""
        usual = self.usual.get(_nearness(self.entrants[team], self.entrants[rival]), Fraction())
        return 3 * usual - 2 * self._games(team, side, rival) - self._games(team, 1 - side, rival)

    def _add(self, team: int, side: int, rival: int, games: int = 1) -> None:
        home, visitor = (team, rival) if side == HOME else (rival, team)
        self.hosted[home][visitor] += games
        self.short[HOME][home] -= games
        self.short[AWAY][visitor] -= games


def _nearness(one: Entrant, other: Entrant) -> int:
    return (one.conference == other.conference) * (1 + (one.division == other.division))
