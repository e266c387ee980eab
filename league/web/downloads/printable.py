"""Give the browser a page to print where no PDF can be made: in the web edition, or on a machine without Pango."""

from collections.abc import Callable
from dataclasses import replace

from engine.errors import WayOut
from league.actions.queries.reporting import ReportRequest
from league.errors import MachineError
from league.reports.catalog.formats import PRINT_FORMATS
from league.reports.catalog.report_files import ReportFile
from league.web.app_state import app_state


def offered_format(wanted: str) -> str:
    """Return the format that this edition makes when it is asked for `wanted`."""
    return "html" if app_state().is_web_edition and wanted in PRINT_FORMATS else wanted


def make_file_or_printable_page(make: Callable[[ReportRequest], ReportFile], request: ReportRequest) -> ReportFile:
    """Make a report's file. If Pango is missing, make an HTML page for the browser to print in place of a PDF."""
    try:
        return make(request)
    except MachineError as error:
        lacks_pango = any(isinstance(part, WayOut) and part.name == "html" for part in error.parts)
        if request.format != "pdf" or not lacks_pango:
            raise
    return make(replace(request, format="html"))
