"""An xlsx, xls or ods workbook to rows of text."""

import io
import re
import zipfile
from collections.abc import Iterator
from datetime import date
from functools import partial

from python_calamine import CalamineSheet, CalamineWorkbook, CellError, PasswordError, SheetVisibleEnum

from engine.errors import InputError
from league import limits
from league.errors import FileError, LimitError
from league.importing.grid import DAY_ZERO, NO_VALUE, Grid, too_large
from league.importing.stray_cells import strip_ods_content, strip_xlsx_sheet
from league.notices import Notice, notice
from league.text import counted

# calamine reads a formula that was saved without its value as an empty cell, so a record would lose its losses.
_UNSAVED = re.compile(rb'<c (r="\w+")(?![^<>]*t="str")[^<>]*><f\b[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>')
_MARKED_UNSAVED = rb'<c \1 t="str"><v>%s</v></c>' % NO_VALUE.encode()


def workbook_grids(file_name: str, data: bytes, notices: list[Notice]) -> list[Grid]:
    """Return the visible tabs, in order."""
    try:
        package, zero = _prepare(file_name, data, notices) if data.startswith(b"PK") else (data, DAY_ZERO)
        book = CalamineWorkbook.from_filelike(io.BytesIO(package))
        tabs = [tab.name for tab in book.sheets_metadata if tab.visible == SheetVisibleEnum.Visible]
        sheets = {tab: book.get_sheet_by_name(tab, load_merged_cells=False) for tab in tabs}
        return [Grid(partial(_rows, sheet), tab, day_zero=zero) for tab, sheet in sheets.items()]
    except (InputError, KeyboardInterrupt, MemoryError):
        raise
    except PasswordError:
        trouble = "has a password"
    except BaseException as error:  # zipfile raises nearly every kind, and a Rust panic is no Exception
        if "Cell limit exceeded" in str(error):
            advice = "delete the stray ones, or copy only the table into a new file"
            raise LimitError(f"{file_name} has cells very far from its table; {advice}.") from None
        trouble = "is a damaged workbook, or not xlsx, xls or ods"
    raise FileError(f"{file_name} {trouble}; open it in your spreadsheet and save it again, as xlsx or CSV.")


def _prepare(file_name: str, data: bytes, notices: list[Notice]) -> tuple[bytes, date]:
    """Return the package without stray cells and with unsaved formulas marked, and the day its dates count from."""
    prepared, zero, strays = io.BytesIO(), DAY_ZERO, 0
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        if sum(part.file_size for part in package.infolist()) > limits.UNPACKED_BYTES:
            raise too_large(file_name, limits.UNPACKED_BYTES, " when unpacked")
        with zipfile.ZipFile(prepared, "w") as copy:
            for name, part in {part.filename: part for part in package.infolist()}.items():
                with package.open(part) as stream:
                    content, removed = stream.read(part.file_size), 0
                if name.endswith("workbook.xml") and re.search(rb'date1904="(?:1|true)"', content):
                    zero = date(1904, 1, 1)  # as on older Macs
                elif "worksheets/" in name:
                    content, removed = strip_xlsx_sheet(content)
                    content = _UNSAVED.sub(_MARKED_UNSAVED, content) if b"<f" in content else content
                elif name == "content.xml":
                    content, removed = strip_ods_content(content)
                strays += removed
                copy.writestr(name, content)
    if strays:
        notices.append(notice("guess", f"Ignored {counted(strays, 'stray cell')} far from the rest of {file_name}."))
    return prepared.getvalue(), zero


def _rows(sheet: CalamineSheet) -> Iterator[list[str]]:
    if sheet.start:  # calamine gives the empty rows on top, but not the empty columns on the left
        margin = [""] * sheet.start[1]
        for values in sheet.iter_rows(preserve_errors=True):
            yield margin + [value if type(value) is str else _text(value) for value in values]


def _text(value: object) -> str:
    if isinstance(value, float):
        return str(int(value) if value.is_integer() else value)
    return value.value if isinstance(value, CellError) else str(value)
