"""Commands for a league that several people play."""

from typing import Annotated, Literal

import typer

from league.cli import console, messages
from league.cli.parameters import AsJson, Name, access, look
from league.cli.reporting import asking, show

app = typer.Typer()


@app.command()
def dice(
    context: typer.Context,
    name: Name,
    whose: Annotated[
        Literal["server", "any"] | None, typer.Argument(metavar="server|any", help="Leave it out to see which.")
    ] = None,
) -> None:
    """Require the server's dice, or allow any again.

    With the server's dice hmb makes every roll, nobody can foresee one or take it back, and only the commissioner can
    type a score.

    \b
    Example:
      hmb dice bulls any
    """
    from league.actions.games.server_dice import DiceRequest, choose_dice, dice_text

    if whose is None:
        console.say(dice_text(look(context, name).competition))
    else:
        messages.tell(
            choose_dice(access(context), DiceRequest(competition=name, server_dice=whose == "server")).notices
        )


@app.command()
def waiting(context: typer.Context, name: Name, as_json: AsJson = False) -> None:
    """Show who is holding the league up.

    \b
    Example:
      hmb waiting bulls
    """
    show(context, asking(competition=name, what="waiting"), as_json)
