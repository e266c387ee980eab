"""Hold the outcome of reading a file: its valid rows, its faults, and how its columns were interpreted."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from league import limits
from league.errors import Fault, FileError
from league.notices import Notice, notice, skipped_rows

RowT = TypeVar("RowT")


class ColumnRead(NamedTuple):
    """Describes how one column was interpreted, for showing to the user."""

    header: str
    meaning: str | None  # None if the column is ignored
    example: str


@dataclass
class Reading(Generic[RowT]):
    """Holds the outcome of reading one file. A row with a fault appears in `faults` and not in `rows`."""

    file: str
    site: str = ""  # the web site that the file came from, if it was recognized
    columns: list[ColumnRead] = field(default_factory=list)
    rows: list[RowT] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)  # the number of skipped rows, by reason
    notices: list[Notice] = field(default_factory=list)
    wrong_file_message: str = ""  # why this may be the wrong file; shown instead of the faults if there are many

    def fault(self, row: int, column: str, problem: str) -> None:
        """Record a fault. Raise a FileError if the file has too many to go on reading."""
        self.faults.append(Fault(row=row, column=column, problem=problem, file=self.file))
        if len(self.faults) > limits.FILE_FAULTS:
            first = min(self.faults)
            count = f"{self.file} has more than {limits.FILE_FAULTS:,} faults, so it may be the wrong file"
            raise FileError(
                self.wrong_file_message
                or f"{count}. The first is in row {first.row}, column {first.column}: {first.problem}"
            )

    def skip(self, reason: str, count: int = 1) -> None:
        if count:
            self.skipped[reason] += count

    def guess(self, clause: str) -> None:
        """Add a notice that tells the user about an assumption."""
        self.notices.append(notice("guess", f"In {self.file}, {clause}."))


class ImportSummary(NamedTuple):
    """Describes how a group of files was interpreted, for the user to check before anything is saved."""

    files: Sequence[Reading[Any]] = ()
    notices: Sequence[Notice] = ()  # guesses, inexact names and skipped rows

    def followed_by(self, more: "ImportSummary") -> "ImportSummary":
        """Return this combined with the description of more files."""
        return ImportSummary(files=[*self.files, *more.files], notices=[*self.notices, *more.notices])


def summarize_readings(readings: Sequence[Reading[Any]], more: Iterable[Notice] = ()) -> ImportSummary:
    """Combine several readings and any further notices into one description for the user."""
    skipped = sum((reading.skipped for reading in readings), Counter[str]())
    guesses = [one for reading in readings for one in reading.notices]
    return ImportSummary(files=readings, notices=[*guesses, *skipped_rows(skipped), *more])
