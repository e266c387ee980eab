"""Define the commands that trade, sign, release and injure players."""

from typing import TYPE_CHECKING, Annotated

import typer

from league.cli import console, messages
from league.cli.parameters import AsJson, Name, access
from league.cli.reporting import report_request, show
from league.errors import OptionError

if TYPE_CHECKING:
    from league.actions.teams.moves import MoveOutcome

app = typer.Typer()

Player = Annotated[str, typer.Argument(metavar="PLAYER", help="The player's name, or part of it.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show what the move would do, and change nothing.")]


@app.command()
def trade(
    context: typer.Context,
    name: Name,
    legs: Annotated[
        list[str],
        typer.Argument(metavar="PLAYER@TEAM...", help="Who goes where. A player with a year comes from outside."),
    ],
    dry_run: DryRun = False,
) -> None:
    """Move players to other teams, or sign real ones.

    \b
    Example:
      hmb trade bulls "Dennis Rodman@Spurs" "Will Perdue@Bulls" --dry-run
    """
    from league.actions.teams import moves as actions

    request = actions.TradeRequest(competition=name, moves=list(map(_parse_leg, legs)), dry_run=dry_run)
    _show_move(actions.trade(access(context), request))


@app.command()
def sign(
    context: typer.Context,
    name: Name,
    leg: Annotated[str, typer.Argument(metavar="PLAYER@TEAM", help="The new player's name, and the team.")],
    position: Annotated[str, typer.Option(metavar="G|F|C", help="Guard, forward or center.")],
    points: Annotated[float | None, typer.Option(metavar="N", help="Points a game.")] = None,
    rebounds: Annotated[float | None, typer.Option(metavar="N", help="Rebounds a game.")] = None,
    assists: Annotated[float | None, typer.Option(metavar="N", help="Assists a game.")] = None,
    minutes: Annotated[float | None, typer.Option(metavar="N", help="Minutes a game.")] = None,
    worth: Annotated[float | None, typer.Option(metavar="N", help="About 10 for a starter, and 20 for a star.")] = None,
    dry_run: DryRun = False,
) -> None:
    """Sign a player of your own.

    \b
    Example:
      hmb sign bulls "My Rookie@Bulls" --position G --points 12 --dry-run
    """
    from league.actions.teams import moves as actions
    from league.competition.typed_cards import TypedCard

    player, team = _parse_leg(leg)
    card = TypedCard(
        player, position.upper(), average=points, rebounds=rebounds, assists=assists, minutes=minutes, worth=worth
    )
    request = actions.SigningRequest(competition=name, card=card, team=team, dry_run=dry_run)
    _show_move(actions.sign(access(context), request))


@app.command()
def release(context: typer.Context, name: Name, player: Player, dry_run: DryRun = False) -> None:
    """Take a player off the roster.

    \b
    Example:
      hmb release bulls "Jud Buechler" --dry-run
    """
    from league.actions.teams import moves as actions

    request = actions.ReleaseRequest(competition=name, player=player, dry_run=dry_run)
    _show_move(actions.release(access(context), request))


@app.command()
def injure(
    context: typer.Context,
    name: Name,
    player: Player,
    games: Annotated[int, typer.Option(metavar="N", help="The games to miss; 0 brings the player back.")],
    dry_run: DryRun = False,
) -> None:
    """Keep a player out of the team's next games.

    \b
    Example:
      hmb injure bulls Pippen --games 10 --dry-run
    """
    from league.actions.teams import moves as actions

    request = actions.InjuryRequest(competition=name, player=player, games=games, dry_run=dry_run)
    _show_move(actions.injure(access(context), request))


@app.command()
def moves(
    context: typer.Context,
    name: Name,
    team: Annotated[str | None, typer.Option(metavar="TEAM", help="Only this team's moves.")] = None,
    as_json: AsJson = False,
) -> None:
    """List the trades, releases and injuries so far.

    \b
    Example:
      hmb moves bulls
    """
    show(context, report_request(competition=name, what="moves", team=team), as_json)


def _parse_leg(text: str) -> tuple[str, str]:
    """Split PLAYER@TEAM at the last @, since a player's id has one of its own."""
    player, _, team = (part.strip() for part in text.rpartition("@"))
    if not (player and team):
        raise OptionError(f"'{text}' does not say who goes where; write PLAYER@TEAM, in quotes if it has a space.")
    return player, team


def _show_move(outcome: "MoveOutcome") -> None:
    from league.reports.views.moves.move_preview import preview_view

    console.show(preview_view(outcome.before, outcome.after, is_made=outcome.changed))
    # The first notice of a move that was made says the same as the table.
    messages.show_notices(outcome.notices[1:] if outcome.changed else outcome.notices)
