"""Define the commands that show a competition and change nothing."""

import typer

from league.cli import console, messages
from league.cli.parameters import (
    AboutTeam,
    AsJson,
    AsOf,
    By,
    Everyone,
    GameNumber,
    KeyGamesOf,
    Name,
    OnlyTeam,
    Runs,
    Seed,
    Since,
    TableOf,
    Unplayed,
    Until,
    access,
    load_situation,
)
from league.cli.reporting import report_request, show

app = typer.Typer()


@app.command("list")
def list_(context: typer.Context, as_json: AsJson = False) -> None:
    """List the leagues, with their champions.

    \b
    Example:
      hmb list
    """
    from league.actions.queries.summaries import listing
    from league.reports.views.management.competition_list import list_view

    listed = listing(access(context))
    if as_json:
        console.show_json([one.summary for one in listed.competitions if one.summary])
    else:
        console.show(list_view(listed.competitions))
    messages.show_notices(listed.notices)


@app.command()
def status(context: typer.Context, name: Name, as_json: AsJson = False) -> None:
    """Show where a league stands and what comes next.

    \b
    Example:
      hmb status bulls
    """
    show(context, report_request(competition=name, what="status"), as_json)
    if not as_json and (situation := load_situation(context, name)).competition.is_drafting:
        messages.show_next_step(context, situation)


@app.command()
def games(
    context: typer.Context,
    name: Name,
    team: OnlyTeam = None,
    unplayed: Unplayed = False,
    since: Since = None,
    until: Until = None,
    as_json: AsJson = False,
) -> None:
    """List games, with their numbers and scores.

    \b
    Example:
      hmb games bulls --team Bulls --unplayed
    """
    request = report_request(competition=name, what="games", since=since, until=until, team=team, unplayed=unplayed)
    show(context, request, as_json)


@app.command()
def box(context: typer.Context, name: Name, game: GameNumber, as_json: AsJson = False) -> None:
    """Show one game's box score and commentary.

    For a game that has not been played, it shows the odds.

    \b
    Example:
      hmb box bulls 12
    """
    show(context, report_request(competition=name, what="box", game=game), as_json)


@app.command()
def standings(
    context: typer.Context,
    name: Name,
    by: By = None,
    team: TableOf = None,
    since: Since = None,
    until: AsOf = None,
    as_json: AsJson = False,
) -> None:
    """Show the standings, and how each tie was broken.

    \b
    Example:
      hmb standings bulls --by conference
    """
    show(
        context, report_request(competition=name, what="standings", by=by, team=team, since=since, until=until), as_json
    )


@app.command()
def bracket(context: typer.Context, name: Name, until: AsOf = None, as_json: AsJson = False) -> None:
    """Draw the bracket.

    \b
    Example:
      hmb bracket bulls
    """
    show(context, report_request(competition=name, what="bracket", until=until), as_json)


@app.command()
def recap(
    context: typer.Context,
    name: Name,
    since: Since = None,
    until: Until = None,
    team: AboutTeam = None,
    everyone: Everyone = False,
) -> None:
    """Tell the story so far: results, streaks, upsets and races.

    \b
    Example:
      hmb recap bulls --since 1995-11-03
    """
    show(
        context, report_request(competition=name, what="recap", until=until, team=team, everyone=everyone, since=since)
    )


@app.command()
def reality(
    context: typer.Context, name: Name, team: AboutTeam = None, since: Since = None, until: AsOf = None
) -> None:
    """Compare the wins and the playoffs with the real ones.

    \b
    Example:
      hmb reality bulls
    """
    show(context, report_request(competition=name, what="reality", team=team, since=since, until=until))


@app.command()
def forecast(
    context: typer.Context,
    name: Name,
    team: KeyGamesOf = None,
    runs: Runs = None,
    seed: Seed = None,
    everyone: Everyone = False,
    as_json: AsJson = False,
) -> None:
    """Give each team's odds for the games that are left.

    \b
    Example:
      hmb forecast bulls --team Bulls
    """
    request = report_request(competition=name, what="forecast", everyone=everyone, team=team, runs=runs, seed=seed)
    show(context, request, as_json)
