"""Any report as the bytes of a file."""

import io
import re
from codecs import BOM_UTF8
from typing import TYPE_CHECKING, NamedTuple

from league.reports.catalogue.formats import FORMATS
from league.reports.catalogue.report import (
    AsFolder,
    AsJson,
    AsWorkbook,
    AsWorksheet,
    InWords,
    OnPaper,
    Report,
    ReportRequest,
)

if TYPE_CHECKING:
    from league.reports.paper.output import Printed, PrintOptions

_LONGEST_STEM = 40  # letters from each of a competition's and a team's name


class ReportFile(NamedTuple):
    content: bytes
    media_type: str
    name: str  # safe on any system, whatever the competition is called
    pages: int | None = None  # of a format that has them
    warnings: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return self.content.decode("utf-8-sig")


def report_file(report: Report) -> ReportFile:
    request = report.request
    file_format = FORMATS[request.format]
    if file_format.form is OnPaper and isinstance(report, OnPaper):
        return printed_file(report.pages(print_options(request)), request, _stem(report))
    return ReportFile(_content(report), file_format.media_type, _stem(report) + file_format.suffix)


def print_options(request: ReportRequest) -> "PrintOptions":
    from league.reports.paper.output import PrintOptions

    return PrintOptions(paper=request.paper, kind=request.format)


def printed_file(printed: "Printed", request: ReportRequest, stem: str) -> ReportFile:
    file_format = FORMATS[request.format]
    return ReportFile(
        content=printed.content,
        media_type=file_format.media_type,
        name=stem + file_format.suffix,
        pages=printed.pages,
        warnings=tuple(printed.warnings),
    )


def _content(report: Report) -> bytes:
    from league.reports.writers import forum, json_text, spreadsheet, text

    match report.request.format, report:
        case "text", InWords() as worded:
            return text.document_text(worded.document()).encode()
        case "markdown", InWords() as worded:
            return forum.markdown(worded.document()).encode()
        case "bbcode", InWords() as worded:
            return forum.bbcode(worded.document()).encode()
        case "csv", AsWorksheet() as table:
            content = spreadsheet.csv_text(table.worksheet()).encode()
            # Excel reads a CSV file's accents rightly only after a byte order mark.
            return content if content.isascii() else BOM_UTF8 + content
        case "xlsx", AsWorkbook() as workbook:
            return spreadsheet.xlsx(workbook.worksheets())
        case "json", AsJson() as scripted:
            return json_text.json_text(scripted.data()).encode()
        case "zip", AsFolder() as folder:
            return _zipped(folder)
    raise ValueError(f"{report.name} does not come as {report.request.format}")


def _zipped(report: AsFolder) -> bytes:
    from zipfile import ZIP_DEFLATED, ZipFile

    files, content = report.files(), io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for done, (name, make) in enumerate(files.items(), 1):
            archive.writestr(name, make())
            report.progress(done, len(files))
    return content.getvalue()


def _stem(report: Report) -> str:
    words = ["hmb"]
    if "competition" in report.needs:
        competition, team = report.situation.competition, report.selection.team
        words = [competition.name, "" if team is None else competition.entrants[team].code]
    words += [report.name, str(report.request.game or "")]
    return "-".join(part for word in words for part in re.findall(r"\w+", word[:_LONGEST_STEM]))
