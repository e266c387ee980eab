"""What reading a file gives: its good rows, its faults, and how it was understood."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from league import limits
from league.errors import Fault, FileError
from league.notices import Notice, notice, skipped_rows

RowT = TypeVar("RowT")


class ColumnRead(NamedTuple):
    header: str
    meaning: str | None  # None where it is ignored
    example: str


@dataclass
class Reading(Generic[RowT]):
    """A row with a fault is in `faults` and not in `rows`."""

    file: str
    site: str = ""  # whose layout it has, if that is known
    columns: list[ColumnRead] = field(default_factory=list)
    rows: list[RowT] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)  # rows that hold nothing to read, by reason
    notices: list[Notice] = field(default_factory=list)
    doubt: str = ""  # why it may be the wrong file altogether, which matters if it has many faults

    def fault(self, row: int, column: str, problem: str) -> None:
        self.faults.append(Fault(row=row, column=column, problem=problem, file=self.file))
        if len(self.faults) > limits.FILE_FAULTS:
            first = min(self.faults)
            count = f"{self.file} has more than {limits.FILE_FAULTS:,} faults, so it may be the wrong file"
            raise FileError(
                self.doubt or f"{count}. The first is in row {first.row}, column {first.column}: {first.problem}"
            )

    def skip(self, reason: str, count: int = 1) -> None:
        if count:
            self.skipped[reason] += count

    def guess(self, clause: str) -> None:
        self.notices.append(notice("guess", f"In {self.file}, {clause}."))


class Understanding(NamedTuple):
    """What was made of files that count as one, for their user to see before anything is stored."""

    files: Sequence[Reading[Any]] = ()
    notices: Sequence[Notice] = ()  # guesses, inexact names and skipped rows

    def followed_by(self, more: "Understanding") -> "Understanding":
        return Understanding(files=[*self.files, *more.files], notices=[*self.notices, *more.notices])


def understanding(readings: Sequence[Reading[Any]], more: Iterable[Notice] = ()) -> Understanding:
    skipped = sum((reading.skipped for reading in readings), Counter[str]())
    guesses = [one for reading in readings for one in reading.notices]
    return Understanding(files=readings, notices=[*guesses, *skipped_rows(skipped), *more])
