"""The command that opens everything in a browser."""

from contextlib import suppress
from typing import Annotated

import typer

from league.cli import console, messages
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
    import gc
    import sys
    import threading
    import webbrowser

    from league.actions import summaries
    from league.web.serving import server
    from league.web.serving.addresses import Listening

    def told(address: str, link: str | None) -> None:
        console.say(f"{address}\n{link}" if link else address)
        sys.stdout.flush()
        if link:
            _explain(context, link)
        console.complain("hmb is running at that address. Leave this window open, and press Ctrl-C here to stop.")
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[link or address], daemon=True).start()

    with suppress(DamageError):  # the browser has the way back to a backup
        summaries.revision(access(context))  # any other that cannot be used is refused here, and not on every page
    # A short command hardly collects garbage. This one must, but need never look again at what it has imported.
    gc.freeze()
    gc.set_threshold(2_000)  # seldom enough to cost little, and often enough that no roll waits for it
    sys.setswitchinterval(0.001)  # a roll gives way at each of its queries, and waits this long to go on
    asked = Listening(port=port, share=share, host=host, public_url=public_url, proxy=proxy)
    server.serve(access(context), asked, told, templates)
    console.complain("Stopped. All that a page confirmed is stored.")


def _explain(context: typer.Context, link: str) -> None:
    console.show_qr_code(link)
    console.complain("That link and this code are your own, and open everything until hmb stops. Give them to nobody.")
    console.complain(f"Invite others from a competition's desk, or with: {messages.command(context, 'invite')} --help")
    if "//127." in link:
        console.warn("Only this machine can reach that address, so no phone can open a link yet.")
