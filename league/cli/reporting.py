"""How a command asks for a report, and shows it or writes it to a file."""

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
from league.text import counted, listed

if TYPE_CHECKING:
    from league.competition.situation import Situation
    from league.reports.catalog.report import ReportRequest
    from league.reports.catalog.report_files import ReportFile

_LONG_WORK = ("forecast", "scoresheets", "yearbook", "history")


def asking(**options: Any) -> "ReportRequest":
    """A request from a command's options, with its days as they were typed."""
    from league.reports.catalog.report import ReportRequest

    for field in ("since", "until"):
        if options.get(field) is not None:
            from league.parsing import parse_day

            options[field] = parse_day(options[field], field)
    return ReportRequest(**options)


def progress_of(request: "ReportRequest") -> AbstractContextManager[Progress]:
    if request.what is None or request.what not in _LONG_WORK:
        return nullcontext(silent)
    return console.progress_bar(request.what.title(), in_logs=request.what not in ("forecast", "history"))


def show(context: typer.Context, request: "ReportRequest", as_json: bool = False) -> None:
    from league.actions.queries import reporting

    with progress_of(request) as progress:
        made: Any = (reporting.data if as_json else reporting.document)(access(context), request, progress)
    if as_json:
        console.show_json(made)
    else:
        console.show(made)


def printed_format(out: Path) -> str:
    from league.reports.catalog.formats import PRINTED

    if (name := out.suffix.lower().removeprefix(".")) not in PRINTED:
        endings = listed([f".{one}" for one in PRINTED], "or")
        raise OptionError(f"Cannot print to {out}; give a file name that ends in {endings}.")
    return name


def print_to(context: typer.Context, out: Path, request: "ReportRequest", situation: "Situation | None" = None) -> None:
    """Without a situation, the request's competition is looked up."""
    from league.actions.queries import reporting
    from league.reports.catalog.report import NothingToPrintError

    request = replace(request, format=printed_format(out))

    def make() -> "ReportFile":
        with progress_of(request) as progress:
            if situation is not None or request.competition is None:  # so the database need not even be imported
                return reporting.file_about(situation, request, progress)
            return reporting.file(access(context), request, progress)

    try:
        tell_written(out, write_to(out, make))
    except NothingToPrintError as nothing:
        console.say(str(nothing))


def write_to(out: Path, make: Callable[[], "ReportFile"]) -> "ReportFile":
    from league.files import whole_file

    # The file is opened first, so that a place that cannot be written is refused before the long work.
    with whole_file(out) as scratch:
        made = make()
        scratch.write_bytes(made.content)
    return made


def tell_written(out: Path, made: "ReportFile", quietly: bool = False) -> None:
    for warning in made.warnings:
        console.warn(warning)
    if not quietly:
        console.say(f"Wrote {out} ({counted(made.pages, 'page')})." if made.pages else f"Wrote {out}.")
