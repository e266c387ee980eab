"""Builders of knockout graphs: single and double elimination, and the brackets that follow groups or a season."""

from collections.abc import Sequence
from typing import Any

from engine.rules.series import home_pattern
from league.competition.formats.format import (
    WHOLE_FIELD,
    Court,
    LoserOf,
    Pool,
    RankAmong,
    Round,
    Seed,
    Series,
    Slot,
    WinnerOf,
)

Entry = Slot | None  # None is a bye: its opponent goes through, and no series comes of it
Bracket = tuple[tuple[Round, ...], dict[str, Pool]]


def rounds_for(size: int) -> int:
    return (size - 1).bit_length()


def standard_order(size: int) -> list[int]:
    """Seeds from 0, top to bottom of a bracket with room for a field: 1 v 8, 4 v 5, 2 v 7, 3 v 6."""
    order = [0]
    for _ in range(rounds_for(size)):
        order = [seed for top in order for seed in (top, 2 * len(order) - 1 - top)]
    return order


def drop_order(winners_round: int, losers: int) -> list[int]:
    """Where a winners' round drops its losers, so that they are as far as can be from the teams they beat.

    Two places of the losers' bracket meet later the higher the bit in which they differ. So each round flips its own
    set of high bits: its number, from 0, with the bits reversed.
    """
    bits = rounds_for(losers)
    flip = sum((winners_round >> bit & 1) << (bits - 1 - bit) for bit in range(bits))
    return [place ^ flip for place in range(losers)]


class _Draft:
    """A bracket under construction, one round after another."""

    def __init__(self, best_of: Sequence[int], court: Court = "seed") -> None:
        self.best_of = best_of
        self.court = court
        self.pools: dict[str, Pool] = {}
        self._rounds: list[Round] = []

    def open_round(self, stage: str, title: str, depth: int) -> None:
        """Start a round that takes its length from the figure at `depth`. An empty one before it is dropped."""
        self._rounds = [one for one in self._rounds if one.series]
        number = 1 + sum(one.stage == stage for one in self._rounds)
        self._rounds.append(Round(stage, number, title.format(number=number), ()))
        self._hosts = home_pattern(self.best_of[min(depth, len(self.best_of) - 1)])

    def match(self, one: Entry, other: Entry, **options: Any) -> tuple[Entry, Entry]:
        """The winner's and the loser's slot."""
        if one is None or other is None:
            return one or other, None
        current = self._rounds[-1]
        key = f"{current.stage}-{current.number}-{len(current.series) + 1}"
        series = Series(key, (one, other), self._hosts, self.court)._replace(**options)
        self._rounds[-1] = current._replace(series=(*current.series, series))
        return WinnerOf(key), LoserOf(key)

    def pair_off(self, entries: Sequence[Entry], **options: Any) -> tuple[list[Entry], list[Entry]]:
        outcomes = [self.match(one, other, **options) for one, other in zip(entries[::2], entries[1::2], strict=True)]
        return [winner for winner, _ in outcomes], [loser for _, loser in outcomes]

    def rank(self, entries: Sequence[Entry], by: Any) -> list[Entry]:
        """The entries in standard order by their rank among themselves."""
        key = f"pool-{len(self.pools) + 1}"
        self.pools[key] = Pool(tuple(entry for entry in entries if entry), by)
        return _seeded([RankAmong(key, place + 1) for place in range(len(entries))])

    def finish(self) -> Bracket:
        return tuple(one for one in self._rounds if one.series), self.pools


def _seeded(slots: Sequence[Slot]) -> list[Entry]:
    return [slots[seed] if seed < len(slots) else None for seed in standard_order(len(slots))]


def _round_title(teams: int, is_first: bool) -> str:
    named = {2: "Final", 4: "Semifinals", 8: "Quarterfinals"}
    return named.get(teams) or ("First round" if is_first else f"Round of {teams}")


def field_seeds(size: int, table: str = WHOLE_FIELD) -> list[Slot]:
    return [Seed(table, place + 1) for place in range(size)]


def single_elimination(
    seeds: Sequence[Slot], best_of: Sequence[int], *, third_place: bool = False, reseed: bool = False
) -> Bracket:
    draft = _Draft(best_of)
    entries, losers = _seeded(seeds), list[Entry]()
    for depth in range(rounds_for(len(seeds))):
        if third_place and len(entries) == 2:
            draft.open_round("third-place", "Third place", depth)
            draft.pair_off(losers)
        if reseed and depth and len(entries) > 2:
            entries = draft.rank(entries, "seed")
        draft.open_round("playoffs", _round_title(len(entries), not depth), depth)
        entries, losers = draft.pair_off(entries)
    return draft.finish()


def double_elimination(size: int, best_of: Sequence[int]) -> Bracket:
    """A losers' round is as long as the winners' round that last fed it."""
    draft = _Draft(best_of)
    unbeaten, beaten_once = _seeded(field_seeds(size)), list[Entry]()
    depths = rounds_for(size)
    for depth in range(depths):
        is_last = depth == depths - 1
        draft.open_round("winners", "Winners' final" if is_last else "Winners' round {number}", depth)
        unbeaten, dropped = draft.pair_off(unbeaten)
        if depth:
            draft.open_round("losers", "Losers' final" if is_last else "Losers' round {number}", depth)
            arrivals = [dropped[place] for place in drop_order(depth, len(dropped))]
            dropped = [draft.match(new, old)[0] for new, old in zip(arrivals, beaten_once, strict=True)]
        beaten_once = dropped
        if not is_last:
            draft.open_round("losers", "Losers' round {number}", depth)
            beaten_once, _ = draft.pair_off(beaten_once)
    draft.open_round("final", "Final", depths)
    winner, loser = draft.match(unbeaten[0], beaten_once[0])
    assert isinstance(winner, WinnerOf)
    draft.open_round("final", "Second final", depths)
    draft.match(winner, loser, rematch_of=winner.series)
    return draft.finish()


def league_playoffs(tables: Sequence[str], teams_each: int, best_of: Sequence[int]) -> Bracket:
    """A bracket in each table, then one among their champions, seeded by record."""
    draft = _Draft(best_of, court="record")
    brackets = {table: _seeded(field_seeds(teams_each, table)) for table in tables}
    depths = rounds_for(teams_each)
    for depth in range(depths):
        title = _round_title(2 ** (depths - depth), not depth)
        if len(tables) > 1:
            title = {"Final": "Conference finals", "First round": title}.get(title, f"Conference {title.lower()}")
        draft.open_round("playoffs", title, depth)
        court = "record" if depth else "record-then-seed"
        for table, entries in brackets.items():
            brackets[table], _ = draft.pair_off(entries, section=table, court=court)
    champions = [entries[0] for entries in brackets.values()]
    if len(champions) > 2:
        champions = draft.rank(champions, "record")
    for depth in range(depths, depths + rounds_for(len(tables))):
        draft.open_round("playoffs", _round_title(len(champions), not depth), depth)
        champions, _ = draft.pair_off(champions)
    return draft.finish()
