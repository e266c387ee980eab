"""CSV and TSV bytes to rows of text."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain

from league.errors import FileError
from league.importing.cells import quoted, tidy
from league.importing.formulas import unguard_formula
from league.importing.grid import SPREADSHEET_ROWS, Grid, too_many_rows
from league.notices import Notice, notice

SEPARATORS = ",\t;|"
_SEPARATOR_LINE = re.compile(r'"?sep=([^\r\n"])"?[,;\t ]*(?:\r\n?|\n)', re.I)
_END = "\0"  # no text file holds it
_WIDEST = 16_384  # columns of a spreadsheet
_LINE_LENGTH = 1_000_000


def text_grids(file_name: str, data: bytes, notices: list[Notice]) -> list[Grid]:
    """The file split at each separator it might use. The header will show which is right."""
    text = _decode(file_name, data, notices)
    if not text.strip():
        raise FileError(f"{file_name} is empty; fill it in and save it again.")
    if max(text.count("\n"), text.count("\r")) > SPREADSHEET_ROWS:
        raise too_many_rows(file_name)
    separators = [mark for mark in SEPARATORS if mark in text] or [","]
    if declared := _SEPARATOR_LINE.match(text):
        # Spreadsheets hide this line, so it has no row number.
        text = text[declared.end() :]
        separators.insert(0, declared[1])
    encoded = text.encode()  # as bytes it can be streamed many times without a copy
    return [Grid(None, partial(_rows, file_name, encoded, mark), _clean) for mark in separators]


def _decode(file_name: str, data: bytes, notices: list[Notice]) -> str:
    # Loading chardet takes 0.11 s, a fifth of a cold import of results, so plain UTF-8 goes without it.
    with suppress(UnicodeDecodeError):
        if _END not in (text := data.decode("utf-8-sig").rstrip("\0\x1a")):
            return text
    import chardet

    encoding = chardet.detect(data, max_bytes=len(data))["encoding"]
    text = data.decode(encoding, "replace") if encoding else _END
    if _END in text:
        raise FileError(f"{file_name} is not a workbook, and holds bytes that no text has; save it as CSV or xlsx.")
    accented = re.search(r"\w{0,20}[^\0-\xa0]\w{0,20}", text)
    if accented and not str(encoding).lower().startswith("utf"):
        told = f"{file_name} was read as {encoding} text, which gives {quoted(accented[0])}"
        notices.append(notice("guess", f'{told}; if that is garbled, save it as "CSV UTF-8".'))
    return text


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
