"""Define the commands that rename, delete, back up, restore, check and mend."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from league import limits
from league.cli import console, messages
from league.cli.parameters import Name, access
from league.cli.shell import quote
from league.cli.uploads import read_upload
from league.errors import DamageError, FileError, OptionError
from league.text import count_of, join_choices, join_few

app = typer.Typer()

Yes = Annotated[bool, typer.Option("--yes", help="Do not ask first.")]


@app.command()
def rename(
    context: typer.Context, name: Name, new: Annotated[str, typer.Argument(metavar="NEW", help="Its new name.")]
) -> None:
    """Give a league a new name.

    \b
    Example:
      hmb rename bulls "Chicago 96"
    """
    from league.actions.competitions import personal

    request = personal.RenameRequest(competition=name, new_name=new)
    messages.show_outcome(context, personal.rename(access(context), request))


@app.command()
def delete(
    context: typer.Context,
    name: Name,
    yes: Yes = False,
    no_copy: Annotated[bool, typer.Option("--no-copy", help="Keep no copy, so it cannot be restored.")] = False,
) -> None:
    """Delete a league, and keep a copy of it.

    \b
    Example:
      hmb delete bulls --yes
    """
    from league.actions.backups import deleting
    from league.actions.queries import loading

    name = loading.stored_name(access(context), name)
    question = f"Delete {name} and all its games? {'This cannot be undone' if no_copy else 'A copy will be kept'}."
    if not (yes or _confirm(question, f"{name} is kept", "delete it")):
        return console.say(f"Kept {name}.")
    copy, notices = deleting.delete(access(context), name, keep_copy=not no_copy)
    console.say(f"Deleted {name}.")
    messages.show_notices(notices)
    if copy:
        only = f"--only {quote(name)}"
        console.say(f"To bring it back: {messages.command_line(context, 'restore', str(copy.path), only)}")
    console.say(f"Next: {messages.command_line(context, 'list')}")


@app.command()
def backups(context: typer.Context) -> None:
    """List the automatic backups and the deleted leagues.

    \b
    Example:
      hmb backups
    """
    from league.actions.backups import automatic_backups
    from league.reports.views.management.backups import backup_lines

    console.say("\n".join(backup_lines(automatic_backups.list_backups(access(context)))))


@app.command()
def backup(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The file to write. It also works as a database.")],
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Copy every league to a file.

    It is safe while others are writing, and the copy is checked before it replaces anything.

    \b
    Example:
      hmb backup safe-copy.db
    """
    from league.actions.backups import backing_up

    count = backing_up.backup(access(context), file, force)
    console.say(f"Wrote {file} with {count_of(count, 'league')}.")
    console.say(f"To go back to it: {messages.command_line(context, 'recover', str(file))}")


@app.command()
def recover(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="BACKUP", help="A file made by 'backup', or listed by 'backups'.")],
    yes: Yes = False,
) -> None:
    """Go back to a backup.

    The backup is checked first, and a copy of the current database is kept.

    \b
    Example:
      hmb recover monday.db
    """
    from league.actions.backups import recovering

    if not yes:
        label = access(context).database.location.label
        preview = recovering.preview(access(context), file)
        held = [one.name for one in preview.competitions]
        if preview.damage:
            way_out = f"choose another backup, or take {join_choices(held)} out of it with 'restore --only'"
            raise FileError(f"{file} is damaged ({preview.damage}), so nothing changed; {way_out}.")
        console.say(f"{file} holds {join_few(held) or 'no leagues'}. A copy of what {label} holds now will be kept.")
        for sentence in preview.links.describe():
            console.say(sentence)
        if not _confirm("Go back to it?", "nothing was replaced", "go back"):
            return console.say("Nothing was replaced.")
    messages.show_notices(recovering.recover(access(context), file).notices)
    console.say(f"Next: {messages.command_line(context, 'list')}")


@app.command()
def restore(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup, or a file made by export --format json.")],
    only: Annotated[str | None, typer.Option(metavar="NAME", help="The league to take out of a backup.")] = None,
    name: Annotated[str | None, typer.Option(help="Save it under this name.")] = None,
) -> None:
    """Load a league from a backup or a JSON export.

    Its dynasty comes with it, and everything else stays as it is.

    \b
    Example:
      hmb restore bulls.json --name copy
    """
    from league.actions.backups import restoring, restoring_one

    if only is not None or _is_backup(file):
        request = restoring_one.BringBackRequest(backup=file, only=only, name=name)
        outcome = restoring_one.bring_back(access(context), request)
    else:
        outcome = restoring.restore(access(context), read_upload(file, limits.EXPORT_BYTES), name)
    messages.show_outcome(context, outcome)


@app.command()
def check(context: typer.Context) -> None:
    """Look for damage in the database.

    It reads everything, and replays every game's rolls to confirm its score.

    \b
    Example:
      hmb check
    """
    from league.actions.backups import checking

    with console.progress_bar("Checking", in_logs=False) as progress:
        checked = checking.check(access(context), progress)
    for problem in checked.damage:
        console.say(f"{problem}.")
    if checked.damage:
        raise DamageError.of(count_of(len(checked.damage), "problem"), file="The database")
    console.say(
        f"No damage in {count_of(checked.competitions, 'league')}: "
        f"{count_of(checked.games, 'game')} checked, {checked.replayed:,} replayed from their rolls."
    )


@app.command()
def mend(context: typer.Context) -> None:
    """Save what is left of a damaged database.

    The database is rebuilt from everything that passes its checks, and a copy of the damaged one is kept.

    \b
    Example:
      hmb mend
    """
    from league.actions.mending import rebuilding

    messages.show_notices(rebuilding.mend(access(context)).notices)


def _is_backup(file: Path) -> bool:
    from league.files import is_database

    with suppress(OSError):  # the export reader will then report why the file cannot be read
        return is_database(file)
    return False


def _confirm(question: str, otherwise: str, to_do: str) -> bool:
    """Ask a yes-or-no question. If there is no input to answer it, refuse and suggest --yes."""
    answer = console.confirm(question)
    if answer is None:
        raise OptionError(f"Nobody confirmed, so {otherwise}; add --yes to {to_do} without being asked.")
    return answer
