"""The command that opens everything in a browser."""

import gc
import sys
import threading
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from engine.errors import HmbError
from league.cli import console, messages
from league.cli.parameters import TemplatesFolder, access
from league.cli.shell import program
from league.cli.vocabulary import in_our_words
from league.errors import DamageError, UnreadableFileError

app = typer.Typer()


@app.command()
def serve(
    context: typer.Context,
    port: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=65535, help="By default 8046 or the next free one; 0 is any.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
    share: Annotated[bool, typer.Option("--share", help="Let in others, and only by private links.")] = False,
    host: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Share on this one of the machine's addresses alone.")
    ] = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="Share behind a proxy that is reached at this address.")
    ] = None,
    proxy: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Where that proxy connects from; by default 127.0.0.1.")
    ] = None,
    templates: TemplatesFolder = None,
) -> None:
    """Do it all in a web browser, until Ctrl-C.

    \b
    Example:
      hmb serve
    """
    # These load SQLAlchemy and Flask, which the help of other commands has no use for.
    from league.actions.backups import automatic_backups
    from league.actions.queries import summaries
    from league.web.serving import server
    from league.web.serving.addresses import Listening

    def on_ready(address: str, link: str | None) -> None:
        console.say(f"{address}\n{link}" if link else address)
        sys.stdout.flush()
        if link:
            _explain(context, link)
        console.complain(_where(context))
        console.complain("hmb is running at that address. Leave this window open, and press Ctrl-C here to stop.")
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[link or address], daemon=True).start()

    try:
        summaries.revision(access(context))  # a database that cannot be used is refused here, and not on every page
    except HmbError as error:
        if not (_is_our_file(error, access(context).database.location.path) or automatic_backups.kept(access(context))):
            raise
        console.warn(in_our_words(error.parts))
        console.complain("The browser offers your backups, and can restore one from a file.")
    # A short command hardly collects garbage. At its setting, so much piles up that a page can wait 0.5 s for it.
    gc.set_threshold(5_000)
    asked = Listening(port=port, share=share, host=host, public_url=public_url, proxy=proxy)
    server.serve(access(context), asked, on_ready, templates)
    console.complain("Stopped. All that a page confirmed is stored.")


def _is_our_file(error: HmbError, path: Path | None) -> bool:
    """Tell a damaged league from the wrong file. A league whose start is ruined still has its tables' names."""
    if path and isinstance(error, UnreadableFileError):
        with path.open("rb") as file:
            return b"box_scores" in file.read(2**20)
    return isinstance(error, DamageError)


def _where(context: typer.Context) -> str:
    """Name the database in use, since starting in another folder looks as if every league were lost."""
    location = access(context).database.location
    is_new = location.path and not location.path.exists()
    kept = "There are no leagues here yet. New ones will be kept in" if is_new else "Your leagues are kept in"
    return f"{kept} {location.full_name}. To open another file, press Ctrl-C and run: {program()} --db FILE serve"


def _explain(context: typer.Context, link: str) -> None:
    console.show_qr_code(link)
    console.complain("That link and this code are your own, and open everything until hmb stops. Give them to nobody.")
    console.complain(f"Invite others from a competition's desk, or with: {messages.command(context, 'invite')} --help")
    if "//127." in link:
        console.warn("Only this machine can reach that address, so no phone can open a link yet.")
