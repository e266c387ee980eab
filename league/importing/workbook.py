"""An xlsx workbook to rows of text. Loaded only when one is read, since openpyxl is slow to import."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from engine.errors import InputError
from league import limits
from league.errors import FileError
from league.importing.cells import tidy
from league.importing.grid import HEADER_ROWS, SPREADSHEET_ROWS, Grid, too_large, too_many_rows

_COLUMNS = 256  # a stray cell in the last column would otherwise make every row 16,384 wide


@contextmanager
def workbook_grids(file_name: str, data: bytes) -> Iterator[list[Grid]]:
    """The visible tabs, in order."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")  # about styles and extensions, which we don't read
        with _damage_reported(file_name):
            _check_package(file_name, data)
        import openpyxl

        with _damage_reported(file_name):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            tabs = [tab for tab in book.worksheets if tab.sheet_state == "visible"]
        try:
            yield [Grid(tab.title, partial(_rows, file_name, tab), tidy) for tab in tabs]
        finally:
            book.close()


@contextmanager
def _damage_reported(file_name: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # zipfile, the XML parser and openpyxl raise nearly every kind on a broken file
        raise FileError(
            f"{file_name} is a damaged workbook; open it in your spreadsheet and save it again, as xlsx or CSV."
        ) from error


def _check_package(file_name: str, data: bytes) -> None:
    """Refuse what is past the limits before the slow work of parsing it."""
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        parts = package.infolist()
        if sum(part.file_size for part in parts) > limits.FILE_BYTES:
            raise too_large(file_name, " when unpacked")
        if not any(part.filename.startswith("xl/") and part.filename.endswith(".xml") for part in parts):
            raise FileError(
                f"{file_name} is not an xlsx workbook (it may be .ods, .numbers or .zip); save it as CSV or xlsx."
            )
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("a compression that no workbook uses")
            content = _unpack(package, part)
            if b"<!ENTITY" in content.replace(b"\0", b""):
                raise zipfile.BadZipFile("entities, which can expand without bound")
            if content.count(b"</c></row>") > limits.FILE_ROWS + HEADER_ROWS:
                raise too_many_rows(file_name)


def _unpack(package: zipfile.ZipFile, part: zipfile.ZipInfo) -> bytes:
    # Asking for one byte more than is declared catches a part that lies about its size, without expanding it.
    declared = part.file_size
    part.file_size += 1
    with package.open(part) as stream:
        content = stream.read(declared + 1)
    if len(content) > declared:
        raise zipfile.BadZipFile("a part larger than it declares")
    return content


def _rows(file_name: str, tab: Any) -> Iterator[list[str]]:
    with _damage_reported(file_name):
        tab.reset_dimensions()  # some programs record a wrong size, which would cut the table short
        for number, values in enumerate(tab.iter_rows(max_col=_COLUMNS, values_only=True), 1):
            if number > SPREADSHEET_ROWS:
                raise too_many_rows(file_name)
            # Leave out the empty cells on the right, which are most of them.
            cells, filled = [], len(values) - values.count(None)
            for value in values:
                if not filled:
                    break
                filled -= value is not None
                cells.append("" if value is None else _text(value))
            yield cells


def _text(value: object) -> str:
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)
