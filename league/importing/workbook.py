"""Read an xlsx, xls or ods workbook as rows of text."""

import io
import re
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from functools import partial

from python_calamine import CalamineSheet, CalamineWorkbook, CellError, PasswordError, SheetVisibleEnum

from engine.errors import InputError
from league import limits
from league.errors import FileError, LimitError
from league.importing.cells import column_letters, quote_cell
from league.importing.grid import DAY_ZERO, NO_VALUE, Grid, too_large
from league.isolation import allow_more_time

FormulaColumns = Mapping[int, Sequence[int]]  # by row; both count from 0

_UNSAVED_FORMULA = re.compile(rb'<c (?![^<>]*t="str")[^<>]*><f\b[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>')
_DATES_FROM_1904 = re.compile(rb'date1904="(?:1|true)"')
_LONGEST_GAP = 10_000  # empty rows
_MOST_COLUMNS = 1_000
_DELETE_STRAY_CELLS = "delete the stray ones, or copy only the table into a new file"
# A long sheet gets more time to be read, but only for as many bytes as normal rows would have.
_BYTES_PER_ROW = 5_000
_SECONDS_PER_BYTE = 30e-9


def workbook_grids(file_name: str, data: bytes) -> list[Grid]:
    """Return the visible tabs, in order."""
    try:
        return list(_read_tabs(file_name, data))
    except (InputError, KeyboardInterrupt, MemoryError):
        raise
    except PasswordError:
        trouble = "has a password"
    except BaseException as error:  # zipfile raises many kinds of error, and a Rust panic is not an Exception
        if "Cell limit exceeded" in str(error):
            raise LimitError(f"{file_name} has cells very far from its table; {_DELETE_STRAY_CELLS}.") from None
        trouble = "is a damaged workbook, or not xlsx, xls or ods"
    raise FileError(f"{file_name} {trouble}; open it in your spreadsheet and save it again, as xlsx or CSV.")


def _read_tabs(file_name: str, data: bytes) -> Iterator[Grid]:
    day_zero, has_unsaved_formulas = _inspect_xml(file_name, data) if data.startswith(b"PK") else (DAY_ZERO, False)
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    formulas = _find_formulas(data) if has_unsaved_formulas else {}
    for tab in (tab.name for tab in book.sheets_metadata if tab.visible == SheetVisibleEnum.Visible):
        sheet = book.get_sheet_by_name(tab, load_merged_cells=False)
        _check_for_stray_cells(file_name, sheet)
        yield Grid(partial(_rows, sheet, formulas.get(tab, {})), tab, day_zero=day_zero)


def _inspect_xml(file_name: str, data: bytes) -> tuple[date, bool]:
    """Return the day from which dates are counted, and whether any formula was saved without its value.

    calamine reports neither. A date written as a plain number could be four years off, and such a formula would be
    read as an empty cell, so that a record would lose its losses.
    """
    day_zero, has_unsaved_formulas = DAY_ZERO, False
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        if sum(part.file_size for part in package.infolist()) > limits.UNPACKED_BYTES:
            raise too_large(file_name, limits.UNPACKED_BYTES, " when unpacked")
        for name in set(package.namelist()):
            if name.endswith("workbook.xml") and _DATES_FROM_1904.search(package.read(name)):
                day_zero = date(1904, 1, 1)  # as on older Macs
            elif "worksheets/" in name or name == "content.xml":  # ods has all its sheets in one part
                xml = package.read(name)
                rows = xml.count(b"</table:table-row>" if name == "content.xml" else b"</row>")
                allow_more_time(min(len(xml), rows * _BYTES_PER_ROW) * _SECONDS_PER_BYTE)
                has_unsaved_formulas |= b"<f" in xml and bool(_UNSAVED_FORMULA.search(xml))
    return day_zero, has_unsaved_formulas


def _find_formulas(data: bytes) -> dict[str, FormulaColumns]:
    """Return where each tab of an xlsx file has formulas. openpyxl can tell, but is too slow to use on every file."""
    import openpyxl

    formulas: dict[str, FormulaColumns] = {}
    for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True).worksheets:
        sheet.reset_dimensions()  # some programs state a wrong size
        formulas[sheet.title] = {
            row: [column for column, cell in enumerate(cells) if cell.data_type == "f"]
            for row, cells in enumerate(sheet.iter_rows())
            if cells
        }
    return formulas


def _check_for_stray_cells(file_name: str, sheet: CalamineSheet) -> None:
    """Refuse a tab with a cell far from the rest, which would otherwise be read as part of the table."""
    last_row, last_column = sheet.end or (0, 0)
    if last_column >= _MOST_COLUMNS:
        place = f"column {column_letters(last_column)}"
    elif last_row > _LONGEST_GAP and _has_long_gap(sheet):
        place = f"row {last_row + 1}"
    else:
        return
    raise LimitError(
        f"{file_name} has cells very far from its table, as far as {place} of the tab {quote_cell(sheet.name)}; "
        f"{_DELETE_STRAY_CELLS}."
    )


def _has_long_gap(sheet: CalamineSheet) -> bool:
    gap = 0
    for row in sheet.iter_rows(preserve_errors=True, empty_as_none=True):
        gap = gap + 1 if row.count(None) == len(row) else 0
        if gap >= _LONGEST_GAP:
            return True
    return False


def _rows(sheet: CalamineSheet, formulas: FormulaColumns) -> Iterator[list[str]]:
    if not sheet.start:
        return
    margin = [None] * sheet.start[1]  # calamine gives the empty rows on top, but not the empty columns on the left
    for row, values in enumerate(sheet.iter_rows(preserve_errors=True, empty_as_none=True)):
        cells: list[object] = [*margin, *values]
        for column in formulas.get(row, ()):
            if column < len(cells) and cells[column] is None:
                cells[column] = NO_VALUE
        yield [cell if type(cell) is str else _text(cell) for cell in cells]


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        return str(int(value) if value.is_integer() else value)
    return value.value if isinstance(value, CellError) else str(value)
