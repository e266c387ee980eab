"""The rows of a results file that have not found their game yet."""

from collections import OrderedDict, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from league.competition.facts import Game, Result

Pair = frozenset[int]
_OPENING_STAGES = ("regular", "group", "swiss")


class Entry(NamedTuple):
    """A row that has a score."""

    file: str
    row: int
    number: int | None
    stage: str | None
    result: Result

    @property
    def in_series(self) -> tuple[bool, ...]:
        """Whether its game is part of a series: either, where the row names no stage."""
        return (False, True) if self.stage is None else (self.stage not in _OPENING_STAGES,)


def pair_of(game: Game | Result) -> Pair:
    return frozenset((game.visitor, game.home))


class Waiting:
    """Every look-up is by key, since one pair of teams may have thousands of rows."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        if all(entry.result.date for entry in entries):
            entries = sorted(entries, key=lambda entry: entry.result.date or 0)
        self.numbered = {entry.number: entry for entry in entries if entry.number}
        self.unnumbered = dict.fromkeys(entry for entry in entries if not entry.number)
        self._queues: dict[tuple[Pair, bool], OrderedDict[Entry, None]] = defaultdict(OrderedDict)
        for entry in self.unnumbered:
            for in_series in entry.in_series:
                self._queues[pair_of(entry.result), in_series][entry] = None

    def __len__(self) -> int:
        return len(self.numbered) + len(self.unnumbered)

    def take_numbered(self, game: Game) -> Entry | None:
        entry = self.numbered.get(game.number)
        return self.numbered.pop(game.number) if entry and pair_of(entry.result) == pair_of(game) else None

    def next_for(self, game: Game, most: int) -> list[Entry]:
        """The first rows that have this game's teams and could be of its stage."""
        return list(islice(self._queues.get((pair_of(game), game.series is not None), ()), most))

    def take(self, entry: Entry) -> Entry:
        del self.unnumbered[entry]
        for in_series in entry.in_series:
            del self._queues[pair_of(entry.result), in_series][entry]
        return entry

    def take_matches(
        self,
        games: Iterable[Game],
        keys_of_game: Callable[[Game], Iterable[Hashable]],
        keys_of_row: Callable[[Result], Iterable[Hashable]],
        among: Iterable[Entry] | None = None,
    ) -> Iterator[tuple[Game, Entry]]:
        """Give each game the first row of its teams and stage that shares a key with it."""
        index: dict[Hashable, deque[Entry]] = defaultdict(deque)
        for entry in self.unnumbered if among is None else among:
            if entry in self.unnumbered:
                for key in keys_of_row(entry.result):
                    for in_series in entry.in_series:
                        index[pair_of(entry.result), in_series, key].append(entry)
        for game in games if index else ():
            for key in keys_of_game(game):
                queue = index.get((pair_of(game), game.series is not None, key))
                while queue and queue[0] not in self.unnumbered:
                    queue.popleft()
                if queue:
                    yield game, self.take(queue.popleft())
                    break
