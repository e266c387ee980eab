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
from league.isolation import allow_more_time
from league.notices import Notice, notice
from league.text import counted

# calamine reads a formula that was saved without its value as an empty cell, so a record would lose its losses.
_UNSAVED = re.compile(rb'<c (r="\w+")(?![^<>]*t="str")[^<>]*><f\b[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>')
_MARKED_UNSAVED = rb'<c \1 t="str"><v>%s</v></c>' % NO_VALUE.encode()
_ODS_SHEETS = "content.xml"
# A long sheet earns its reader time, but only for as many bytes as honest rows have.
_BYTES_PER_ROW = 5_000
_SECONDS_PER_BYTE = 30e-9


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


def _read_part(package: zipfile.ZipFile, name: str) -> bytes:
    """Unpack no more than the size that the part declares, which is what the limit was checked against."""
    with package.open(name) as stream:
        return stream.read(package.getinfo(name).file_size)


def _prepare(file_name: str, data: bytes, notices: list[Notice]) -> tuple[bytes, date]:
    """Return the package without stray cells and with unsaved formulas marked, and the day its dates count from."""
    zero, strays = DAY_ZERO, 0
    edited: dict[str, bytes] = {}
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        if sum(part.file_size for part in package.infolist()) > limits.UNPACKED_BYTES:
            raise too_large(file_name, limits.UNPACKED_BYTES, " when unpacked")
        for name in set(package.namelist()):
            if name.endswith("workbook.xml") and re.search(rb'date1904="(?:1|true)"', _read_part(package, name)):
                zero = date(1904, 1, 1)  # as on older Macs
            elif "worksheets/" in name or name == _ODS_SHEETS:
                content, removed = _edit_sheet(name, _read_part(package, name))
                strays += removed
                edited |= {name: content} if content else {}
        prepared = _repack(package, edited) if edited else data
    if strays:
        notices.append(notice("guess", f"Ignored {counted(strays, 'stray cell')} far from the rest of {file_name}."))
    return prepared, zero


def _edit_sheet(name: str, xml: bytes) -> tuple[bytes | None, int]:
    """Return a sheet's new XML, or None if it needs no change, and the number of stray cells that were removed."""
    is_ods = name == _ODS_SHEETS
    rows = xml.count(b"</table:table-row>" if is_ods else b"</row>")
    allow_more_time(min(len(xml), rows * _BYTES_PER_ROW) * _SECONDS_PER_BYTE)
    edited, strays = strip_ods_content(xml) if is_ods else strip_xlsx_sheet(xml)
    if b"<f" in edited:
        edited = _UNSAVED.sub(_MARKED_UNSAVED, edited)
    return None if edited == xml else edited, strays


def _repack(package: zipfile.ZipFile, edited: dict[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy:
        for name in dict.fromkeys(package.namelist()):
            copy.writestr(name, edited.get(name) or _read_part(package, name))
    return packed.getvalue()


def _rows(sheet: CalamineSheet) -> Iterator[list[str]]:
    if sheet.start:  # calamine gives the empty rows on top, but not the empty columns on the left
        margin = [""] * sheet.start[1]
        for values in sheet.iter_rows(preserve_errors=True):
            yield margin + [value if type(value) is str else _text(value) for value in values]


def _text(value: object) -> str:
    if isinstance(value, float):
        return str(int(value) if value.is_integer() else value)
    return value.value if isinstance(value, CellError) else str(value)
