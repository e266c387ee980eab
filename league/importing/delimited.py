"""CSV, TSV or a pasted table to rows of text."""

import csv
import io
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain

from league.errors import FileError
from league.importing.cells import tidy
from league.importing.formulas import unguard_formula
from league.importing.grid import Grid, too_many_rows

SEPARATORS = ",\t;|"
_SEPARATOR_LINE = re.compile(r'"?sep=([^\r\n"])"?[,;\t ]*(?:\r\n?|\n)', re.I)
_END = "\0"  # no text file holds it
_WIDEST = 16_384  # columns of a spreadsheet
_MOST_LINES = 1_048_576  # its rows: empty ones count only towards this limit
_LINE_LENGTH = 1_000_000


def text_grids(file_name: str, text: str) -> list[Grid]:
    """The file split at each separator it might use. The header will show which is right."""
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise too_many_rows(file_name)
    separators = [mark for mark in SEPARATORS if mark in text] or [","]
    if declared := _SEPARATOR_LINE.match(text):
        # Spreadsheets hide this line, so it has no row number.
        text = text[declared.end() :]
        separators.insert(0, declared[1])
    encoded = text.encode()  # as bytes it can be streamed many times without a copy
    return [Grid(partial(_rows, file_name, encoded, mark), clean=_clean) for mark in separators]


def _lines(encoded: bytes) -> Iterator[str]:
    stream = io.TextIOWrapper(io.BytesIO(encoded), encoding="utf-8", newline="")
    while line := stream.readline(_LINE_LENGTH):
        if len(line) == _LINE_LENGTH:
            raise csv.Error
        yield line


def _rows(file_name: str, encoded: bytes, separator: str) -> Iterator[list[str]]:
    # A quote that is never closed would silently swallow the rest of the file, and with it the end mark.
    reader = csv.reader(chain(_lines(encoded), [_END]), delimiter=separator, skipinitialspace=separator != " ")
    number = 1
    try:
        for cells in reader:
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                raise FileError(f'{file_name} has a quote (") in row {number} that is never closed; remove it.')
            if len(cells) > _WIDEST:
                raise csv.Error
            yield cells
            number += 1
    except csv.Error:
        raise FileError(
            f'Row {number} of {file_name} is far too long, perhaps from a quote (") never closed; mend that row.'
        ) from None


def _clean(cell: str) -> str:
    text = tidy(cell)
    if text.startswith('="') and text.endswith('"'):  # how some exports stop Excel from converting a cell
        return text[2:-1]
    return unguard_formula(text)
