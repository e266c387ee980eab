"""Hold the rows of a results file that have not been matched to a game yet."""

from collections import OrderedDict, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from league.competition.facts import Game, Result

Pair = frozenset[int]
_OPENING_STAGES = ("regular", "group", "swiss")


class ScoreRow(NamedTuple):
    """Holds one row of a results file that has a score."""

    file: str
    row: int  # its row number in the file
    number: int | None  # the game's number, if the row gives one
    stage: str | None
    result: Result

    @property
    def in_series(self) -> tuple[bool, ...]:
        """Return the possible answers to whether the row's game is in a series: both, if the row names no stage."""
        return (False, True) if self.stage is None else (self.stage not in _OPENING_STAGES,)


def pair_of(game: Game | Result) -> Pair:
    return frozenset((game.visitor, game.home))


class WaitingRows:
    """Holds the unmatched rows. Every lookup is by key, because one pair of teams may have thousands of rows."""

    def __init__(self, rows: Sequence[ScoreRow]) -> None:
        if all(row.result.date for row in rows):
            rows = sorted(rows, key=lambda row: row.result.date or 0)
        self.numbered = {row.number: row for row in rows if row.number}
        self.unnumbered = dict.fromkeys(row for row in rows if not row.number)
        self._queues: dict[tuple[Pair, bool], OrderedDict[ScoreRow, None]] = defaultdict(OrderedDict)
        for row in self.unnumbered:
            for in_series in row.in_series:
                self._queues[pair_of(row.result), in_series][row] = None

    def __len__(self) -> int:
        return len(self.numbered) + len(self.unnumbered)

    def take_numbered(self, game: Game) -> ScoreRow | None:
        """Remove and return the row that has this game's number and teams, if there is one."""
        row = self.numbered.get(game.number)
        return self.numbered.pop(game.number) if row and pair_of(row.result) == pair_of(game) else None

    def next_for(self, game: Game, most: int) -> list[ScoreRow]:
        """Return the first rows, up to `most`, that have this game's teams and could belong to its stage."""
        return list(islice(self._queues.get((pair_of(game), game.series is not None), ()), most))

    def take(self, row: ScoreRow) -> ScoreRow:
        """Remove a row that has no game number, and return it."""
        del self.unnumbered[row]
        for in_series in row.in_series:
            del self._queues[pair_of(row.result), in_series][row]
        return row

    def take_matches(
        self,
        games: Iterable[Game],
        keys_of_game: Callable[[Game], Iterable[Hashable]],
        keys_of_row: Callable[[Result], Iterable[Hashable]],
        among: Iterable[ScoreRow] | None = None,
    ) -> Iterator[tuple[Game, ScoreRow]]:
        """Yield each game with the first row of its teams and stage that shares a key with it, and remove that row."""
        index: dict[Hashable, deque[ScoreRow]] = defaultdict(deque)
        for row in self.unnumbered if among is None else among:
            if row in self.unnumbered:
                for key in keys_of_row(row.result):
                    for in_series in row.in_series:
                        index[pair_of(row.result), in_series, key].append(row)
        for game in games if index else ():
            for key in keys_of_game(game):
                queue = index.get((pair_of(game), game.series is not None, key))
                while queue and queue[0] not in self.unnumbered:
                    queue.popleft()
                if queue:
                    yield game, self.take(queue.popleft())
                    break
