"""Remove stray cells that lie far from a sheet's table.

calamine keeps every cell up to the last one that is filled, at 32 bytes each. One slip of the hand in a sheet's
last row would cost gigabytes, so such cells are taken out of the sheet's XML before calamine sees it.
"""

import re
from itertools import pairwise

_MOST_STRAYS = 20  # any more may be meant, so they stay
_GAP_ROWS = 10_000

_XLSX_ROW = re.compile(rb'<row r="(\d{1,9})"')
_XLSX_FAR_COLUMN = re.compile(rb'<c r="[A-Z]{3}\d+"[^<>]*(?<!/)>.{0,1000}?</c>', re.S)  # past column ZZ
_XLSX_VALUE = re.compile(rb"<v>|<is>")
# In ods a gap is one empty row or cell with a count: here 10,000 rows or 1,000 columns, up to the end of its parent.
_ODS_AFTER_GAP = re.compile(
    rb'<table:table-row [^<>]*rows-repeated="\d{5,}"[^<>]*>(?:<table:table-cell[^<>]*/>)*+</table:table-row>'
    rb".{0,8000}?(?=</table:table>)"
    rb'|<table:table-cell [^<>]*columns-repeated="\d{4,}"[^<>]*/>.{0,1000}?(?=</table:table-row>)',
    re.S,
)


def strip_xlsx_sheet(sheet: bytes) -> tuple[bytes, int]:
    """Return a worksheet's XML without its stray cells, and how many there were."""
    stripped, count = _XLSX_FAR_COLUMN.subn(b"", sheet, count=_MOST_STRAYS + 1)
    rows = pairwise(_XLSX_ROW.finditer(stripped))
    if far_row := next((row for above, row in rows if int(row[1]) - int(above[1]) > _GAP_ROWS), None):
        start, end = far_row.start(), stripped.rfind(b"</sheetData>")
        count += len(_XLSX_VALUE.findall(stripped, start, end))
        stripped = stripped[:start] + stripped[end:]
    return (stripped, count) if 0 < count <= _MOST_STRAYS else (sheet, 0)


def strip_ods_content(content: bytes) -> tuple[bytes, int]:
    """Return the XML of all an ods file's sheets without their stray cells, and how many there were."""
    count = sum(far.count(b"office:value-type=") for far in _ODS_AFTER_GAP.findall(content))
    return (_ODS_AFTER_GAP.sub(b"", content), count) if 0 < count <= _MOST_STRAYS else (content, 0)
