"""Split CSV, TSV or a pasted table into rows of text."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import takewhile

from league import limits
from league.errors import FileError
from league.importing.cells import tidy
from league.importing.formulas import unguard_formula
from league.importing.grid import Grid, too_many_rows

SEPARATORS = ",\t;|"
_SEPARATOR_LINE = re.compile(r'"?sep=([^\r\n"])"?[,;\t ]*(?:\r\n?|\n)', re.I)
_END = "END"
_WIDEST = 16_384  # the most columns that a spreadsheet can have
_MOST_LINES = 1_048_576  # the most rows that one can have; this is the only limit that counts empty rows
_LONGEST_LINE = 1_000_000


def text_grids(file_name: str, text: str) -> list[Grid]:
    """Return one grid for each separator that the file might use. The header decides later which is right."""
    text = text.removesuffix("\x1a")  # DOS programs end a file with it
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise too_many_rows(file_name, limits.FILE_ROWS)
    separators = [mark for mark in SEPARATORS if mark in text] or [","]
    if declared := _SEPARATOR_LINE.match(text):
        # Spreadsheets hide this line, so it has no row number.
        text = text[declared.end() :]
        separators.insert(0, declared[1])
    # Add an end marker. If it is missing later, a quote that was never closed has swallowed the rest of the file.
    lines = [*text.encode().splitlines(keepends=True), _END.encode()]  # bytes, unlike text, split only at line ends
    return [Grid(partial(_rows, file_name, lines, mark), clean=_clean) for mark in separators]


def _rows(file_name: str, lines: list[bytes], separator: str) -> Iterator[list[str]]:
    short = map(bytes.decode, takewhile(lambda line: len(line) < _LONGEST_LINE, lines))
    reader, number = csv.reader(short, delimiter=separator, skipinitialspace=separator != " "), 1
    with suppress(csv.Error):
        for cells in takewhile(lambda cells: len(cells) <= _WIDEST, reader):
            if reader.line_num == len(lines):
                if cells == [_END]:
                    return
                raise FileError(f'{file_name} has a quote (") in row {number} that is never closed; remove it.')
            yield cells
            number += 1
    raise FileError(f'Row {number} of {file_name} is far too long; check it for a quote (") that is never closed.')


def _clean(cell: str) -> str:
    text = tidy(cell)
    if text.startswith('="') and text.endswith('"'):  # how some exports stop Excel from converting a cell
        return text[2:-1]
    return unguard_formula(text)
