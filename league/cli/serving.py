"""The command that opens everything in a browser."""

from contextlib import suppress
from typing import Annotated

import typer

from league.cli import console
from league.cli.parameters import TemplatesFolder, access
from league.errors import DamageError

app = typer.Typer()


@app.command()
def serve(
    context: typer.Context,
    port: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=65535, help="By default 8046 or the next free one; 0 is any.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
    templates: TemplatesFolder = None,
) -> None:
    """Do it all in a web browser, until Ctrl-C.

    \b
    Example:
      hmb serve
    """
    import gc
    import sys
    import threading
    import webbrowser

    from league.actions import summaries
    from league.web import server

    def listening(address: str) -> None:
        console.say(address)
        sys.stdout.flush()
        console.complain("hmb is running at that address. Leave this window open, and press Ctrl-C here to stop.")
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    host = access(context)
    with suppress(DamageError):  # the browser has the way back to a backup
        summaries.revision(host)  # any other database that cannot be used is refused here, and not on every page
    # A short command hardly collects garbage. This one must, but need never look again at what it has imported.
    gc.freeze()
    gc.set_threshold(2_000)  # seldom enough to cost little, and often enough that no roll waits for it
    server.serve(host, port, listening, templates)
    console.complain("Stopped. All that a page confirmed is stored.")
