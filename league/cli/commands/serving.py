"""Define the command that runs hmb in a web browser."""

import gc
import sys
import threading
from pathlib import Path
from typing import Annotated

import typer

from engine.errors import HmbError
from league.cli import console, messages
from league.cli.parameters import TemplatesFolder, access
from league.cli.shell import program
from league.cli.vocabulary import format_message
from league.errors import DamageError, UnreadableFileError

app = typer.Typer()


@app.command()
def serve(
    context: typer.Context,
    port: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=65535, help="By default 8046 or the next free port; 0 picks any."),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
    share: Annotated[bool, typer.Option("--share", help="Let others join, by private links only.")] = False,
    host: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Share on only this address of the machine.")
    ] = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="Share behind a proxy that is reached at this address.")
    ] = None,
    proxy: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Where that proxy connects from; by default 127.0.0.1.")
    ] = None,
    templates: TemplatesFolder = None,
) -> None:
    """Use hmb in a web browser, until you press Ctrl-C.

    \b
    Example:
      hmb serve
    """
    # These load SQLAlchemy, Flask and more, which would slow the help of other commands.
    import webbrowser

    from league.actions.backups import automatic_backups
    from league.actions.queries import summaries
    from league.web.serving import server
    from league.web.serving.addresses import ListenOptions

    def on_ready(address: str, link: str | None) -> None:
        console.say(f"{address}\n{link}" if link else address)
        sys.stdout.flush()
        if link:
            _explain_host_link(context, link)
        console.say_on_stderr(_database_message(context))
        console.say_on_stderr("hmb is running at that address. Leave this window open, and press Ctrl-C here to stop.")
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[link or address], daemon=True).start()

    try:
        summaries.revision(access(context))  # a database that cannot be used is refused here, and not on every page
    except HmbError as error:
        if not (
            _is_our_file(error, access(context).database.location.path)
            or automatic_backups.list_backups(access(context))
        ):
            raise
        console.warn(format_message(error.parts))
        console.say_on_stderr("The browser offers your backups, and can restore one from a file.")
    # `main` sets a high threshold for short commands. In a server, that lets one collection delay a page by 0.5 s.
    gc.set_threshold(5_000)
    listening = ListenOptions(port=port, share=share, host=host, public_url=public_url, proxy=proxy)
    server.serve(access(context), listening, on_ready, templates)
    console.say_on_stderr("Stopped. Every change that a page confirmed is saved.")


def _is_our_file(error: HmbError, path: Path | None) -> bool:
    """Check whether the error is about a damaged league, and not about some other file.

    A league whose header is corrupt still contains the names of its database tables.
    """
    if path and isinstance(error, UnreadableFileError):
        with path.open("rb") as file:
            return b"box_scores" in file.read(2**20)
    return isinstance(error, DamageError)


def _database_message(context: typer.Context) -> str:
    """Return a message that names the database, since starting in another folder looks as if every league were lost."""
    location = access(context).database.location
    is_new = location.path and not location.path.exists()
    kept = "There are no leagues here yet. New ones will be kept in" if is_new else "Your leagues are kept in"
    return f"{kept} {location.full_name}. To open another file, press Ctrl-C and run: {program()} --db FILE serve"


def _explain_host_link(context: typer.Context, link: str) -> None:
    console.show_qr_code(link)
    console.say_on_stderr("That link and this code are yours, and open everything until hmb stops. Do not share them.")
    console.say_on_stderr(
        f"Invite others from a league's Manage page, or with: {messages.command_line(context, 'invite')} --help"
    )
    if "//127." in link:
        console.warn("Only this machine can reach that address, so no phone can open a link yet.")
