"""Commands that show a competition and change nothing."""

from typing import TYPE_CHECKING, Annotated

import typer

from league.cli import console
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
    look,
    team_id,
)

if TYPE_CHECKING:
    import datetime

    from league.competition.situation import Situation
    from league.forecast.result import Forecast

app = typer.Typer()


@app.command("list")
def list_(context: typer.Context, as_json: AsJson = False) -> None:
    """List the competitions, with their champions.

    \b
    Example:
      hmb list
    """
    from league.actions.competitions import look_at_all
    from league.reports.views.json_views import status_json
    from league.reports.views.overview import list_view

    everything = look_at_all(access(context))
    if as_json:
        console.show_json([status_json(situation) for situation in everything])
    else:
        console.show(list_view(everything))


@app.command()
def status(context: typer.Context, name: Name, as_json: AsJson = False) -> None:
    """Show where a competition stands and what comes next.

    \b
    Example:
      hmb status bulls
    """
    from league.reports.views.json_views import status_json
    from league.reports.views.overview import status_view

    situation = look(context, name)
    if as_json:
        console.show_json(status_json(situation))
    else:
        console.show(status_view(situation))


@app.command()
def games(
    context: typer.Context, name: Name, team: OnlyTeam = None, unplayed: Unplayed = False, as_json: AsJson = False
) -> None:
    """List games, with their numbers and scores.

    \b
    Example:
      hmb games bulls --team Bulls --unplayed
    """
    from league.reports.views.games import games_view, select_games
    from league.reports.views.json_views import game_json

    situation = look(context, name)
    chosen = select_games(situation, team_id(situation, team), unplayed)
    if as_json:
        console.show_json([game_json(situation, game) for game in chosen])
    else:
        console.show(games_view(situation, chosen))


@app.command()
def box(context: typer.Context, name: Name, game: GameNumber, as_json: AsJson = False) -> None:
    """Show one game's box score and commentary.

    \b
    Example:
      hmb box bulls 12
    """
    from league.competition.lookup import find_game
    from league.reports.views.games import box_view
    from league.reports.views.json_views import box_json

    situation = look(context, name)
    found = find_game(situation, game)
    if as_json:
        console.show_json(box_json(situation, found))
    else:
        console.show(box_view(situation, found))


@app.command()
def standings(context: typer.Context, name: Name, as_json: AsJson = False) -> None:
    """Show the standings, and how each tie was broken.

    \b
    Example:
      hmb standings bulls
    """
    from league.reports.views.standings import standings_view

    situation = look(context, name)
    if as_json:
        from league.reports.views.json_views import standings_json

        console.show_json(standings_json(situation))
    else:
        console.show(standings_view(situation))


@app.command()
def bracket(context: typer.Context, name: Name, as_json: AsJson = False) -> None:
    """Draw the bracket.

    \b
    Example:
      hmb bracket bulls
    """
    from league.reports.views.bracket import bracket_view
    from league.reports.views.json_views import bracket_json

    situation = look(context, name)
    if as_json:
        console.show_json(bracket_json(situation))
    else:
        console.show(bracket_view(situation))


@app.command()
def recap(context: typer.Context, name: Name, since: Since = None) -> None:
    """Tell the story so far: results, streaks, upsets and races.

    \b
    Example:
      hmb recap bulls --since 1995-11-03
    """
    from league.reports.views.recap import recap_view

    situation = look(context, name)
    console.show(recap_view(situation, since_day(situation, since)))


@app.command()
def reality(context: typer.Context, name: Name) -> None:
    """Set each team's wins beside its real and expected wins.

    \b
    Example:
      hmb reality bulls
    """
    from league.reports.views.reality import reality_view

    console.show(reality_view(look(context, name)))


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
    from league.reports.views.forecast import forecast_json, forecast_view

    situation = look(context, name)
    odds = forecast_of(situation, runs, seed, team)
    if as_json:
        console.show_json(forecast_json(situation, odds))
    else:
        console.show(forecast_view(situation, odds))


def since_day(situation: "Situation", since: str | None) -> "datetime.date | int | None":
    from league.parsing import parse_day

    return None if since is None else parse_day(since, "since")


def forecast_of(
    situation: "Situation", runs: int | None = None, seed: int | None = None, team: str | None = None
) -> "Forecast":
    from league.forecast.run import forecast as run_forecast

    with console.progress_bar("Forecast", in_logs=False) as progress:
        return run_forecast(situation, runs, seed, team_id(situation, team), progress=progress)
