"""Swiss pairing: like records meet, and nobody meets twice while that can be avoided.

The leader takes the first opponent on its list that leaves the rest pairable, then the next team does. All that is
asked of a matching is how many pairs are possible, so no library's version can change a stored tournament's pairings.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby

from league import limits
from league.competition.facts import Game
from league.competition.scheduling.bits import bits_of, members


class Pairable:
    """Answers a run of questions about sets that differ little.

    Asking the matching library each time took seconds in a long Swiss. So the last answer's pairs are kept and mended,
    and it is asked only when that leaves the answer in doubt.
    """

    def __init__(self, barred: Sequence[int]) -> None:
        self.barred = barred
        self._partner: dict[int, int] = {}
        self._paired = 0

    def bars(self, team: int, other: int) -> bool:
        return bool(self.barred[team] >> other & 1)

    def most(self, teams: int) -> int:
        self._mend(teams, spare=teams.bit_count())
        return len(self._partner) // 2

    def can_make(self, pairs: int, teams: int) -> bool:
        self._mend(teams, spare=teams.bit_count() - 2 * pairs)
        return len(self._partner) >= 2 * pairs

    def _mend(self, teams: int, spare: int) -> None:
        """Pair all that can be, or stop once it is proven that more than `spare` teams must be left out."""
        for team in members(self._paired & ~teams):
            if team in self._partner:
                other = self._partner.pop(team)
                del self._partner[other]
                self._paired ^= 1 << team | 1 << other
        in_doubt = False
        for team in members(teams & ~self._paired):
            if team not in self._partner and (stuck := self._find_room(team, teams)):
                # If none of them can meet another, they outnumber their possible partners.
                if any(self._open_to(one, stuck) for one in members(stuck)):
                    in_doubt = True
                elif (spare := spare - 1) < 0:
                    return
        if in_doubt and (teams & ~self._paired).bit_count() > 1:
            self._start_afresh(teams)

    def _open_to(self, team: int, teams: int) -> int:
        return teams & ~(self.barred[team] | 1 << team)

    def _find_room(self, team: int, teams: int) -> int:
        """Pair a team by a chain of changes of partner. Failing that, gives all who looked for a new one."""
        asked_by: dict[int, int] = {}
        seekers, unseen = [team], teams ^ 1 << team
        for seeker in seekers:
            reachable = self._open_to(seeker, unseen)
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

    def _start_afresh(self, teams: int) -> None:
        import rustworkx

        graph: rustworkx.PyGraph[int, None] = rustworkx.PyGraph()
        graph.add_nodes_from(range(teams.bit_length()))
        for team in members(teams):
            lower = self._open_to(team, teams & (1 << team) - 1)
            graph.add_edges_from_no_data([(team, other) for other in members(lower)])
        pairs = rustworkx.max_weight_matching(graph, max_cardinality=True)
        self._partner = {team: other for pair in pairs for team, other in (pair, pair[::-1])}
        self._paired = bits_of(self._partner)


Pair = tuple[int, int]


class SwissHistory:
    """What the earlier rounds mean for the next. Entrant ids are in order of seed."""

    def __init__(self, size: int) -> None:
        self.wins = [0] * size
        self.met = [0] * size  # a bit for each opponent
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
    """In which everyone can meet everyone once."""
    return min(teams - 1 + teams % 2, limits.SWISS_ROUNDS)


def pair_round(history: SwissHistory) -> tuple[list[Pair], int | None]:
    """The next round as (visitor, home) pairs from the top, and who has the bye."""
    ranked = sorted(range(len(history.wins)), key=lambda team: (-history.wins[team], team))
    byes: Sequence[int | None] = _due_a_bye(ranked, history) if len(ranked) % 2 else [None]
    bye = byes[0]
    pairs = _clean_pairs(_without(ranked, bye), history, _met_or_lopsided(history))
    if pairs is None:
        unmet = Pairable(history.met)
        bye = _least_harmful_bye(ranked, byes, unmet)
        pairs = _matched_pairs(_without(ranked, bye), history, unmet)
    return [_visitor_first(one, other, history) for one, other in pairs], bye


def _due_a_bye(ranked: Sequence[int], history: SwissHistory) -> list[int]:
    """From the bottom up. A team has a second only when every other that is still there has had one."""
    present = _without(ranked[::-1], *history.gone)
    return _without(present, *history.byes) or present or list(ranked[::-1])


def _without(teams: Sequence[int], *gone: int | None) -> list[int]:
    leaving = set(gone)
    return [team for team in teams if team not in leaving]


def _met_or_lopsided(history: SwissHistory) -> Pairable:
    """Two teams that are both two games long on one floor would leave one of them three."""
    surplus = history.home_surplus
    hosts, guests = (bits_of(team for team, games in enumerate(surplus) if sign * games >= 2) for sign in (1, -1))
    alike = (hosts if games >= 2 else guests if games <= -2 else 0 for games in surplus)
    return Pairable([met | others for met, others in zip(history.met, alike, strict=True)])


def _wish_list(team: int, others: Sequence[int], history: SwissHistory) -> Iterator[int]:
    """Opponents by preference: nearest record, then not owed the same floor, then top half against bottom half."""
    surplus = history.home_surplus
    for wins, group in groupby(others, key=history.wins.__getitem__):
        level = list(group)
        middle = (len(level) - 1) // 2 if wins == history.wins[team] else 0
        level = level[middle:] + level[:middle][::-1]
        yield from (other for other in level if surplus[team] * surplus[other] <= 0)
        yield from (other for other in level if surplus[team] * surplus[other] > 0)


def _clean_pairs(teams: list[int], history: SwissHistory, pairable: Pairable) -> list[Pair] | None:
    """A pairing with no barred pair, if there is one: first wishes from the top, taken back until the rest fit."""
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
    return pairs + _matched_pairs(_without(teams, *chain.from_iterable(pairs)), history, pairable)


def _matched_pairs(teams: list[int], history: SwissHistory, pairable: Pairable) -> list[Pair]:
    """A pairing with as few barred pairs as can be."""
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
    possible = {}
    for bye in byes:
        possible[bye] = pairable.most(bits_of(_without(teams, bye)))
        if possible[bye] == len(teams) // 2:
            break
    return max(possible, key=possible.__getitem__)


def _visitor_first(one: int, other: int, history: SwissHistory) -> Pair:
    home, visitor = sorted((one, other), key=lambda team: (history.home_surplus[team], history.last_at_home[team]))
    return visitor, home
