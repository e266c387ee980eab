"""Define the command that enters results from files."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from league.cli import console, messages
from league.cli.parameters import Name, access
from league.cli.uploads import read_upload

if TYPE_CHECKING:
    from league.actions.games.import_results import ImportOutcome

app = typer.Typer()


@app.command("import")
def import_(
    context: typer.Context,
    name: Name,
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE…", help="Results as CSV, a workbook or a saved web page.")
    ],
    until: Annotated[str | None, typer.Option(metavar="DATE", help="Leave out games after this day.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what would happen, and save nothing.")] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Replace saved results, even if that clears later games.")
    ] = False,
    keep_stored: Annotated[
        bool, typer.Option("--keep-stored", help="Enter only the new results, and replace none.")
    ] = False,
    start_as: Annotated[
        str | None, typer.Option(metavar="NEW_NAME", help="Import into a new season with the files' own schedule.")
    ] = None,
    keep_schedule: Annotated[
        bool, typer.Option("--keep-schedule", help="Use this season's dates, even if the file's are far from them.")
    ] = False,
) -> None:
    """Enter many results from files.

    Several files are read as one. If a file has many seasons, a real season takes only its own rows.

    \b
    Example:
      hmb import bulls results.csv
    """
    from league.actions.games.import_results import ImportRequest, import_results
    from league.parsing import parse_date

    request = ImportRequest(
        competition=name,
        files=[read_upload(file) for file in files],
        until=None if until is None else parse_date(until, "until"),
        dry_run=dry_run,
        force=force,
        keep_stored=keep_stored,
        keep_schedule=keep_schedule,
        start_as=start_as,
    )
    imported = import_results(access(context), request)
    if dry_run:
        _show_dry_run(imported)
    else:
        messages.show_outcome(context, imported)


def _show_dry_run(imported: "ImportOutcome") -> None:
    from league.reports.views.document import Document
    from league.reports.views.management.file_preview import column_blocks, placed_blocks

    blocks = column_blocks(imported.files) + placed_blocks(imported.placed, imported.after)
    console.show(Document(imported.situation.competition.name, "A dry run of the import", blocks))
    console.say("")
    messages.show_notices(imported.notices)
    if imported.after.competition != imported.situation.competition:
        console.say("Next: the same command without --dry-run")
