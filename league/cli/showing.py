"""Commands that show a competition and change nothing."""

from typing import Annotated

import typer

from league.cli import console, messages
from league.cli.parameters import (
    AsJson,
    GameNumber,
    Name,
    OnlyTeam,
    Runs,
    Seed,
    Since,
    Unplayed,
    access,
)
from league.cli.reporting import asking, show

app = typer.Typer()


@app.command("list")
def list_(context: typer.Context, as_json: AsJson = False) -> None:
    """List the competitions, with their champions.

    \b
    Example:
      hmb list
    """
    from league.actions.summaries import listing
    from league.reports.views.shelf import list_view

    listed = listing(access(context))
    if as_json:
        console.show_json([one.summary for one in listed.competitions if one.summary])
    else:
        console.show(list_view(listed.competitions))
    messages.tell(listed.notices)


@app.command()
def status(context: typer.Context, name: Name, as_json: AsJson = False) -> None:
    """Show where a competition stands and what comes next.

    \b
    Example:
      hmb status bulls
    """
    show(context, asking(competition=name, what="status"), as_json)


@app.command()
def games(
    context: typer.Context, name: Name, team: OnlyTeam = None, unplayed: Unplayed = False, as_json: AsJson = False
) -> None:
    """List games, with their numbers and scores.

    \b
    Example:
      hmb games bulls --team Bulls --unplayed
    """
    show(context, asking(competition=name, what="games", team=team, unplayed=unplayed), as_json)


@app.command()
def box(context: typer.Context, name: Name, game: GameNumber, as_json: AsJson = False) -> None:
    """Show one game's box score and commentary.

    \b
    Example:
      hmb box bulls 12
    """
    show(context, asking(competition=name, what="box", game=game), as_json)


@app.command()
def standings(context: typer.Context, name: Name, as_json: AsJson = False) -> None:
    """Show the standings, and how each tie was broken.

    \b
    Example:
      hmb standings bulls
    """
    show(context, asking(competition=name, what="standings"), as_json)


@app.command()
def bracket(context: typer.Context, name: Name, as_json: AsJson = False) -> None:
    """Draw the bracket.

    \b
    Example:
      hmb bracket bulls
    """
    show(context, asking(competition=name, what="bracket"), as_json)


@app.command()
def recap(context: typer.Context, name: Name, since: Since = None) -> None:
    """Tell the story so far: results, streaks, upsets and races.

    \b
    Example:
      hmb recap bulls --since 1995-11-03
    """
    show(context, asking(competition=name, what="recap", since=since))


@app.command()
def reality(context: typer.Context, name: Name) -> None:
    """Set each team's wins beside its real and expected wins.

    \b
    Example:
      hmb reality bulls
    """
    show(context, asking(competition=name, what="reality"))


@app.command()
def forecast(
    context: typer.Context,
    name: Name,
    team: Annotated[str | None, typer.Option(metavar="TEAM", help="Add the games that matter most to it.")] = None,
    runs: Runs = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Give each team's odds from here to the title.

    \b
    Example:
      hmb forecast bulls --team Bulls
    """
    show(context, asking(competition=name, what="forecast", team=team, runs=runs, seed=seed), as_json)
