"""Build knockout brackets: single and double elimination, and a league's playoffs."""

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

SlotOrBye = Slot | None  # None is a bye: the opponent advances, and no series is created
Bracket = tuple[tuple[Round, ...], dict[str, Pool]]


def rounds_for(size: int) -> int:
    """Return how many knockout rounds it takes to reduce this many teams to one."""
    return (size - 1).bit_length()


def standard_order(size: int) -> list[int]:
    """Return the seeds, counted from 0, from the top of a bracket to the bottom: 1 v 8, 4 v 5, 2 v 7, 3 v 6.

    The bracket is the smallest that has room for `size` teams.
    """
    order = [0]
    for _ in range(rounds_for(size)):
        order = [seed for top in order for seed in (top, 2 * len(order) - 1 - top)]
    return order


def drop_order(winners_round: int, losers: int) -> list[int]:
    """Return the order in which the losers of a winners' round enter the losers' bracket.

    The order keeps them as far as possible from the teams that they beat. Two places in the losers' bracket meet later
    when they differ in a higher bit. So each round flips its own set of high bits: its number, from 0, with the bits
    reversed.
    """
    bits = rounds_for(losers)
    flip = sum((winners_round >> bit & 1) << (bits - 1 - bit) for bit in range(bits))
    return [place ^ flip for place in range(losers)]


class _BracketBuilder:
    """Builds a bracket one round at a time."""

    def __init__(self, best_of: Sequence[int], court: Court = "seed") -> None:
        self.best_of = best_of
        self.court = court
        self.pools: dict[str, Pool] = {}
        self._rounds: list[Round] = []

    def open_round(self, stage: str, title: str, depth: int) -> None:
        """Start a round whose series are best of `best_of[depth]`. If the previous round is empty, remove it."""
        self._rounds = [one for one in self._rounds if one.series]
        number = 1 + sum(one.stage == stage for one in self._rounds)
        self._rounds.append(Round(stage, number, title.format(number=number), ()))
        self._hosts = home_pattern(self.best_of[min(depth, len(self.best_of) - 1)])

    def match(self, one: SlotOrBye, other: SlotOrBye, **options: Any) -> tuple[SlotOrBye, SlotOrBye]:
        """Add a series, and return the slots of its winner and its loser. A bye adds no series and has no loser."""
        if one is None or other is None:
            return one or other, None
        current = self._rounds[-1]
        key = f"{current.stage}-{current.number}-{len(current.series) + 1}"
        series = Series(key, (one, other), self._hosts, self.court)._replace(**options)
        self._rounds[-1] = current._replace(series=(*current.series, series))
        return WinnerOf(key), LoserOf(key)

    def pair_off(self, field: Sequence[SlotOrBye], **options: Any) -> tuple[list[SlotOrBye], list[SlotOrBye]]:
        """Match each slot with its neighbor, and return the winners' slots and the losers' slots."""
        outcomes = [self.match(one, other, **options) for one, other in zip(field[::2], field[1::2], strict=True)]
        return [winner for winner, _ in outcomes], [loser for _, loser in outcomes]

    def rank(self, field: Sequence[SlotOrBye], by: Any) -> list[SlotOrBye]:
        """Reseed: rank the slots among themselves, and return new slots in standard bracket order."""
        key = f"pool-{len(self.pools) + 1}"
        self.pools[key] = Pool(tuple(slot for slot in field if slot), by)
        return _in_bracket_order([RankAmong(key, place + 1) for place in range(len(field))])

    def finish(self) -> Bracket:
        return tuple(one for one in self._rounds if one.series), self.pools


def _in_bracket_order(slots: Sequence[Slot]) -> list[SlotOrBye]:
    """Arrange slots, given best first, in standard bracket order with byes for the top seeds."""
    return [slots[seed] if seed < len(slots) else None for seed in standard_order(len(slots))]


def _round_title(teams: int, is_first: bool) -> str:
    named = {2: "Final", 4: "Semifinals", 8: "Quarterfinals"}
    return named.get(teams) or ("First round" if is_first else f"Round of {teams}")


def field_seeds(size: int, table: str = WHOLE_FIELD) -> list[Slot]:
    return [Seed(table, place + 1) for place in range(size)]


def single_elimination(
    seeds: Sequence[Slot], best_of: Sequence[int], *, third_place: bool = False, reseed: bool = False
) -> Bracket:
    builder = _BracketBuilder(best_of)
    field, losers = _in_bracket_order(seeds), list[SlotOrBye]()
    for depth in range(rounds_for(len(seeds))):
        if third_place and len(field) == 2:
            builder.open_round("third-place", "Third place", depth)
            builder.pair_off(losers)
        if reseed and depth and len(field) > 2:
            field = builder.rank(field, "seed")
        builder.open_round("playoffs", _round_title(len(field), not depth), depth)
        field, losers = builder.pair_off(field)
    return builder.finish()


def double_elimination(size: int, best_of: Sequence[int]) -> Bracket:
    """Build a double-elimination bracket.

    A losers' round uses the same series length as the last winners' round that sent teams into it.
    """
    builder = _BracketBuilder(best_of)
    unbeaten, beaten_once = _in_bracket_order(field_seeds(size)), list[SlotOrBye]()
    depths = rounds_for(size)
    for depth in range(depths):
        is_last = depth == depths - 1
        builder.open_round("winners", "Winners' final" if is_last else "Winners' round {number}", depth)
        unbeaten, dropped = builder.pair_off(unbeaten)
        if depth:
            builder.open_round("losers", "Losers' final" if is_last else "Losers' round {number}", depth)
            arrivals = [dropped[place] for place in drop_order(depth, len(dropped))]
            dropped = [builder.match(new, old)[0] for new, old in zip(arrivals, beaten_once, strict=True)]
        beaten_once = dropped
        if not is_last:
            builder.open_round("losers", "Losers' round {number}", depth)
            beaten_once, _ = builder.pair_off(beaten_once)
    builder.open_round("final", "Final", depths)
    winner, loser = builder.match(unbeaten[0], beaten_once[0])
    assert isinstance(winner, WinnerOf)
    builder.open_round("final", "Second final", depths)
    builder.match(winner, loser, rematch_of=winner.series)
    return builder.finish()


def league_playoffs(tables: Sequence[str], teams_each: int, best_of: Sequence[int]) -> Bracket:
    """Build a bracket for each table, and then one for their champions, who are seeded by record."""
    builder = _BracketBuilder(best_of, court="record")
    brackets = {table: _in_bracket_order(field_seeds(teams_each, table)) for table in tables}
    depths = rounds_for(teams_each)
    for depth in range(depths):
        title = _round_title(2 ** (depths - depth), not depth)
        if len(tables) > 1:
            title = {"Final": "Conference finals", "First round": title}.get(title, f"Conference {title.lower()}")
        builder.open_round("playoffs", title, depth)
        court = "record" if depth else "record-then-seed"
        for table, field in brackets.items():
            brackets[table], _ = builder.pair_off(field, section=table, court=court)
    champions = [field[0] for field in brackets.values()]
    if len(champions) > 2:
        champions = builder.rank(champions, "record")
    for depth in range(depths, depths + rounds_for(len(tables))):
        builder.open_round("playoffs", _round_title(len(champions), not depth), depth)
        champions, _ = builder.pair_off(champions)
    return builder.finish()
