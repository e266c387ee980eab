"""Represent any kind of file as a grid of text."""

from collections.abc import Callable, Iterator
from datetime import date
from typing import NamedTuple

from league.errors import LimitError
from league.importing.cells import tidy

NO_VALUE = "#NO VALUE!"  # stands for a formula that was saved without its result
DAY_ZERO = date(1899, 12, 30)


class Grid(NamedTuple):
    """Holds a workbook's tab, a web page's tables of one width, or a text file split at one separator."""

    rows: Callable[[], Iterator[list[str]]]  # yields every row, including the empty ones
    tab: str | None = None
    clean: Callable[[str], str] = tidy  # converts a raw cell to the text that the user meant
    day_zero: date = DAY_ZERO  # the day from which numeric dates are counted

    def filled(self) -> Iterator[tuple[int, list[str]]]:
        """Yield the rows that are not empty, with their numbers."""
        return ((number, cells) for number, cells in enumerate(self.rows(), 1) if any(map(tidy, cells)))


def too_many_rows(file_name: str, most: int) -> LimitError:
    return LimitError(f"{file_name} has more than {most:,} rows; split it or delete the rows not needed.")


def too_large(file_name: str, most: int, state: str = "") -> LimitError:
    return LimitError(f"{file_name} is larger than {most // 2**20} MB{state}; save only what is needed, as CSV.")
