"""A grid of text, whichever kind of file it came from."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from league import limits
from league.errors import LimitError

HEADER_ROWS = 100  # the header is looked for in this many filled rows
# Empty rows don't count towards the limit on rows, up to what a spreadsheet can hold.
SPREADSHEET_ROWS = 1_048_576


class Grid(NamedTuple):
    """One tab of a workbook, or (with no title) a text file split at one separator."""

    title: str | None
    rows: Callable[[], Iterator[list[str]]]  # every row from the first, empty ones too
    clean: Callable[[str], str]  # a raw cell to the text that the user meant


def too_many_rows(file_name: str) -> LimitError:
    """The refusal of a file that is too long."""
    return LimitError(f"{file_name} has more than {limits.FILE_ROWS:,} rows; split it or delete the rows not needed.")


def too_large(file_name: str, state: str = "") -> LimitError:
    """The refusal of a file that is too big."""
    return LimitError(
        f"{file_name} is larger than {limits.FILE_BYTES // 2**20} MB{state}; "
        "save only the rows and columns needed, as CSV."
    )
