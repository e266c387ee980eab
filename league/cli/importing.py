"""The command that enters results from files."""

from pathlib import Path
from typing import Annotated

import typer

from league.cli import messages
from league.cli.parameters import Force, Name, access
from league.cli.uploads import read_upload

app = typer.Typer()


@app.command("import")
def import_(
    context: typer.Context,
    name: Name,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Results as CSV, TSV or xlsx.")],
    until: Annotated[str | None, typer.Option(metavar="DATE", help="Leave out games after this day.")] = None,
    force: Force = False,
) -> None:
    """Enter many results from a file.

    \b
    Example:
      hmb import bulls results.csv
    """
    from league.actions.import_results import ImportRequest, import_results
    from league.parsing import parse_date

    last_day = None if until is None else parse_date(until, "until")
    request = ImportRequest(competition=name, files=[read_upload(file)], until=last_day, force=force)
    messages.changed(context, import_results(access(context), request))
