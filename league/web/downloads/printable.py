"""Fall back to a printable web page on a machine that cannot make PDFs."""

from collections.abc import Callable
from dataclasses import replace

from engine.errors import WayOut
from league.actions.queries.reporting import ReportRequest
from league.errors import MachineError
from league.reports.catalog.report_files import ReportFile


def make_file_or_printable_page(make: Callable[[ReportRequest], ReportFile], request: ReportRequest) -> ReportFile:
    """Make a report's file. If Pango is missing, make an HTML page for the browser to print in place of a PDF."""
    try:
        return make(request)
    except MachineError as error:
        lacks_pango = any(isinstance(part, WayOut) and part.name == "html" for part in error.parts)
        if request.format != "pdf" or not lacks_pango:
            raise
    return make(replace(request, format="html"))
