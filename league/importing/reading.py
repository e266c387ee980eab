"""What reading a file gives: its good rows, its faults, and a count of what was passed over."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

from league.errors import Fault
from league.notices import Notice, skipped_rows


class _Numbered(Protocol):
    @property
    def row(self) -> int: ...


RowT = TypeVar("RowT", bound=_Numbered)


@dataclass
class Reading(Generic[RowT]):
    """A row with a fault is in `faults` and not in `rows`."""

    file: str
    rows: list[RowT] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    skipped: dict[str, int] = field(default_factory=dict)
    notices: list[Notice] = field(default_factory=list)

    def fault(self, row: int, column: str, problem: str) -> None:
        self.faults.append(Fault(row=row, column=column, problem=problem, file=self.file))

    def skip(self, reason: str, count: int = 1) -> None:
        """Count rows that hold nothing to read."""
        if count:
            self.skipped[reason] = self.skipped.get(reason, 0) + count

    def keep_sound(self, rows: list[RowT]) -> None:
        """Finish the reading with those of the rows that have no fault."""
        self.faults.sort()
        faulty = {fault.row for fault in self.faults}
        self.rows = [row for row in rows if row.row not in faulty]


def notices_of(readings: Sequence[Reading[Any]]) -> list[Notice]:
    """What is to be told of files that count as one."""
    skipped = sum((Counter(reading.skipped) for reading in readings), Counter[str]())
    return [*dict.fromkeys(one for reading in readings for one in reading.notices), *skipped_rows(skipped)]
