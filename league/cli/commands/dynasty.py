"""Define the commands that continue a dynasty and show its history."""

from typing import Annotated, Literal

import typer

from league.cli import console, messages
from league.cli.parameters import AsJson, Name, Seed, TeamsFile, Title, access
from league.cli.reporting import report_request, show
from league.cli.uploads import read_upload

app = typer.Typer()


@app.command("next")
def next_(
    context: typer.Context,
    name: Name,
    new_name: Annotated[str | None, typer.Option("--name", metavar="NEW", help="The new season's name.")] = None,
    title: Title = "",
    strength: Annotated[
        Literal["keep", "drift"] | None,
        typer.Option(
            case_sensitive=False, help="Keep the ratings, or let them drift. By default only made-up teams drift."
        ),
    ] = None,
    teams_file: TeamsFile = None,
    add: Annotated[
        list[str] | None,
        typer.Option(metavar="TEAM[@DIVISION]", help="Add a team, such as Otters:45. May be repeated."),
    ] = None,
    drop: Annotated[list[str] | None, typer.Option(metavar="TEAM", help="Leave a team out. May be repeated.")] = None,
    relegate: Annotated[
        int | None, typer.Option(metavar="N", help="How many teams move down a league, and how many move up.")
    ] = None,
    to: Annotated[
        list[str] | None, typer.Option(metavar="OTHER", help="The league below. Repeat it for each lower league.")
    ] = None,
    seed: Seed = None,
) -> None:
    """Start the following season of a dynasty.

    A real season is followed by the next real one. A league of your own or a tournament is played again.

    \b
    Example:
      hmb next bulls
    """
    from league.actions.competitions import dynasties
    from league.parsing import parse_placement
    from league.reports.views.history.off_season import off_season_view

    request = dynasties.NextRequest(
        competition=name,
        name=new_name,
        title=title,
        strength=strength,
        teams_file=read_upload(teams_file) if teams_file else None,
        add=[dynasties.Newcomer(team=team, place=place) for team, place in map(parse_placement, add or ())],
        drop=drop or (),
        relegate=relegate,
        to=to or (),
        seed=seed,
    )
    outcome = dynasties.next_season(access(context), request)
    for situation in (outcome.situation, *outcome.below):
        console.show(off_season_view(situation))
        console.say("")
    messages.show_outcome(context, outcome, sim_first=True)


@app.command()
def history(
    context: typer.Context,
    name: Name,
    team: Annotated[
        str | None, typer.Option("--team", metavar="TEAM", help="Show one franchise's seasons, rivals and players.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show a dynasty's champions, all-time standings and records.

    \b
    Example:
      hmb history bulls
    """
    show(context, report_request(competition=name, what="history", team=team), as_json)


@app.command("off-season")
def off_season(context: typer.Context, name: Name, as_json: AsJson = False) -> None:
    """Show how the teams changed before a season.

    \b
    Example:
      hmb off-season bulls
    """
    show(context, report_request(competition=name, what="off-season"), as_json)
