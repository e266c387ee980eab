"""Printing on a machine that cannot make PDFs."""

from collections.abc import Callable
from dataclasses import replace

from engine.errors import Way
from league.actions.queries.reporting import ReportRequest
from league.errors import MachineError
from league.reports.catalog.report_files import ReportFile


def printed_or_printable(make: Callable[[ReportRequest], ReportFile], asked: ReportRequest) -> ReportFile:
    """Without Pango, a PDF becomes the same page for the browser to print."""
    try:
        return make(asked)
    except MachineError as error:
        lacks_pango = any(isinstance(part, Way) and part.name == "html" for part in error.parts)
        if asked.format != "pdf" or not lacks_pango:
            raise
    return make(replace(asked, format="html"))
