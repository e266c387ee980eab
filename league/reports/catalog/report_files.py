"""Any report as the bytes of a file."""

import io
import re
from codecs import BOM_UTF8
from typing import TYPE_CHECKING, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from league.reports.catalog.formats import FORMATS
from league.reports.catalog.report import (
    AsFolder,
    AsJson,
    AsWorkbook,
    AsWorksheet,
    InWords,
    OnPaper,
    Report,
    ReportRequest,
)
from league.reports.site.in_parallel import made_files
from league.reports.views.document import Document
from league.reports.writers import discord, forum, json_text, spreadsheet, text, text_style

if TYPE_CHECKING:
    from league.reports.paper.output import Printed, PrintOptions

_LONGEST_STEM = 40  # letters from each of a competition's and a team's name


class ReportFile(NamedTuple):
    content: bytes
    media_type: str
    name: str  # safe on any system, whatever the competition is called
    pages: int | None = None  # of a format that has them
    warnings: tuple[str, ...] = ()
    messages: tuple[str, ...] = ()  # of a post, each to be sent by itself

    @property
    def text(self) -> str:
        return self.content.decode("utf-8-sig")


def report_file(report: Report) -> ReportFile:
    request = report.request
    file_format = FORMATS[request.format]
    if file_format.form is OnPaper and isinstance(report, OnPaper):
        return printed_file(report.pages(print_options(request)), request, _stem(report))
    name = _stem(report) + file_format.suffix
    if file_format.form is InWords and isinstance(report, InWords):
        messages = _messages(report.document(), request)
        content = "\n\n".join(message.rstrip("\n") for message in messages) + "\n"
        return ReportFile(content.encode(), file_format.media_type, name, messages=tuple(messages))
    return ReportFile(_content(report), file_format.media_type, name)


def print_options(request: ReportRequest) -> "PrintOptions":
    from league.reports.paper.output import PrintOptions

    return PrintOptions(paper=request.paper, kind=request.format, page=request.page, templates=request.templates)


def printed_file(printed: "Printed", request: ReportRequest, stem: str) -> ReportFile:
    file_format = FORMATS[request.format]
    return ReportFile(
        content=printed.content,
        media_type=file_format.media_type,
        name=stem + file_format.suffix,
        pages=printed.pages,
        warnings=tuple(printed.warnings),
    )


def _messages(document: Document, request: ReportRequest) -> list[str]:
    if request.format == "discord":
        return discord.discord_messages(document, request.compact)
    if request.format == "text":
        return [
            text.document_text(document, text.TextStyle(width=text_style.COMPACT_WIDTH if request.compact else None))
        ]
    return [{"markdown": forum.markdown, "bbcode": forum.bbcode}[request.format](document, request.compact)]


def _content(report: Report) -> bytes:
    match report.request.format, report:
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
    files, content = report.files(), io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive, made_files(files) as contents:
        for done, (name, one) in enumerate(contents, 1):
            archive.writestr(name, one)
            report.progress(done, len(files))
    return content.getvalue()


def _stem(report: Report) -> str:
    words = ["hmb"]
    if "competition" in report.needs:
        words = [report.present.competition.name, *report.team_codes()]
    words += [report.name, str(report.request.game or "")]
    return "-".join(part for word in words for part in re.findall(r"\w+", word[:_LONGEST_STEM]))
