"""Rank and seed the teams in many runs at once. This is the vectorized version of the standings.

An order of teams is an array with a row for each run, best team first.
"""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from typing import TypeVar

import numpy as np

from league.competition.formats.format import WHOLE_FIELD
from league.forecast.arrays import Flags, Ints, at
from league.forecast.field import Field
from league.forecast.tally import BatchTally
from league.forecast.tiebreaks import Evidence, break_ties, deciding_figures, find_ties, settle

Key = TypeVar("Key")


class BatchStandings:
    """Holds the final standings of the opening stage for one batch of runs."""

    def __init__(self, field: Field, tally: BatchTally) -> None:
        self.field = field
        self.tally = tally
        self.records = field.records(tally.wins)

    @cached_property
    def seeds(self) -> dict[str, Ints]:
        """Return each seeded table's teams in order of seed, followed by those that miss the postseason."""
        if self.field.given_seeds is not None:
            return {table: teams[None] for table, teams in self.field.given_seeds.items()}
        return {table: self._seed(table) for table in self.field.seeded_tables}

    @cached_property
    def leader(self) -> Ints:
        """Return the best team of the whole field in each run."""
        if WHOLE_FIELD in self.field.seeded_tables:
            return self._rankings[WHOLE_FIELD][:, 0]
        everyone = {WHOLE_FIELD: self.field.tables[WHOLE_FIELD]}
        return self._rank_tables(everyone, self._evidence(), top_only=True)[WHOLE_FIELD][:, 0]

    def rank(self, teams: Ints, runs: Ints) -> Ints:
        """Sort each row of teams by record, breaking any ties."""
        return self._rank(teams, at(self.records, teams, runs[:, None]), runs, self._evidence())

    def division_order(self, table: str, division: str) -> Ints:
        """Return a division's teams with its winner first, and the rest in the order of their table."""
        order = self._rankings[table]
        teams = self.field.divisions[table, division]
        in_order = order[np.isin(order, teams)].reshape(-1, len(teams))
        return _stable_sort(in_order, ~self._flags_of(self._division_winners, in_order))

    def better_record(self, one: Ints, other: Ints, runs: Ints) -> Flags:
        """Return whether `one` has home court by record. A tie is broken by applying the ladder to these two alone."""
        field = self.field
        mine, theirs = at(self.records, one, runs), at(self.records, other, runs)
        ahead: Flags = mine > theirs
        tied = np.flatnonzero(mine == theirs)
        same_conference = field.conference[one[tied]] == field.conference[other[tied]]
        if len(within := tied[same_conference]):
            ahead[within] = self.rank(np.stack((one[within], other[within]), 1), runs[within])[:, 0] == one[within]
        if len(across := tied[~same_conference]):
            pairs = np.stack((one[across], other[across]))
            figures = deciding_figures(self._evidence(), pairs, runs[across], field.format.ladder.across_conferences)
            in_order = np.where(figures[0] > figures[1], pairs, pairs[::-1])
            ahead[across] = settle(in_order.T, field)[:, 0] == one[across]
        return ahead

    @cached_property
    def _rankings(self) -> dict[str, Ints]:
        tables = {table: self.field.tables[table] for table in self.field.seeded_tables}
        return self._rank_tables(tables, self._evidence())

    @cached_property
    def _division_winners(self) -> Flags:
        winners = np.zeros(self.records.shape, bool)
        nobody = np.zeros((self.field.size, 1), bool)
        evidence = self._evidence()._replace(division_winners=lambda: nobody)
        for order in self._rank_tables(self.field.divisions, evidence, top_only=True).values():
            winners[order[:, 0], np.arange(self.tally.runs)] = True
        return winners

    @cached_property
    def _playoff_teams(self) -> Flags:
        """Flag the teams whose record would earn a postseason place, including any tied for the last place."""
        best = np.zeros(self.records.shape, bool)
        for table in self.field.seeded_tables:
            records = self.records[self.field.tables[table]]
            ahead = np.zeros(records.shape, np.min_scalar_type(len(records)))
            for record in records:
                ahead += (record > records).view(np.uint8)
            best[self.field.tables[table]] = ahead < self.field.format.seeding.places
        return best

    def _evidence(self) -> Evidence:
        # This is not cached, because the reference cycle would keep the batch in memory until a garbage collection.
        return Evidence(self.field, self.tally, lambda: self._playoff_teams, lambda: self._division_winners)

    def _seed(self, table: str) -> Ints:
        """Order a table's teams by seed, moving up those that qualify or are protected through their division."""
        order, seeding = self._rankings[table], self.field.format.seeding
        if not seeding.per_division:
            return order
        if seeding.whole_field:
            conferences = {name: teams for name, teams in self.field.tables.items() if name != WHOLE_FIELD}
            groups = list(self._rank_tables(conferences, self._evidence()).values())
        else:
            groups = [
                self.division_order(owner, division) for owner, division in self.field.divisions if owner == table
            ]

        def leaders(count: int) -> Flags:
            flags = np.zeros(self.records.shape, bool)
            for group in groups:
                flags[group.T[:count], np.arange(len(order))] = True
            return self._flags_of(flags, order)

        tier = (~_fill_places(leaders(seeding.per_division), seeding.places)).astype(np.int8)
        if seeding.protected:
            tier -= 2 * _fill_places(leaders(1), seeding.protected)
        return _stable_sort(order, tier)

    def _flags_of(self, flags: Flags, order: Ints) -> Flags:
        return at(flags, order, np.arange(len(order))[:, None])

    def _rank_tables(self, tables: Mapping[Key, Ints], evidence: Evidence, top_only: bool = False) -> dict[Key, Ints]:
        """Rank each table's teams. Tables of the same size are ranked together, for speed.

        With `top_only`, only ties for first place are broken.
        """
        by_size: dict[int, list[Key]] = defaultdict(list)
        for key, teams in tables.items():
            by_size[len(teams)].append(key)
        orders: dict[Key, Ints] = {}
        for keys in by_size.values():
            teams = np.array([tables[key] for key in keys])
            runs = np.tile(np.arange(self.tally.runs), len(keys))
            order = self._rank(teams[:, None], self.records[teams].transpose(0, 2, 1), runs, evidence, top_only)
            orders.update(zip(keys, np.split(order, len(keys)), strict=True))
        return orders

    def _rank(self, teams: Ints, records: Ints, runs: Ints, evidence: Evidence, top_only: bool = False) -> Ints:
        # One sort is enough, because each key has the record in its high bits and the team in its low bits.
        bits, width = self.field.size.bit_length(), teams.shape[-1]
        keys = np.multiply(records, -(1 << bits), dtype=np.int32, order="C")
        keys += teams.astype(np.int32)
        keys = keys.reshape(-1, width)
        keys.sort()
        order = (keys & ((1 << bits) - 1)).astype(np.intp)
        starts, sizes = find_ties(keys >> bits)
        if top_only:
            at_top = starts % width == 0
            starts, sizes = starts[at_top], sizes[at_top]
        if not self.field.played.all():  # a tie among teams that play no games is not broken
            games = np.concatenate(([0], self.field.played[order].cumsum()))
            has_played = games[starts + sizes] > games[starts]
            starts, sizes = starts[has_played], sizes[has_played]
        break_ties(evidence, order, runs, starts, sizes, self.field.format.ladder)
        return order


def _fill_places(assured: Flags, size: int) -> Flags:
    """Flag the assured teams in each row, and then the best of the others, until `size` teams are flagged."""
    chosen: Flags = assured | ((~assured).cumsum(axis=1) <= size - assured.sum(axis=1, keepdims=True))
    return chosen


def _stable_sort(order: Ints, keys: Ints) -> Ints:
    return np.take_along_axis(order, np.argsort(keys, axis=1, kind="stable"), axis=1)
