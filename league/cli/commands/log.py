"""Define the commands that list, undo and redo a competition's changes."""

from typing import Annotated

import typer

from league.cli import console, messages
from league.cli.parameters import AsJson, Name, access

app = typer.Typer()


@app.command()
def undo(context: typer.Context, name: Name) -> None:
    """Take back the last change. Repeat to go further back.

    \b
    Example:
      hmb undo bulls
    """
    from league.actions.competitions import log
    from league.actions.support.access import Change

    messages.show_outcome(context, log.undo(access(context), Change(competition=name)))


@app.command()
def redo(context: typer.Context, name: Name) -> None:
    """Bring back the last change that was undone.

    This works only if nothing else has changed since the undo.

    \b
    Example:
      hmb redo bulls
    """
    from league.actions.competitions import log
    from league.actions.support.access import Change

    messages.show_outcome(context, log.redo(access(context), Change(competition=name)))


@app.command("log")
def log_(
    context: typer.Context,
    name: Name,
    by: Annotated[str | None, typer.Option(metavar="WHO", help="Only this person's changes.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show the changes, newest first, with who and when.

    \b
    Example:
      hmb log bulls
    """
    from league.actions.competitions.log import read_log
    from league.reports.views.management.log import log_json, log_view

    log = read_log(access(context), name, by=by)
    if as_json:
        console.show_json(log_json(log.entries))
    else:
        console.show(log_view(log.competition, log.entries))
