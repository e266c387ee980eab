"""Swiss pairing: like records meet, and nobody meets twice while that can be avoided.

The leader takes the first opponent on its list that leaves the rest pairable, then the next team does. The matching
library is only ever asked how many pairs are possible, so its version cannot change a stored tournament's pairings.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations, groupby

from league.competition.facts import Game

Pair = tuple[int, int]
Barred = Sequence[set[int]]  # for each team, those that it should not meet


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


def pair_round(history: SwissHistory) -> tuple[list[Pair], int | None]:
    """The next round as (visitor, home) pairs from the top, and who has the bye."""
    ranked = sorted(range(len(history.wins)), key=lambda team: (-history.wins[team], team))
    byes: Sequence[int | None] = [t for t in reversed(ranked) if t not in history.byes] if len(ranked) % 2 else [None]
    bye = byes[0]
    pairs = _clean_pairs(_without(ranked, bye), history, _met_or_lopsided(history))
    if pairs is None:
        bye = _least_harmful_bye(ranked, byes, history.met)
        pairs = _matched_pairs(_without(ranked, bye), history, history.met)
    return [_visitor_first(one, other, history) for one, other in pairs], bye


def _without(teams: Sequence[int], *gone: int | None) -> list[int]:
    leaving = set(gone)
    return [team for team in teams if team not in leaving]


def _met_or_lopsided(history: SwissHistory) -> Barred:
    """Two teams that are both two games long on one floor would leave one of them three."""
    surplus = history.home_surplus
    hosts, guests = ({team for team, games in enumerate(surplus) if sign * games >= 2} for sign in (1, -1))
    return [
        met | (hosts if team in hosts else guests) - {team} if abs(surplus[team]) >= 2 else met
        for team, met in enumerate(history.met)
    ]


def _wish_list(team: int, others: Sequence[int], history: SwissHistory) -> Iterator[int]:
    """Opponents by preference: nearest record, then not owed the same floor, then top half against bottom half."""
    surplus = history.home_surplus
    for wins, group in groupby(others, key=history.wins.__getitem__):
        level = list(group)
        middle = (len(level) - 1) // 2 if wins == history.wins[team] else 0
        level = level[middle:] + level[:middle][::-1]
        yield from (other for other in level if surplus[team] * surplus[other] <= 0)
        yield from (other for other in level if surplus[team] * surplus[other] > 0)


def _clean_pairs(teams: list[int], history: SwissHistory, barred: Barred) -> list[Pair] | None:
    """A pairing with no barred pair, if there is one: first wishes from the top, taken back until the rest fit."""
    pairs, rest = [], list(teams)
    while rest:
        other = next((one for one in _wish_list(rest[0], rest[1:], history) if one not in barred[rest[0]]), None)
        if other is None:
            break
        rest.remove(other)
        pairs.append((rest.pop(0), other))
    while 2 * _pairs_possible(rest, barred) < len(rest):
        if not pairs:
            return None
        pairs.pop()
        rest = _without(teams, *chain.from_iterable(pairs))
    return pairs + _matched_pairs(rest, history, barred)


def _matched_pairs(teams: list[int], history: SwissHistory, barred: Barred) -> list[Pair]:
    """A pairing with as few barred pairs as can be."""
    pairs = []
    attainable = _pairs_possible(teams, barred)
    while teams:
        team, *teams = teams
        for other in sorted(_wish_list(team, teams, history), key=barred[team].__contains__):
            rest = _without(teams, other)
            still_needed = attainable - (other not in barred[team])
            if _pairs_possible(rest, barred) >= still_needed:
                pairs.append((team, other))
                teams, attainable = rest, still_needed
                break
    return pairs


def _least_harmful_bye(teams: list[int], byes: Sequence[int | None], barred: Barred) -> int | None:
    possible = {}
    for bye in byes:
        possible[bye] = _pairs_possible(_without(teams, bye), barred)
        if possible[bye] == len(teams) // 2:
            break
    return max(possible, key=possible.__getitem__)


def _pairs_possible(teams: Sequence[int], barred: Barred) -> int:
    present = set(teams)
    # Dirac's theorem: where everyone can still meet half the field, all can be paired.
    if all(2 * (len(teams) - 1 - len(barred[team] & present)) >= len(teams) for team in teams):
        return len(teams) // 2
    import rustworkx

    graph: rustworkx.PyGraph[int, None] = rustworkx.PyGraph()
    graph.add_nodes_from(teams)
    graph.add_edges_from_no_data(
        [(i, j) for (i, one), (j, other) in combinations(enumerate(teams), 2) if other not in barred[one]]
    )
    return len(rustworkx.max_weight_matching(graph, max_cardinality=True))


def _visitor_first(one: int, other: int, history: SwissHistory) -> Pair:
    home, visitor = sorted((one, other), key=lambda team: (history.home_surplus[team], history.last_at_home[team]))
    return visitor, home
