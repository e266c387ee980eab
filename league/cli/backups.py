"""Commands that look after whole competitions and the database."""

from pathlib import Path
from typing import Annotated

import typer

from league import limits
from league.cli import console, messages
from league.cli.parameters import Name, access
from league.cli.uploads import read_upload
from league.errors import DamageError, OptionError
from league.text import counted

app = typer.Typer()


@app.command()
def rename(
    context: typer.Context, name: Name, new: Annotated[str, typer.Argument(metavar="NEW", help="Its new name.")]
) -> None:
    """Give a competition a new name.

    \b
    Example:
      hmb rename bulls "Chicago 96"
    """
    from league.actions import competitions

    request = competitions.RenameRequest(competition=name, new_name=new)
    messages.changed(context, competitions.rename(access(context), request))


@app.command()
def delete(
    context: typer.Context, name: Name, yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False
) -> None:
    """Delete a competition for good.

    \b
    Example:
      hmb delete bulls --yes
    """
    from league.actions import competitions

    name = competitions.stored_name(access(context), name)
    answer = "yes" if yes else console.ask(f"Delete {name} and all its games? This cannot be undone. [y/N] ")
    if answer is None:
        raise OptionError(f"Nobody confirmed, so {name} is kept; add --yes to delete it without being asked.")
    if answer.lower() in ("y", "yes"):
        competitions.delete(access(context), name)
        console.say(f"Deleted {name}.\nNext: {messages.command(context, 'list')}")
    else:
        console.say(f"Kept {name}.")


@app.command()
def backup(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The copy, which works as a database itself.")],
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Copy every competition to a file.

    It is safe while others are writing.

    \b
    Example:
      hmb backup safe-copy.db
    """
    from league.actions import safekeeping

    count = safekeeping.backup(access(context).database, file, force)
    console.say(f"Wrote {file} with {counted(count, 'competition')}. To use it, give it to --db.")


@app.command()
def restore(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Made by export --format json.")],
    name: Annotated[str | None, typer.Option(help="Store it under this name.")] = None,
) -> None:
    """Load a competition from a JSON export.

    \b
    Example:
      hmb restore bulls.json --name copy
    """
    from league.actions import safekeeping

    messages.changed(context, safekeeping.restore(access(context), read_upload(file, limits.EXPORT_BYTES), name))


@app.command()
def check(context: typer.Context) -> None:
    """Look for damage in the database.

    Every game's stored rolls are replayed against its stored score.

    \b
    Example:
      hmb check
    """
    from league.actions import safekeeping

    checked = safekeeping.check(access(context).database)
    for problem in checked.damage:
        console.say(problem)
    if checked.damage:
        found = counted(len(checked.damage), "problem")
        raise DamageError(f"Found {found}; mend a game with 'clear' or 'score', or go back to a backup.")
    console.say(
        f"No damage in {counted(checked.competitions, 'competition')}: "
        f"{counted(checked.games, 'game')} checked, {checked.replayed:,} replayed from their rolls."
    )
