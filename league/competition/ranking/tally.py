"""Count who has beaten whom, and by how many points."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from league.competition.facts import Game


def percentage(wins: int, losses: int) -> float:
    """Return a winning percentage, or 0.5 for no games.

    It is safe to compare two of these with ==. Equal fractions give the same float, and different records never do.
    """
    return wins / (wins + losses) if wins + losses else 0.5


class Tally:
    """Holds the totals of some games, indexed by entrant id. A forfeit or a bye is a win with no points."""

    def __init__(self, size: int, games: Iterable[Game] = (), byes: Iterable[int] = ()) -> None:
        self.wins = [0] * size
        self.losses = [0] * size
        self.remaining = [0] * size
        self.points_for = [0] * size
        self.points_against = [0] * size
        self.beat: list[Counter[int]] = [Counter() for _ in range(size)]
        self.lost_to: list[Counter[int]] = [Counter() for _ in range(size)]
        self._games = list(games)
        for game in self._games:
            self._add(game)
        for team in byes:
            self.wins[team] += 1

    def _add(self, game: Game) -> None:
        result, winner = game.result, game.winner
        if result is None or winner is None:
            self.remaining[game.visitor] += 1
            self.remaining[game.home] += 1
            return
        loser = game.opponent(winner)
        self.wins[winner] += 1
        self.losses[loser] += 1
        self.beat[winner][loser] = self.lost_to[loser][winner] = self.beat[winner].get(loser, 0) + 1
        if result.status == "forfeit":
            return
        self.points_for[game.visitor] += result.visitor_points
        self.points_against[game.visitor] += result.home_points
        self.points_for[game.home] += result.home_points
        self.points_against[game.home] += result.visitor_points

    @cached_property
    def margins(self) -> Counter[tuple[int, int]]:
        """Return how many more points each team has scored than each opponent, keyed by (team, opponent)."""
        margins: Counter[tuple[int, int]] = Counter()
        for game in self._games:
            if score := game.score:
                margins[game.home, game.visitor] += score.home_points - score.visitor_points
                margins[game.visitor, game.home] += score.visitor_points - score.home_points
        return margins

    def __getstate__(self) -> dict[str, object]:
        """Leave the games out when pickling. A forecast's workers need only the totals, not every roll."""
        return vars(self) | {"_games": [], "margins": self.margins}

    def played(self, team: int) -> int:
        return self.wins[team] + self.losses[team]

    def percentage(self, team: int) -> float:
        return percentage(self.wins[team], self.losses[team])

    def against(self, team: int, opponents: Iterable[int]) -> tuple[int, int]:
        """Return a team's wins and losses against some opponents."""
        beat, lost_to = self.beat[team], self.lost_to[team]
        wins = losses = 0
        for opponent in opponents:
            wins += beat.get(opponent, 0)
            losses += lost_to.get(opponent, 0)
        return wins, losses

    def games_behind(self, team: int, leader: int) -> float:
        return (self.wins[leader] - self.wins[team] + self.losses[team] - self.losses[leader]) / 2
