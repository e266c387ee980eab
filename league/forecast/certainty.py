"""Prove which outcomes are certain or impossible, rather than merely seen in every run or in none.

An outcome may be certain for a while before it can be proven here, but a proof is never wrong.
"""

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
    """Holds the teams that can still reach a goal, and those that are sure to."""

    possible: Teams
    sure: Teams

    def settles(self, team: int) -> bool:
        """Check whether the team's chance is proven to be exactly 0 or 1."""
        return team in self.sure or team not in self.possible


class Certainty:
    """Works out which seeds, rounds and title each team can still reach, whatever the remaining results are."""

    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self.everyone = frozenset(range(len(situation.competition.entrants)))
        self.places = self._seed_ranges()  # the seeds that each team can still get, from 1
        self._withdrawal_order = {one.id: one.withdrawn for one in situation.competition.entrants if one.withdrawn}
        self._withdrawn = Teams(self._withdrawal_order)
        self._possible: dict[Slot, Teams] = {}
        self._possible = self._reachable(())
        taken = set(situation.competition.format.slots)
        taken.update(side(key) for key in situation.competition.format.pool_games for side in (WinnerOf, LoserOf))
        self._exits = self._possible.keys() - taken  # the winners and losers who play no further series

    def milestone(self, milestone: Milestone) -> Proof:
        """Return who can reach a milestone, and who is sure to because no way out of the competition avoids it."""
        layout = self.situation.competition.format
        states = [
            self.situation.series[series.key] for index in milestone.rounds for series in layout.rounds[index].series
        ]
        # Skip series that are not needed. The teams of a dropped game still reach its round through their other games.
        states = [state for state in states if not state.needless]
        possible = Teams().union(*(self._possible[slot] for state in states for slot in state.series.slots))
        sure_to_be_played = {
            state.series.key for state in states if state.court is not None or not _is_conditional(state)
        }
        reach = self._reachable(sure_to_be_played)
        avoiding = Teams().union(*(reach[slot] for slot in self._exits))
        if layout.opening is not None:
            avoiding |= {team for team, places in self.places.items() if places[-1] > layout.seeding.places}
        return Proof(possible, self.everyone - avoiding)

    def title(self) -> Proof:
        """Return who can still win the title, and who is sure to."""
        situation = self.situation
        if situation.champion is not None:
            possible = Teams([situation.champion])
        elif situation.series:
            possible = self._possible[WinnerOf(next(reversed(situation.series)))]
        else:
            possible = Teams(team for team, places in self._record_ranges(WHOLE_FIELD).items() if 1 in places)
        return Proof(possible, possible if len(possible) == 1 else Teams())

    def _reachable(self, barred: Collection[str]) -> dict[Slot, Teams]:
        """Return the teams that can reach each slot without playing in any of the `barred` series."""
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
        """Add to `reach` the teams that can reach a slot that is a seed or a place in a pool."""
        if isinstance(slot, Seed):
            reach[slot] = self._seed_candidates(slot)
        elif isinstance(slot, RankAmong):
            pool, order = self.situation.competition.format.pools[slot.pool], self.situation.pools[slot.pool]
            for member in pool.slots:
                if member not in reach:
                    self._fill(member, reach, barred)
            passable = not any(key in barred for key in pool.series)
            teams = Teams().union(*(reach[member] for member in pool.slots if passable))
            for place in range(len(pool.slots)):
                reach[RankAmong(slot.pool, place + 1)] = teams & {order[place]} if order else teams

    def _seed_candidates(self, slot: Seed) -> Teams:
        """Return the teams that can still get a seed."""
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
        """Return the teams that can beat one of the rivals. Of two withdrawn teams, the first to withdraw forfeits."""
        if rivals.isdisjoint(self._withdrawn):
            return teams - self._withdrawn
        first_to_leave = min(self._withdrawal_order[team] for team in rivals & self._withdrawn)
        return teams - {team for team in teams & self._withdrawn if self._withdrawal_order[team] < first_to_leave}

    def _may_lose(self, teams: Teams, rivals: Teams) -> Teams:
        """Return the teams that can lose to one of the rivals."""
        if not rivals <= self._withdrawn:
            return teams
        last_to_leave = max((self._withdrawal_order[team] for team in rivals), default=0)
        return Teams(team for team in teams & self._withdrawn if self._withdrawal_order[team] <= last_to_leave)

    def _seed_ranges(self) -> dict[int, range]:
        """Return the range of seeds that each team can still get."""
        situation, seeding = self.situation, self.situation.competition.format.seeding
        tables = situation.standings.seeded_tables
        if situation.opening_over:
            orders = map(situation.standings.seeds, tables)
            return {team: range(place, place + 1) for order in orders for place, team in enumerate(order, 1)}
        ranges, prospects_of = {}, prospects(situation)
        for table in tables:
            size = len(situation.standings.members(table))
            groups = situation.standings.assured_groups(table)
            assured = seeding.per_division * len(groups)
            for team, by_record in self._record_ranges(table).items():
                best, worst = by_record[0], min(size, by_record[-1] + assured)
                if any(team in rivals and self._may_be_assured(team, rivals) for rivals in groups):
                    best = 1
                clinched = prospects_of[team].clinched or ""
                worst = min(worst, {PLAYOFFS: seeding.direct, PLAY_IN: seeding.places}.get(clinched, size))
                ranges[team] = range(max(best, seeding.places + 1) if clinched == ELIMINATED else best, worst + 1)
        return ranges

    def _may_be_assured(self, team: int, rivals: Collection[int]) -> bool:
        """Check whether a team can still finish high enough in its division to qualify whatever its record."""
        ahead = sum(self._worst_and_best(other)[0] > self._worst_and_best(team)[1] for other in rivals)
        return ahead < self.situation.competition.format.seeding.per_division

    def _record_ranges(self, table: str) -> dict[int, range]:
        """Return the places that each team can get by record, assuming that any tie can go either way."""
        records = {team: self._worst_and_best(team) for team in self.situation.standings.members(table)}
        worsts, bests = (sorted(values) for values in zip(*records.values(), strict=True))
        size = len(records)
        return {
            team: range(size - bisect_right(worsts, best) + 1, size - bisect_left(bests, worst) + 1)
            for team, (worst, best) in records.items()
        }

    def _worst_and_best(self, team: int) -> tuple[float, float]:
        """Return a team's winning percentage if it loses all its remaining games, and if it wins them all."""
        tally, rounds = self.situation.standings.tally, self.situation.competition.format.swiss_rounds
        wins, losses = tally.wins[team], tally.losses[team]
        left = rounds - wins - losses if rounds else tally.remaining[team]
        penalty = UNPLACED * (team in self.situation.standings.unplaced)
        return percentage(wins, losses + left) - penalty, percentage(wins + left, losses) - penalty


def _is_conditional(state: SeriesState) -> bool:
    """Check whether a series may still turn out not to be needed."""
    return state.court is None and (state.series.within_games is not None or state.series.rematch_of is not None)
