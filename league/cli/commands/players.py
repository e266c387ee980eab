"""Define the commands that show players and change rosters."""

from pathlib import Path
from typing import Annotated

import typer

from league.cli import messages
from league.cli.parameters import AsJson, Name, Of, Playoffs, Since, Sort, Stat, Totals, Until, access
from league.cli.reporting import report_request, show
from league.cli.uploads import read_upload
from league.errors import OptionError

app = typer.Typer()


@app.command()
def stats(
    context: typer.Context,
    name: Name,
    of: Of = None,
    sort: Sort = None,
    team: Annotated[str | None, typer.Option(metavar="TEAM", help="Only this team, or its players.")] = None,
    playoffs: Playoffs = False,
    totals: Totals = False,
    since: Since = None,
    until: Until = None,
    as_json: AsJson = False,
) -> None:
    """Show every player's or every team's statistics.

    \b
    Example:
      hmb stats bulls --sort rebounds
    """
    choice = {"of": of, "sort": sort, "playoffs": playoffs, "totals": totals}
    show(
        context, report_request(competition=name, what="stats", team=team, since=since, until=until, **choice), as_json
    )


@app.command()
def leaders(
    context: typer.Context,
    name: Name,
    stat: Stat = None,
    team: Annotated[str | None, typer.Option(metavar="TEAM", help="Show all of one team's players.")] = None,
    since: Since = None,
    until: Until = None,
    as_json: AsJson = False,
) -> None:
    """Show the leaders, the best games and the awards.

    \b
    Example:
      hmb leaders bulls --stat assists
    """
    request = report_request(competition=name, what="leaders", stat=stat, team=team, since=since, until=until)
    show(context, request, as_json)


@app.command()
def awards(context: typer.Context, name: Name, as_json: AsJson = False) -> None:
    """Show the MVP, the All-Stars and the other honors.

    \b
    Example:
      hmb awards bulls
    """
    show(context, report_request(competition=name, what="awards"), as_json)


@app.command()
def player(
    context: typer.Context,
    name: Name,
    player: Annotated[str, typer.Argument(metavar="PLAYER", help="The player's name, or part of it.")],
    team: Annotated[str | None, typer.Option(metavar="TEAM", help="The team, if two players share a name.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show one player's season, games and career.

    \b
    Example:
      hmb player bulls "Michael Jordan"
    """
    show(context, report_request(competition=name, what="player", player=player, team=team), as_json)


@app.command()
def roster(
    context: typer.Context,
    name: Name,
    team: Annotated[str | None, typer.Argument(metavar="TEAM", help="The team's code, or part of its name.")] = None,
    file: Annotated[Path | None, typer.Option("--from", metavar="FILE", help="Take its players from a file.")] = None,
    generate: Annotated[
        bool, typer.Option("--generate", help="Make up its players; without TEAM, for every team that has none.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Show a team's players and coach, or change them.

    \b
    Example:
      hmb roster bulls Bulls
    """
    if generate and file is not None:
        raise OptionError("--from takes the players from a file, and --generate makes them up; give only one.")
    if team is None and (as_json or not generate):
        way_out = "" if as_json else ", or add --generate to make up players for every team that has none"
        raise OptionError(f"Name the team whose roster you want{way_out}.")
    if generate or file is not None:
        from league.actions.teams import rosters

        if team is not None and file is not None:
            request = rosters.RosterFileRequest(competition=name, team=team, players=read_upload(file))
            outcome = rosters.roster_from_file(access(context), request)
        else:
            outcome = rosters.generate_rosters(
                access(context), rosters.GenerateRostersRequest(competition=name, team=team)
            )
        messages.show_notices(notice for notice in outcome.notices if notice.warning or not as_json)
    if team is not None:
        show(context, report_request(competition=name, what="roster", team=team), as_json)
