"""What is proven, as against what merely happened in every run or none. A proof may come late, but is never wrong."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection
from typing import NamedTuple

from league.competition.formats.format import WHOLE_FIELD, LoserOf, RankAmong, Seed, Slot, WinnerOf
from league.competition.progress.clinch import ELIMINATED, PLAY_IN, PLAYOFFS, prospects
from league.competition.ranking.standings import UNPLACED
from league.competition.ranking.tally import percentage
from league.competition.situation import SeriesState, Situation
from league.forecast.milestones import Milestone

Teams = frozenset[int]


class Proof(NamedTuple):
    possible: Teams
    sure: Teams

    def settles(self, team: int) -> bool:
        return team in self.sure or team not in self.possible


class Certainty:
    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self.everyone = frozenset(range(len(situation.competition.entrants)))
        self.places = self._seed_ranges()  # that each team can still take, from 1
        self._left = {one.id: one.withdrawn for one in situation.competition.entrants if one.withdrawn}
        self._quitters = Teams(self._left)
        self._possible: dict[Slot, Teams] = {}
        self._possible = self._walk(())
        taken = set(situation.competition.format.slots)
        taken.update(side(key) for key in situation.competition.format.pool_games for side in (WinnerOf, LoserOf))
        self._ways_out = self._possible.keys() - taken

    def milestone(self, milestone: Milestone) -> Proof:
        """A team is sure of it if every way out of the competition leads through it."""
        layout = self.situation.competition.format
        states = [
            self.situation.series[series.key] for index in milestone.rounds for series in layout.rounds[index].series
        ]
        # A dropped game's teams are in its round all the same, through its other games.
        states = [state for state in states if not state.needless]
        possible = Teams().union(*(self._possible[slot] for state in states for slot in state.series.slots))
        held = {state.series.key for state in states if state.court is not None or not _is_conditional(state)}
        reach = self._walk(held)
        avoiding = Teams().union(*(reach[slot] for slot in self._ways_out))
        if layout.opening is not None:
            avoiding |= {team for team, places in self.places.items() if places[-1] > layout.seeding.places}
        return Proof(possible, self.everyone - avoiding)

    def title(self) -> Proof:
        situation = self.situation
        if situation.champion is not None:
            possible = Teams([situation.champion])
        elif situation.series:
            possible = self._possible[WinnerOf(next(reversed(situation.series)))]
        else:
            possible = Teams(team for team, places in self._record_ranges(WHOLE_FIELD).items() if 1 in places)
        return Proof(possible, possible if len(possible) == 1 else Teams())

    def _walk(self, barred: Collection[str]) -> dict[Slot, Teams]:
        """Who can come to each slot without playing in a barred series."""
        reach: dict[Slot, Teams] = {}
        for key, state in self.situation.series.items():
            for slot in state.series.slots:
                if slot not in reach:
                    self._fill(slot, reach, barred)
            first, second = (reach[slot] for slot in state.series.slots)
            winners = losers = Teams()
            if key not in barred and state.finished:
                winners, losers = (first | second) & {state.winner}, (first | second) & {state.loser}
            elif key not in barred:
                rivals = [(self._possible or reach)[slot] for slot in state.series.slots]
                winners = self._may_win(first, rivals[1]) | self._may_win(second, rivals[0])
                losers = self._may_lose(first, rivals[1]) | self._may_lose(second, rivals[0])
                if _is_conditional(state):
                    winners, losers = winners | first, losers | second
            reach[WinnerOf(key)], reach[LoserOf(key)] = winners, losers
        return reach

    def _fill(self, slot: Slot, reach: dict[Slot, Teams], barred: Collection[str]) -> None:
        if isinstance(slot, Seed):
            reach[slot] = self._seeded(slot)
        elif isinstance(slot, RankAmong):
            pool, order = self.situation.competition.format.pools[slot.pool], self.situation.pools[slot.pool]
            for member in pool.slots:
                if member not in reach:
                    self._fill(member, reach, barred)
            passable = not any(key in barred for key in pool.series)
            teams = Teams().union(*(reach[member] for member in pool.slots if passable))
            for place in range(len(pool.slots)):
                reach[RankAmong(slot.pool, place + 1)] = teams & {order[place]} if order else teams

    def _seeded(self, slot: Seed) -> Teams:
        standings = self.situation.standings
        if self.situation.opening_over:
            order = (
                standings.division_order(slot.table, slot.division) if slot.division else standings.seeds(slot.table)
            )
            return Teams([order[slot.place - 1]])
        if slot.division is None:
            return Teams(team for team in standings.members(slot.table) if slot.place in self.places[team])
        last = self.situation.competition.format.seeding.places
        return Teams(team for team in standings.divisions[slot.table, slot.division] if self.places[team][0] <= last)

    def _may_win(self, teams: Teams, rivals: Teams) -> Teams:
        """Of two teams, the one that withdrew first forfeits."""
        if rivals.isdisjoint(self._quitters):
            return teams - self._quitters
        first_to_leave = min(self._left[team] for team in rivals & self._quitters)
        return teams - {team for team in teams & self._quitters if self._left[team] < first_to_leave}

    def _may_lose(self, teams: Teams, rivals: Teams) -> Teams:
        if not rivals <= self._quitters:
            return teams
        last_to_leave = max((self._left[team] for team in rivals), default=0)
        return Teams(team for team in teams & self._quitters if self._left[team] <= last_to_leave)

    def _seed_ranges(self) -> dict[int, range]:
        situation, seeding = self.situation, self.situation.competition.format.seeding
        tables = situation.standings.seeded_tables
        if situation.opening_over:
            orders = map(situation.standings.seeds, tables)
            return {team: range(place, place + 1) for order in orders for place, team in enumerate(order, 1)}
        ranges, marks = {}, prospects(situation)
        for table in tables:
            size = len(situation.standings.members(table))
            groups = situation.standings.assured_groups(table)
            assured = seeding.per_division * len(groups)
            for team, by_record in self._record_ranges(table).items():
                best, worst = by_record[0], min(size, by_record[-1] + assured)
                if any(team in rivals and self._may_be_assured(team, rivals) for rivals in groups):
                    best = 1
                mark = marks[team].clinched or ""
                worst = min(worst, {PLAYOFFS: seeding.direct, PLAY_IN: seeding.places}.get(mark, size))
                ranges[team] = range(max(best, seeding.places + 1) if mark == ELIMINATED else best, worst + 1)
        return ranges

    def _may_be_assured(self, team: int, rivals: Collection[int]) -> bool:
        ahead = sum(self._records(other)[0] > self._records(team)[1] for other in rivals)
        return ahead < self.situation.competition.format.seeding.per_division

    def _record_ranges(self, table: str) -> dict[int, range]:
        """The places that each team can take by record, if any tie can go either way."""
        records = {team: self._records(team) for team in self.situation.standings.members(table)}
        worsts, bests = (sorted(values) for values in zip(*records.values(), strict=True))
        size = len(records)
        return {
            team: range(size - bisect_right(worsts, best) + 1, size - bisect_left(bests, worst) + 1)
            for team, (worst, best) in records.items()
        }

    def _records(self, team: int) -> tuple[float, float]:
        """If it loses every game left, and if it wins them all."""
        tally, rounds = self.situation.standings.tally, self.situation.competition.format.swiss_rounds
        wins, losses = tally.wins[team], tally.losses[team]
        left = rounds - wins - losses if rounds else tally.remaining[team]
        penalty = UNPLACED * (team in self.situation.standings.unplaced)
        return percentage(wins, losses + left) - penalty, percentage(wins + left, losses) - penalty


def _is_conditional(state: SeriesState) -> bool:
    """Whether it may yet turn out not to be needed."""
    return state.court is None and (state.series.within_games is not None or state.series.rematch_of is not None)
