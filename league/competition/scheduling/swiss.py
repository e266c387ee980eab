"""Pair the rounds of a Swiss tournament: similar records meet, and nobody meets twice if that can be avoided.

The leader takes the first opponent on its wish list that still lets the other teams be paired, and then the next team
does the same. The matching library is asked only how many pairs are possible, so a new version of it cannot change a
stored tournament's pairings.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby

from league import limits
from league.competition.facts import Game
from league.competition.scheduling.bits import bits_of, members


class Pairable:
    """Calculates how many pairs a set of teams can form, for many sets that differ only a little.

    Sets of teams are bit sets, and `barred[team]` is the set that a team may not meet. Calling the matching library for
    every set took seconds in a long tournament. So the previous pairs are kept and repaired, and the library is called
    only when that leaves the answer in doubt.
    """

    def __init__(self, barred: Sequence[int]) -> None:
        self.barred = barred
        self._partner: dict[int, int] = {}
        self._paired = 0

    def bars(self, team: int, other: int) -> bool:
        """Check whether two teams may not meet."""
        return bool(self.barred[team] >> other & 1)

    def most(self, teams: int) -> int:
        """Return the largest number of pairs that these teams can form."""
        self._repair(teams, spare=teams.bit_count())
        return len(self._partner) // 2

    def can_make(self, pairs: int, teams: int) -> bool:
        self._repair(teams, spare=teams.bit_count() - 2 * pairs)
        return len(self._partner) >= 2 * pairs

    def _repair(self, teams: int, spare: int) -> None:
        """Pair as many teams as possible, but stop once it is proven that more than `spare` teams must be left out."""
        for team in members(self._paired & ~teams):
            if team in self._partner:
                other = self._partner.pop(team)
                del self._partner[other]
                self._paired ^= 1 << team | 1 << other
        in_doubt = False
        for team in members(teams & ~self._paired):
            if team not in self._partner and (stuck := self._pair_by_swaps(team, teams)):
                # If no two of the stuck teams can meet, they outnumber their possible partners, so one of them must be
                # left out.
                if any(self._allowed_opponents(one, stuck) for one in members(stuck)):
                    in_doubt = True
                elif (spare := spare - 1) < 0:
                    return
        if in_doubt and (teams & ~self._paired).bit_count() > 1:
            self._match_with_library(teams)

    def _allowed_opponents(self, team: int, teams: int) -> int:
        return teams & ~(self.barred[team] | 1 << team)

    def _pair_by_swaps(self, team: int, teams: int) -> int:
        """Pair a team by a chain of partner swaps, and return 0. If that fails, return all the teams that searched."""
        asked_by: dict[int, int] = {}
        seekers, unseen = [team], teams ^ 1 << team
        for seeker in seekers:
            reachable = self._allowed_opponents(seeker, unseen)
            if single := reachable & ~self._paired:
                other = single.bit_length() - 1
                self._paired |= 1 << team | 1 << other
                while seeker != team:
                    left = self._partner[seeker]
                    self._partner[seeker], self._partner[other] = other, seeker
                    seeker, other = asked_by[left], left
                self._partner[team], self._partner[other] = other, team
                return 0
            while reachable:
                other = reachable.bit_length() - 1
                asked_by[other] = seeker
                seekers.append(self._partner[other])
                unseen ^= 1 << other | 1 << seekers[-1]
                reachable &= unseen
        return bits_of(seekers)

    def _match_with_library(self, teams: int) -> None:
        """Replace the pairs with a maximum matching from the library."""
        import rustworkx

        graph: rustworkx.PyGraph[int, None] = rustworkx.PyGraph()
        graph.add_nodes_from(range(teams.bit_length()))
        for team in members(teams):
            lower = self._allowed_opponents(team, teams & (1 << team) - 1)
            graph.add_edges_from_no_data([(team, other) for other in members(lower)])
        pairs = rustworkx.max_weight_matching(graph, max_cardinality=True)
        self._partner = {team: other for pair in pairs for team, other in (pair, pair[::-1])}
        self._paired = bits_of(self._partner)


Pair = tuple[int, int]


class SwissHistory:
    """Holds what pairing needs to know about the earlier rounds. Entrant ids are in order of seed."""

    def __init__(self, size: int) -> None:
        self.wins = [0] * size
        self.met = [0] * size  # for each team, a bit set of its opponents so far
        self.home_surplus = [0] * size
        self.last_at_home = [False] * size
        self.byes: list[int] = []
        self.gone: set[int] = set()  # withdrawn, and so last in line for a bye

    def add_game(self, game: Game) -> None:
        self.met[game.visitor] |= 1 << game.home
        self.met[game.home] |= 1 << game.visitor
        self.home_surplus[game.home] += 1
        self.home_surplus[game.visitor] -= 1
        self.last_at_home[game.home], self.last_at_home[game.visitor] = True, False
        if game.winner is not None:
            self.wins[game.winner] += 1

    def add_bye(self, team: int) -> None:
        self.byes.append(team)
        self.wins[team] += 1


def most_swiss_rounds(teams: int) -> int:
    """Return the most rounds allowed: enough for everyone to meet everyone once, up to the limit."""
    return min(teams - 1 + teams % 2, limits.SWISS_ROUNDS)


def pair_round(history: SwissHistory) -> tuple[list[Pair], int | None]:
    """Return the next round's (visitor, home) pairs, the leaders first, and the team that has the bye."""
    ranked = sorted(range(len(history.wins)), key=lambda team: (-history.wins[team], team))
    byes: Sequence[int | None] = _due_a_bye(ranked, history) if len(ranked) % 2 else [None]
    bye = byes[0]
    pairs = _unbarred_pairs(_without(ranked, bye), history, _strict_pairable(history))
    if pairs is None:
        unmet = Pairable(history.met)
        bye = _least_harmful_bye(ranked, byes, unmet)
        pairs = _least_barred_pairs(_without(ranked, bye), history, unmet)
    return [_visitor_first(one, other, history) for one, other in pairs], bye


def _due_a_bye(ranked: Sequence[int], history: SwissHistory) -> list[int]:
    """Return the candidates for the bye, lowest ranked first.

    A team gets a second bye only when every other team that has not withdrawn has had one.
    """
    present = _without(ranked[::-1], *history.gone)
    return _without(present, *history.byes) or present or list(ranked[::-1])


def _without(teams: Sequence[int], *gone: int | None) -> list[int]:
    leaving = set(gone)
    return [team for team in teams if team not in leaving]


def _strict_pairable(history: SwissHistory) -> Pairable:
    """Bar rematches, and games between two teams that both have two extra home games or two extra road games.

    Such a game would leave one of them with three.
    """
    surplus = history.home_surplus
    hosts, travelers = (bits_of(team for team, games in enumerate(surplus) if sign * games >= 2) for sign in (1, -1))
    alike = (hosts if games >= 2 else travelers if games <= -2 else 0 for games in surplus)
    return Pairable([met | others for met, others in zip(history.met, alike, strict=True)])


def _wish_list(team: int, others: Sequence[int], history: SwissHistory) -> Iterator[int]:
    """Yield a team's possible opponents in order of preference.

    The nearest record comes first. Within one record, it prefers teams that are not due to play on the same side (home
    or away) as it is, and then pairs the top half with the bottom half.
    """
    surplus = history.home_surplus
    for wins, group in groupby(others, key=history.wins.__getitem__):
        same_record = list(group)
        middle = (len(same_record) - 1) // 2 if wins == history.wins[team] else 0
        same_record = same_record[middle:] + same_record[:middle][::-1]
        yield from (other for other in same_record if surplus[team] * surplus[other] <= 0)
        yield from (other for other in same_record if surplus[team] * surplus[other] > 0)


def _unbarred_pairs(teams: list[int], history: SwissHistory, pairable: Pairable) -> list[Pair] | None:
    """Return a pairing with no barred pair, or None if there is none.

    Each team from the top gets its first choice. Then pairs are undone from the bottom until the rest can be paired.
    """
    pairs, rest = [], list(teams)
    while rest:
        other = next((one for one in _wish_list(rest[0], rest[1:], history) if not pairable.bars(rest[0], one)), None)
        if other is None:
            break
        rest.remove(other)
        pairs.append((rest.pop(0), other))
    unpaired = bits_of(rest)
    while not pairable.can_make(unpaired.bit_count() // 2, unpaired):
        if not pairs:
            return None
        unpaired |= bits_of(pairs.pop())
    return pairs + _least_barred_pairs(_without(teams, *chain.from_iterable(pairs)), history, pairable)


def _least_barred_pairs(teams: list[int], history: SwissHistory, pairable: Pairable) -> list[Pair]:
    """Return a pairing with as few barred pairs as possible."""
    pairs, unpaired = [], bits_of(teams)
    attainable = pairable.most(unpaired)
    while teams:
        team, *teams = teams
        for is_barred, other in _unbarred_first(team, teams, history, pairable):
            rest, still_needed = unpaired ^ bits_of((team, other)), attainable - (not is_barred)
            if pairable.can_make(still_needed, rest):
                pairs.append((team, other))
                teams.remove(other)
                unpaired, attainable = rest, still_needed
                break
    return pairs


def _unbarred_first(
    team: int, others: Sequence[int], history: SwissHistory, pairable: Pairable
) -> Iterator[tuple[bool, int]]:
    for is_barred in (False, True):
        wishes = _wish_list(team, others, history)
        yield from ((is_barred, other) for other in wishes if pairable.bars(team, other) == is_barred)


def _least_harmful_bye(teams: list[int], byes: Sequence[int | None], pairable: Pairable) -> int | None:
    """Return the first candidate for the bye that leaves the most pairs without a rematch."""
    possible = {}
    for bye in byes:
        possible[bye] = pairable.most(bits_of(_without(teams, bye)))
        if possible[bye] == len(teams) // 2:
            break
    return max(possible, key=possible.__getitem__)


def _visitor_first(one: int, other: int, history: SwissHistory) -> Pair:
    home, visitor = sorted((one, other), key=lambda team: (history.home_surplus[team], history.last_at_home[team]))
    return visitor, home
