"""The arithmetic of magic numbers, for teams that need not play equally many games."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from league.competition.facts import Game
from league.competition.standings import UNPLACED, Standings


class Reach(NamedTuple):
    """The records that a team can end with: from `wins` to `wins + left`, out of `games`."""

    wins: int
    left: int
    games: int

    @classmethod
    def of(cls, standings: Standings, team: int) -> "Reach":
        tally = standings.tally
        games = tally.played(team) + tally.remaining[team]
        wins, games = (tally.wins[team], games) if games else (1, 2)  # no games count as .500
        return cls(wins - UNPLACED * games * (team in standings.unplaced), tally.remaining[team], games)

    @property
    def worst(self) -> float:
        return self.wins / self.games

    @property
    def best(self) -> float:
        return (self.wins + self.left) / self.games


def steps_to_pass(team: Reach, rival: Reach) -> int | None:
    """The fewest of a team's wins plus a rival's losses that put it ahead, however they divide. None if none do."""
    if team.best <= rival.worst:
        return None
    if team.worst > rival.best:
        return 0

    def most_wins_behind(rivals_wins: int) -> int:
        return min(team.left, rivals_wins * team.games // rival.games - team.wins)

    def most_steps_behind(wins: int) -> int:
        rivals_wins = max(rival.wins, -(-(team.wins + wins) * rival.games // team.games))
        return wins + rival.wins + rival.left - rivals_wins

    # Beyond the turn each win spares the rival some losses: at most one every time, or else at least one.
    turn, last = max(0, most_wins_behind(rival.wins)), most_wins_behind(rival.wins + rival.left)
    return 1 + max(most_steps_behind(wins) for wins in (turn, min(turn + 1, last), last))


def can_all_stay_behind(team: Reach, rivals: Mapping[int, Reach], games: Iterable[Game]) -> bool:
    """Whether a team that wins out can pass them all, though one must win each game that they play each other."""
    room = {
        other: ((team.wins + team.left) * rival.games - 1) // team.games - rival.wins for other, rival in rivals.items()
    }
    if all(2 * room[other] >= rival.left for other, rival in rivals.items()):
        return True  # any games can be shared out so that nobody wins more than half, rounded up
    beaten: dict[int, list[int]] = {other: [] for other in rivals}
    among = (game for game in games if not game.result and game.visitor in room and game.home in room)
    return all(_give_a_win(game.visitor, game.home, room, beaten) for game in among)


def _give_a_win(one: int, other: int, room: dict[int, int], beaten: dict[int, list[int]]) -> bool:
    """To either team, if need be by turning a chain of earlier wins into losses."""
    came_from: dict[int, int | None] = {one: None, other: None}
    queue = [one, other]
    for team in queue:
        if room[team]:
            room[team] -= 1
            while (winner := came_from[team]) is not None:
                beaten[winner].remove(team)
                beaten[team].append(winner)
                team = winner
            beaten[team].append(other if team == one else one)
            return True
        fresh = dict.fromkeys((loser for loser in beaten[team] if loser not in came_from), team)
        came_from |= fresh
        queue += fresh
    return False
