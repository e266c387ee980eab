"""How many pairs some teams can make, when not all may meet. A set of teams is a number with one bit for each."""

from collections.abc import Sequence

from league.competition.bits import bits_of, members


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
