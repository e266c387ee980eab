"""An xlsx, xls or ods workbook to rows of text."""

import io
import re
import zipfile
from collections.abc import Iterator
from datetime import date
from functools import partial

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

from engine.errors import InputError
from league import limits
from league.errors import FileError
from league.importing.grid import DAY_ZERO, NO_VALUE, Grid, too_large

_MOST_CELLS = 8_000_000  # calamine keeps every cell up to the last that is filled, at 32 bytes each
# It reads these two as empty cells, and a record would silently lose its losses.
_UNSAVED = re.compile(rb'<c (r="\w+")(?![^>]*t="str")[^>]*><f\b[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>')
_ERROR = re.compile(rb' t="e"(?=[^<>]*>)')


def workbook_grids(file_name: str, data: bytes) -> list[Grid]:
    """The visible tabs, in order."""
    try:
        package, zero = _checked(file_name, data) if data.startswith(b"PK") else (io.BytesIO(data), DAY_ZERO)
        book = CalamineWorkbook.from_filelike(package)
        tabs = [tab.name for tab in book.sheets_metadata if tab.visible == SheetVisibleEnum.Visible]
        return [Grid(partial(_rows, book.get_sheet_by_name(tab)), tab, day_zero=zero) for tab in tabs]
    except (InputError, KeyboardInterrupt):
        raise
    except PasswordError:
        trouble = "has a password"
    except BaseException:  # zipfile raises nearly every kind on a broken file, and a Rust panic is no Exception
        trouble = "is a damaged workbook, or not xlsx, xls or ods"
    raise FileError(f"{file_name} {trouble}; open it in your spreadsheet and save it again, as xlsx or CSV.")


def _checked(file_name: str, data: bytes) -> tuple[io.BytesIO, date]:
    """The package, within the limits and with its valueless cells marked, and the day that its dates count from."""
    marked, zero = io.BytesIO(), DAY_ZERO
    with zipfile.ZipFile(io.BytesIO(data)) as package, zipfile.ZipFile(marked, "w") as copy:
        if sum(part.file_size for part in package.infolist()) > limits.UNPACKED_BYTES:
            raise too_large(file_name, limits.UNPACKED_BYTES, " when unpacked")
        for name, part in {part.filename: part for part in package.infolist()}.items():
            with package.open(part) as stream:
                content = stream.read(part.file_size)
            if name.endswith("workbook.xml") and re.search(rb'date1904="(?:1|true)"', content):
                zero = date(1904, 1, 1)  # as on older Macs
            if "worksheets/" in name:
                _check_extent(file_name, content)
                content = _UNSAVED.sub(rb'<c \1 t="str"><v>%s</v></c>' % NO_VALUE.encode(), content)
                content = _ERROR.sub(b' t="str"', content)
            copy.writestr(name, content)
    marked.seek(0)
    return marked, zero


def _check_extent(file_name: str, sheet: bytes) -> None:
    columns, last_row = set(), 0
    for cell in re.finditer(rb' r="([A-Z]+)(\d+)"[^>]*(?<!/)>', sheet):
        columns.add(cell[1])
        last_row = max(last_row, int(cell[2]))
    last = max(columns, key=lambda letters: (len(letters), letters), default=b"")
    if last_row * sum((letter - 64) * 26**place for place, letter in enumerate(reversed(last))) > _MOST_CELLS:
        reach = f"column {last.decode()} and row {last_row:,}"
        raise FileError(f"{file_name} has cells as far out as {reach}; delete any stray ones, or save it as CSV.")


def _rows(sheet: CalamineSheet) -> Iterator[list[str]]:
    if sheet.start:  # calamine gives the empty rows on top, but not the empty columns on the left
        for values in sheet.iter_rows():
            yield [""] * sheet.start[1] + list(map(_text, values))


def _text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
