"""Request a report for a command, and show it or write it to a file."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer

from league.cli import console
from league.cli.parameters import access
from league.errors import OptionError
from league.progress import Progress, silent
from league.text import count_of, join_all

if TYPE_CHECKING:
    from league.competition.situation import Situation
    from league.reports.catalog.report import ReportRequest
    from league.reports.catalog.report_files import ReportFile

_SLOW_REPORTS = ("forecast", "scoresheets", "yearbook", "history")


def report_request(**options: Any) -> "ReportRequest":
    """Build a report's request from a command's options, parsing the typed dates."""
    from league.reports.catalog.report import ReportRequest

    for field in ("since", "until"):
        if options.get(field) is not None:
            from league.parsing import parse_day

            options[field] = parse_day(options[field], field)
    return ReportRequest(**options)


def progress_bar_for(request: "ReportRequest") -> AbstractContextManager[Progress]:
    """Return a progress bar for a slow report, or a silent stand-in for any other."""
    if request.what is None or request.what not in _SLOW_REPORTS:
        return nullcontext(silent)
    return console.progress_bar(request.what.title(), in_logs=request.what not in ("forecast", "history"))


def show(context: typer.Context, request: "ReportRequest", as_json: bool = False) -> None:
    """Print a report as text or as JSON."""
    from league.actions.queries import reporting

    with progress_bar_for(request) as progress:
        made: Any = (reporting.data if as_json else reporting.document)(access(context), request, progress)
    if as_json:
        console.show_json(made)
    else:
        console.show(made)


def printed_format(out: Path) -> str:
    """Return the format that a file name's extension asks for."""
    from league.reports.catalog.formats import PRINT_FORMATS

    if (name := out.suffix.lower().removeprefix(".")) not in PRINT_FORMATS:
        endings = join_all([f".{one}" for one in PRINT_FORMATS], "or")
        raise OptionError(f"Cannot print to {out}; give a file name that ends in {endings}.")
    return name


def print_to(context: typer.Context, out: Path, request: "ReportRequest", situation: "Situation | None" = None) -> None:
    """Write a printed report to a file. If no situation is given, load the request's competition."""
    from league.actions.queries import reporting
    from league.reports.catalog.report import NothingToPrintError

    request = replace(request, format=printed_format(out))

    def make() -> "ReportFile":
        with progress_bar_for(request) as progress:
            if situation is not None or request.competition is None:  # this avoids importing the database code
                return reporting.file_about(situation, request, progress)
            return reporting.file(access(context), request, progress)

    try:
        announce_file(out, write_to(out, make))
    except NothingToPrintError as nothing:
        console.say(str(nothing))


def write_to(out: Path, make: Callable[[], "ReportFile"]) -> "ReportFile":
    """Write the report that `make` returns to a file, either completely or not at all."""
    from league.files import atomic_file

    # Open the file first, so that a path that cannot be written is refused before the slow work.
    with atomic_file(out) as scratch:
        made = make()
        scratch.write_bytes(made.content)
    return made


def announce_file(out: Path, made: "ReportFile", quietly: bool = False) -> None:
    for warning in made.warnings:
        console.warn(warning)
    if not quietly:
        console.say(f"Wrote {out} ({count_of(made.pages, 'page')})." if made.pages else f"Wrote {out}.")
