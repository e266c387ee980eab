"""Define the commands for a league that several people play."""

from typing import Annotated, Literal

import typer

from league.cli import console, messages
from league.cli.parameters import AsJson, Name, access, load_situation
from league.cli.reporting import report_request, show

app = typer.Typer()


@app.command()
def dice(
    context: typer.Context,
    name: Name,
    whose: Annotated[
        Literal["server", "any"] | None, typer.Argument(metavar="server|any", help="Omit it to see the setting.")
    ] = None,
) -> None:
    """Require the server's dice, or allow any dice.

    With the server's dice hmb makes every roll, nobody can predict one or take it back, and only the commissioner can
    type a score.

    \b
    Example:
      hmb dice bulls any
    """
    from league.actions.games.server_dice import DiceRequest, choose_dice, dice_text

    if whose is None:
        console.say(dice_text(load_situation(context, name).competition))
    else:
        request = DiceRequest(competition=name, server_dice=whose == "server")
        messages.show_notices(choose_dice(access(context), request).notices)


@app.command()
def waiting(context: typer.Context, name: Name, as_json: AsJson = False) -> None:
    """Show who the league is waiting for.

    \b
    Example:
      hmb waiting bulls
    """
    show(context, report_request(competition=name, what="waiting"), as_json)
