"""List the file formats that reports come in."""

from typing import NamedTuple

from league.reports.catalog.report import AsDocument, AsFolder, AsJson, AsWorkbook, AsWorksheet, OnPaper, Report

_TEXT = "text/plain; charset=utf-8"


class FileFormat(NamedTuple):
    base_class: type[Report]  # a report comes in this format if it is a subclass of this
    media_type: str
    suffix: str
    default: str = "standings"  # the report to make if the request names none


FORMATS = {
    "text": FileFormat(AsDocument, _TEXT, ".txt"),
    "markdown": FileFormat(AsDocument, "text/markdown; charset=utf-8", ".md"),
    "bbcode": FileFormat(AsDocument, _TEXT, ".txt"),
    "discord": FileFormat(AsDocument, _TEXT, ".txt"),
    "csv": FileFormat(AsWorksheet, "text/csv; charset=utf-8", ".csv"),
    "xlsx": FileFormat(
        AsWorkbook,
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        ".xlsx",
        default="workbook",
    ),
    "json": FileFormat(AsJson, "application/json", ".json", default="export"),
    "pdf": FileFormat(OnPaper, "application/pdf", ".pdf"),
    "html": FileFormat(OnPaper, "text/html; charset=utf-8", ".html"),
    "png": FileFormat(OnPaper, "image/png", ".png"),
    "zip": FileFormat(AsFolder, "application/zip", ".zip", default="site"),
}
POST_FORMATS = [name for name, one in FORMATS.items() if one.base_class is AsDocument]
PRINT_FORMATS = [name for name, one in FORMATS.items() if one.base_class is OnPaper]


def formats_of(report: type[Report]) -> list[str]:
    """Return the names of the formats that a report comes in."""
    return [name for name, one in FORMATS.items() if issubclass(report, one.base_class)]
