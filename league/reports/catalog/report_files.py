"""Turn any report into the bytes of a file."""

import io
import re
from codecs import BOM_UTF8
from typing import TYPE_CHECKING, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from league.reports.catalog.formats import FORMATS
from league.reports.catalog.report import (
    AsDocument,
    AsFolder,
    AsJson,
    AsWorkbook,
    AsWorksheet,
    OnPaper,
    Report,
    ReportRequest,
)
from league.reports.site.in_parallel import make_files
from league.reports.views.document import Document
from league.reports.writers import discord, forum, json_text, spreadsheet, text, text_style

if TYPE_CHECKING:
    from league.reports.paper.output import Printed, PrintOptions

_LONGEST_STEM = 40  # characters that a file's name takes from a competition's or a team's name


class ReportFile(NamedTuple):
    """Holds a finished report, ready to be saved or downloaded."""

    content: bytes
    media_type: str
    name: str  # safe on any system, whatever the competition is called
    pages: int | None = None  # None unless the format has pages
    warnings: tuple[str, ...] = ()
    messages: tuple[str, ...] = ()  # a post's messages, which are sent one at a time

    @property
    def text(self) -> str:
        return self.content.decode("utf-8-sig")


def report_file(report: Report) -> ReportFile:
    """Make the report in the format that its request names."""
    request = report.request
    file_format = FORMATS[request.format]
    if file_format.base_class is OnPaper and isinstance(report, OnPaper):
        return printed_file(report.pages(print_options(request)), request, _file_stem(report))
    name = _file_stem(report) + file_format.suffix
    if file_format.base_class is AsDocument and isinstance(report, AsDocument):
        messages = _post_messages(report.document(), request)
        content = "\n\n".join(message.rstrip("\n") for message in messages) + "\n"
        return ReportFile(content.encode(), file_format.media_type, name, messages=tuple(messages))
    return ReportFile(_content(report), file_format.media_type, name)


def print_options(request: ReportRequest) -> "PrintOptions":
    from league.reports.paper.output import PrintOptions

    return PrintOptions(paper=request.paper, kind=request.format, page=request.page, templates=request.templates)


def printed_file(printed: "Printed", request: ReportRequest, stem: str) -> ReportFile:
    """Wrap printed pages as a file whose name begins with `stem`."""
    file_format = FORMATS[request.format]
    return ReportFile(
        content=printed.content,
        media_type=file_format.media_type,
        name=stem + file_format.suffix,
        pages=printed.pages,
        warnings=tuple(printed.warnings),
    )


def _post_messages(document: Document, request: ReportRequest) -> list[str]:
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
            # Excel reads a CSV file's accents correctly only after a byte order mark.
            return content if content.isascii() else BOM_UTF8 + content
        case "xlsx", AsWorkbook() as workbook:
            return spreadsheet.xlsx(workbook.worksheets())
        case "json", AsJson() as json_report:
            return json_text.json_text(json_report.data()).encode()
        case "zip", AsFolder() as folder:
            return _zip_folder(folder)
    raise ValueError(f"{report.name} does not come as {report.request.format}")


def _zip_folder(report: AsFolder) -> bytes:
    files, content = report.files(), io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive, make_files(files) as contents:
        for done, (name, file_content) in enumerate(contents, 1):
            archive.writestr(name, file_content)
            report.progress(done, len(files))
    return content.getvalue()


def _file_stem(report: Report) -> str:
    """Return a safe file name without its suffix, such as `Cup-BOS-scoresheets`."""
    words = ["hmb"]
    if "competition" in report.needs:
        words = [report.current_situation.competition.name, *report.team_codes()]
    words += [report.name, str(report.request.game or "")]
    return "-".join(part for word in words for part in re.findall(r"\w+", word[:_LONGEST_STEM]))
