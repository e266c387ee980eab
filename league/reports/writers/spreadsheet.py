"""Write worksheets as CSV and xlsx. No cell is ever a formula."""

import csv
import datetime
import io
from collections.abc import Sequence

from league.importing.formulas import guard_formula
from league.reports.views.document import Value, Worksheet
from league.reports.writers.text_style import width_of

_WIDEST_COLUMN = 60


def csv_text(sheet: Worksheet) -> str:
    text = io.StringIO()
    rows = ([guard_formula(value) if isinstance(value, str) else value for value in row] for row in sheet.rows)
    csv.writer(text, lineterminator="\n").writerows([sheet.headers, *rows])
    return text.getvalue()


def xlsx(sheets: Sequence[Worksheet]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import Cell, WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    for sheet in sheets:
        tab = book.create_sheet(sheet.title)
        tab.freeze_panes = "A2"
        for index, column in enumerate(zip(sheet.headers, *sheet.rows, strict=True), 1):
            tab.column_dimensions[get_column_letter(index)].width = min(max(map(_width, column)), _WIDEST_COLUMN)
        headings = [WriteOnlyCell(tab, header) for header in sheet.headers]
        for heading in headings:
            heading.font = Font(bold=True)
        tab.append(headings)
        for row in sheet.rows:
            cells: list[Value | Cell] = list(row)
            for index, value in enumerate(row):
                # openpyxl would store these as a formula or an error code.
                if isinstance(value, str) and value.startswith(("=", "#")):
                    cell = cells[index] = WriteOnlyCell(tab, value)
                    cell.data_type, cell.quotePrefix = "s", True
            tab.append(cells)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def _width(value: Value) -> int:
    return 2 + (11 if isinstance(value, datetime.date) else width_of(str(value or "")))
