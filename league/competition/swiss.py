"""Swiss pairing: like records meet, and nobody meets twice while that can be avoided.

The leader takes the first opponent on its list that leaves the rest pairable, then the next team does. The matching
library is only ever asked how many pairs are possible, so its version cannot change a stored tournament's pairings.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, groupby

from league.competition.records import Game


class SwissHistory:
    """What the earlier rounds mean for the next. Entrant ids are in order of seed."""

    def __init__(self, size: int) -> None:
        self.wins = [0] * size
        self.met: list[set[int]] = [set() for _ in range(size)]
        self.home_surplus = [0] * size
        self.last_at_home = [False] * size
        self.byes: list[int] = []

    def add_game(self, game: Game) -> None:
        self.met[game.visitor].add(game.home)
        self.met[game.home].add(game.visitor)
        self.home_surplus[game.home] += 1
        self.home_surplus[game.visitor] -= 1
        self.last_at_home[game.home], self.last_at_home[game.visitor] = True, False
        if game.winner is not None:
            self.wins[game.winner] += 1

    def add_bye(self, team: int) -> None:
        self.byes.append(team)
        self.wins[team] += 1


def pair_round(history: SwissHistory) -> tuple[list[tuple[int, int]], int | None]:
    """The next round as (visitor, home) pairs from the top, and who has the bye."""
    teams = sorted(range(len(history.wins)), key=lambda team: (-history.wins[team], team))
    byes: Sequence[int | None] = [t for t in reversed(teams) if t not in history.byes] if len(teams) % 2 else [None]
    bye = byes[0]
    pairs = _greedy_pairs([team for team in teams if team != bye], history)
    if pairs is None:
        bye = _least_harmful_bye(teams, byes, history)
        pairs = _matched_pairs([team for team in teams if team != bye], history)
    return [_visitor_first(one, other, history) for one, other in pairs], bye


def _wish_list(team: int, others: Sequence[int], history: SwissHistory) -> Iterator[int]:
    """Opponents by preference: nearest record, then not owed the same floor, then top half against bottom half."""
    surplus = history.home_surplus
    too_lopsided = []
    for wins, group in groupby(others, key=history.wins.__getitem__):
        level = list(group)
        middle = (len(level) - 1) // 2 if wins == history.wins[team] else 0
        owed_the_same = []
        for other in level[middle:] + level[:middle][::-1]:
            if surplus[team] * surplus[other] <= 0:
                yield other
            elif min(abs(surplus[team]), abs(surplus[other])) < 2:
                owed_the_same.append(other)
            else:
                too_lopsided.append(other)
        yield from owed_the_same
    yield from too_lopsided


def _greedy_pairs(teams: list[int], history: SwissHistory) -> list[tuple[int, int]] | None:
    """Everyone's first new opponent. Where that works out, it is what `_matched_pairs` would find more slowly."""
    pairs = []
    while teams:
        team = teams.pop(0)
        other = next((one for one in _wish_list(team, teams, history) if one not in history.met[team]), None)
        if other is None:
            return None
        teams.remove(other)
        pairs.append((team, other))
    return pairs


def _matched_pairs(teams: list[int], history: SwissHistory) -> list[tuple[int, int]]:
    pairs = []
    attainable = new_pairs_possible(teams, history)
    while teams:
        team = teams.pop(0)
        for other in sorted(_wish_list(team, teams, history), key=history.met[team].__contains__):
            rest = [one for one in teams if one != other]
            still_needed = attainable - (other not in history.met[team])
            if new_pairs_possible(rest, history) >= still_needed:
                pairs.append((team, other))
                teams, attainable = rest, still_needed
                break
    return pairs


def _least_harmful_bye(teams: list[int], byes: Sequence[int | None], history: SwissHistory) -> int | None:
    possible = {}
    for bye in byes:
        possible[bye] = new_pairs_possible([team for team in teams if team != bye], history)
        if possible[bye] == len(teams) // 2:
            break
    return max(possible, key=possible.__getitem__)


def new_pairs_possible(teams: Sequence[int], history: SwissHistory) -> int:
    present = set(teams)
    # Dirac's theorem: where everyone can still meet half the field, all can be paired.
    if all(2 * (len(teams) - 1 - len(history.met[team] & present)) >= len(teams) for team in teams):
        return len(teams) // 2
    import rustworkx

    graph: rustworkx.PyGraph[int, None] = rustworkx.PyGraph()
    graph.add_nodes_from(teams)
    graph.add_edges_from_no_data(
        [(i, j) for (i, one), (j, other) in combinations(enumerate(teams), 2) if other not in history.met[one]]
    )
    return len(rustworkx.max_weight_matching(graph, max_cardinality=True))


def _visitor_first(one: int, other: int, history: SwissHistory) -> tuple[int, int]:
    home, visitor = sorted((one, other), key=lambda team: (history.home_surplus[team], history.last_at_home[team]))
    return visitor, home
