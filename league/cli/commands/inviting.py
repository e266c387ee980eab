"""Define the commands that make, list and revoke private links, and name the host."""

from typing import Annotated

import typer

from league.cli import console, messages
from league.cli.parameters import AsJson, Name, access
from league.cli.vocabulary import format_message

app = typer.Typer()


@app.command()
def invite(
    context: typer.Context,
    name: Name,
    who: Annotated[str, typer.Option("--for", metavar="WHO", help="Their name, as the log will show it.")],
    team: Annotated[str | None, typer.Option("--team", metavar="TEAM", help="They play this team's games.")] = None,
    watch: Annotated[bool, typer.Option("--watch", help="They can only watch.")] = False,
    commissioner: Annotated[
        bool, typer.Option("--commissioner", help="They run the league; add --team if they play too.")
    ] = False,
    renew: Annotated[bool, typer.Option("--renew", help="Replace the link that they have.")] = False,
    as_json: AsJson = False,
) -> None:
    """Make a private link for a friend.

    The link opens this league and its later seasons on a shared server. It is shown only once.
    You do not need a link yourself: the teams that you follow are yours.

    \b
    Example:
      hmb invite bulls --team Knicks --for Ann
    """
    from league.actions.friends import invites
    from league.errors import OptionError
    from league.reports.views.management.link_holders import holder_json

    if [team is not None or commissioner, watch, renew].count(True) != 1:
        raise OptionError(
            "Say what the link is for with one of --team TEAM, --watch, --commissioner and --renew; "
            "only --commissioner and --team go together."
        )
    if renew:
        new = invites.renew(access(context), invites.HolderRequest(competition=name, who=who))
    else:
        role: invites.Role = "watcher" if watch else "commissioner" if commissioner else "owner"
        new = invites.invite(access(context), invites.InviteRequest(competition=name, who=who, role=role, team=team))
    path = f"/join/{new.key}"
    link = new.address and new.address + path
    if as_json:
        return console.show_json(holder_json(new.holder) | {"path": path, "link": link})
    console.say(link or path)
    sentences = [format_message(one.parts) for one in new.notices]
    console.say_on_stderr(" ".join([*sentences, "Send it only to them; it cannot be shown again."]))
    if not link:
        console.say_on_stderr(
            f"Put it after the address that this prints: {messages.command_line(context, 'serve')} --share"
        )


@app.command("invites")
def invites_(context: typer.Context, name: Name, as_json: AsJson = False) -> None:
    """List who has a private link.

    \b
    Example:
      hmb invites bulls
    """
    from league.actions.friends import host, invites
    from league.actions.queries import loading
    from league.reports.views.management.link_holders import holder_json, holders_view

    found = invites.holders(access(context), name)
    if as_json:
        console.show_json([holder_json(one) for one in found])
    else:
        stored_name = loading.stored_name(access(context), name)
        console.show(holders_view(stored_name, found, host.host_in(access(context), name)))


@app.command()
def revoke(
    context: typer.Context, name: Name, who: Annotated[str, typer.Argument(metavar="WHO", help="Whose link it is.")]
) -> None:
    """End a private link at once, on every device.

    \b
    Example:
      hmb revoke bulls Ann
    """
    from league.actions.friends import invites

    messages.show_notices(invites.revoke(access(context), invites.HolderRequest(competition=name, who=who)))


@app.command()
def host(
    context: typer.Context,
    who: Annotated[
        str | None, typer.Argument(metavar="WHO", help='Your name, or "" for Host. Omit it to see your name.')
    ] = None,
) -> None:
    """Choose the name that your friends see for you.

    It shows in the log, in live games and in the list of who the league is waiting for, in every league.

    \b
    Example:
      hmb host Mike
    """
    from league.actions.friends.host import choose_host_name, host_name

    if who is None:
        console.say(f"Your friends see you as {host_name(access(context))}.")
    else:
        messages.show_notices(choose_host_name(access(context), who))
