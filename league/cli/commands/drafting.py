"""Define the command that shows a draft's board and makes its picks."""

from typing import Annotated, Literal

import typer

from league.cli import console, messages
from league.cli.parameters import AsJson, Name, access, load_situation

app = typer.Typer()


@app.command()
def draft(
    context: typer.Context,
    name: Name,
    player: Annotated[
        str | None, typer.Argument(metavar="PLAYER", help='Pick this player, such as Bird or "1991 Michael Jordan".')
    ] = None,
    auto: Annotated[bool, typer.Option("--auto", help="Let the computer make all the picks that are left.")] = False,
    position: Annotated[
        Literal["G", "F", "C"] | None, typer.Option(case_sensitive=False, help="Show the best left at one position.")
    ] = None,
    team: Annotated[str | None, typer.Option(metavar="TEAM", help="Show this team's picks.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show the draft's board, or make the pick that is due.

    The computer then picks up to the next turn of a followed or owned team. If there is none, every pick is yours.

    \b
    Example:
      hmb draft redraft "Michael Jordan"
    """
    from league.actions.teams.drafting import PickRequest, pick
    from league.competition.naming import find_entrant
    from league.errors import OptionError
    from league.reports.views.moves.draft_board import Board, draft_json, draft_view

    is_picking = player is not None or auto
    if is_picking and team is not None:
        raise OptionError("--team only shows a roster, and a pick is for the team on the clock; leave it out.")
    outcome = pick(access(context), PickRequest(competition=name, player=player, auto=auto)) if is_picking else None
    board = Board(outcome.situation if outcome else load_situation(context, name))
    if as_json:
        return console.show_json(draft_json(board, position))
    shown_team = None if team is None else find_entrant(board.competition.entrants, team).id
    console.show(draft_view(board, shown_team, position, brief=is_picking))
    console.say("")
    messages.show_notices(outcome.notices if outcome else ())
    messages.show_next_step(context, board.situation)


@app.command()
def queue(
    context: typer.Context,
    name: Name,
    player: Annotated[str | None, typer.Argument(metavar="PLAYER", help="Add this player to the end.")] = None,
    up: Annotated[bool, typer.Option("--up", help="Move the player up one place instead.")] = False,
    remove: Annotated[bool, typer.Option("--remove", help="Remove the player instead.")] = False,
    team: Annotated[str | None, typer.Option(metavar="TEAM", help="Whose queue, if you follow several teams.")] = None,
) -> None:
    """Show or change your queue of draft picks.

    When your turn comes, the first queued player who is left is picked for you.

    \b
    Example:
      hmb queue redraft "Steve Kerr"
    """
    from league.actions.teams.draft_queues import QueueRequest, QueueStep, change_queue, own_queues, own_team
    from league.errors import OptionError

    if up and remove:
        raise OptionError("--up and --remove cannot go together; give one of them.")
    if player is None and (up or remove):
        raise OptionError(f"{'--up' if up else '--remove'} needs a player; give a name from your queue.")
    owned = own_team(access(context), name, team)
    if player is not None:
        step: QueueStep = "raise" if up else "remove" if remove else "add"
        request = QueueRequest(competition=name, team=owned.id, player=player, step=step)
        messages.show_notices(change_queue(access(context), request).notices)
    queued = own_queues(access(context), name).get(owned.id, [])
    console.say(f"The queue of {owned.name}{':' if queued else ' is empty.'}")
    for place, one in enumerate(queued, 1):
        console.say(f"{place:>2}. {one.label}, {one.card.position}")
