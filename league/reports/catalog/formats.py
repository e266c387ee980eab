"""The kinds of file that a report comes as."""

from typing import NamedTuple

from league.reports.catalog.report import AsFolder, AsJson, AsWorkbook, AsWorksheet, InWords, OnPaper, Report

_TEXT = "text/plain; charset=utf-8"


class FileFormat(NamedTuple):
    form: type[Report]  # of the reports that have it
    media_type: str
    suffix: str
    default: str = "standings"  # the report, where none is named


FORMATS = {
    "text": FileFormat(InWords, _TEXT, ".txt"),
    "markdown": FileFormat(InWords, "text/markdown; charset=utf-8", ".md"),
    "bbcode": FileFormat(InWords, _TEXT, ".txt"),
    "discord": FileFormat(InWords, _TEXT, ".txt"),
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
POSTED = [name for name, one in FORMATS.items() if one.form is InWords]
PRINTED = [name for name, one in FORMATS.items() if one.form is OnPaper]


def formats_of(report: type[Report]) -> list[str]:
    return [name for name, one in FORMATS.items() if issubclass(report, one.form)]
