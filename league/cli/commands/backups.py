"""Commands that look after whole competitions and the database."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from league import limits
from league.cli import console, messages
from league.cli.parameters import Name, access
from league.cli.shell import quoted
from league.cli.uploads import read_upload
from league.errors import DamageError, FileError, OptionError
from league.text import a_few, choices, counted

app = typer.Typer()

Yes = Annotated[bool, typer.Option("--yes", help="Do not ask first.")]


@app.command()
def rename(
    context: typer.Context, name: Name, new: Annotated[str, typer.Argument(metavar="NEW", help="Its new name.")]
) -> None:
    """Give a competition a new name.

    \b
    Example:
      hmb rename bulls "Chicago 96"
    """
    from league.actions.competitions import personal

    request = personal.RenameRequest(competition=name, new_name=new)
    messages.changed(context, personal.rename(access(context), request))


@app.command()
def delete(
    context: typer.Context,
    name: Name,
    yes: Yes = False,
    no_copy: Annotated[bool, typer.Option("--no-copy", help="Keep no copy, so that it is gone for good.")] = False,
) -> None:
    """Delete a competition, and keep a copy of it.

    \b
    Example:
      hmb delete bulls --yes
    """
    from league.actions.backups import deleting
    from league.actions.queries import loading

    name = loading.stored_name(access(context), name)
    question = f"Delete {name} and all its games? {'This cannot be undone' if no_copy else 'A copy will be kept'}."
    if not (yes or _confirmed(question, f"{name} is kept", "delete it")):
        return console.say(f"Kept {name}.")
    copy, notices = deleting.delete(access(context), name, keep_copy=not no_copy)
    console.say(f"Deleted {name}.")
    messages.tell(notices)
    if copy:
        only = f"--only {quoted(name)}"
        console.say(f"To bring it back: {messages.command(context, 'restore', str(copy.path), only)}")
    console.say(f"Next: {messages.command(context, 'list')}")


@app.command()
def backups(context: typer.Context) -> None:
    """List the automatic backups and the deleted competitions.

    \b
    Example:
      hmb backups
    """
    from league.actions.backups import automatic_backups
    from league.reports.views.management.backups import backup_lines

    console.say("\n".join(backup_lines(automatic_backups.kept(access(context)))))


@app.command()
def backup(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The copy, which works as a database itself.")],
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Copy every competition to a file.

    It is safe while others are writing, and the copy is checked before it replaces anything.

    \b
    Example:
      hmb backup safe-copy.db
    """
    from league.actions.backups import backing_up

    count = backing_up.backup(access(context), file, force)
    console.say(f"Wrote {file} with {counted(count, 'competition')}.")
    console.say(f"To go back to it: {messages.command(context, 'recover', str(file))}")


@app.command()
def recover(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="BACKUP", help="Made by backup.")],
    yes: Yes = False,
) -> None:
    """Go back to a backup.

    The backup is checked first, and what it replaces is kept aside.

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
            way_out = f"choose another backup, or take {choices(held)} out of it with 'restore --only'"
            raise FileError(f"{file} is damaged ({preview.damage}), so nothing changed; {way_out}.")
        console.say(f"{file} holds {a_few(held) or 'no competitions'}. What {label} holds now will be kept aside.")
        for sentence in preview.links.foretold():
            console.say(sentence)
        if not _confirmed("Go back to it?", "nothing was replaced", "go back"):
            return console.say("Nothing was replaced.")
    messages.tell(recovering.recover(access(context), file).notices)
    console.say(f"Next: {messages.command(context, 'list')}")


@app.command()
def restore(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup, or a file made by export --format json.")],
    only: Annotated[str | None, typer.Option(metavar="NAME", help="The competition to take out of a backup.")] = None,
    name: Annotated[str | None, typer.Option(help="Store it under this name.")] = None,
) -> None:
    """Load a competition from a backup or a JSON export.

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
    messages.changed(context, outcome)


@app.command()
def check(context: typer.Context) -> None:
    """Look for damage in the database.

    All that is stored is read, and every game's rolls are replayed against its score.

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
        raise DamageError.of(counted(len(checked.damage), "problem"), file="The database")
    console.say(
        f"No damage in {counted(checked.competitions, 'competition')}: "
        f"{counted(checked.games, 'game')} checked, {checked.replayed:,} replayed from their rolls."
    )


@app.command()
def mend(context: typer.Context) -> None:
    """Save what is left of a damaged database.

    The database is rebuilt from all that passes its checks, and the damaged one is kept aside.

    \b
    Example:
      hmb mend
    """
    from league.actions import mending

    messages.tell(mending.mend(access(context)).notices)


def _is_backup(file: Path) -> bool:
    from league.files import is_database

    with suppress(OSError):  # whichever reader gets the file says why it cannot be read
        return is_database(file)
    return False


def _confirmed(question: str, otherwise: str, to_do: str) -> bool:
    answer = console.agrees(question)
    if answer is None:
        raise OptionError(f"Nobody confirmed, so {otherwise}; add --yes to {to_do} without being asked.")
    return answer
