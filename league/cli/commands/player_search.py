"""Define the command that finds real players."""

from typing import Annotated

import typer

from league.cli import console
from league.cli.parameters import AsJson, Year

app = typer.Typer()


@app.command()
def players(
    text: Annotated[str, typer.Argument(metavar="TEXT", help="A name, or part of it.", show_default=False)] = "",
    year: Year = None,
    league: Annotated[str | None, typer.Option(metavar="NAME", help="nba, aba, wnba or all (the default).")] = None,
    team: Annotated[str | None, typer.Option("--team", metavar="TEAM", help="A real team's code or name.")] = None,
    position: Annotated[str | None, typer.Option(metavar="G|F|C", help="Guards, forwards or centers.")] = None,
    least: Annotated[
        list[str] | None, typer.Option("--min", metavar="KEY=N", help="At least so much. May be repeated.")
    ] = None,
    most: Annotated[
        list[str] | None, typer.Option("--max", metavar="KEY=N", help="At most so much. May be repeated.")
    ] = None,
    sort: Annotated[str | None, typer.Option(metavar="KEY", help="The figure to sort by, such as rebounds.")] = None,
    lowest_first: Annotated[bool, typer.Option("--lowest-first", help="Sort the other way.")] = False,
    limit: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="How many to show; by default 50, or all as JSON.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Find real players, with their cards and worth.

    \b
    Example:
      hmb players --year 1986 --position C --min rebounds=10 --sort blocks
    """
    from league.market.player_search import PlayerSearch, parse_limits, search_players
    from league.reports.views.players.found_players import found_players_json, found_players_view

    search = PlayerSearch(
        text=text,
        year=year,
        league=league,
        team=team,
        position=position,
        min=parse_limits(least or (), "min"),
        max=parse_limits(most or (), "max"),
        sort=sort,
        lowest_first=lowest_first,
    )
    found = search_players(search)
    if as_json:
        console.show_json(found_players_json(found[:limit]))
    else:
        console.show(found_players_view(search, found, limit))
