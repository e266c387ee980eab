"""Define the commands that need no database."""

from pathlib import Path
from typing import Annotated

import typer

from league.cli import console
from league.cli.parameters import AsJson, Paper, Rolls, Rules, Seed, TemplatesFolder, Year
from league.cli.reporting import announce_file, printed_format, report_request, write_to

app = typer.Typer()

Visitor = Annotated[
    str, typer.Argument(metavar="VISITOR", help='The away team, such as "1996 Bulls", CHI-1996 or Otters:45.')
]
Home = Annotated[str, typer.Argument(metavar="HOME", help="The home team, written in the same way.")]
Referees = Annotated[str | None, typer.Option(metavar="a,b,c", help="The three referees' ratings, top first.")]


@app.command()
def teams(
    text: Annotated[str | None, typer.Argument(metavar="TEXT", help="A code, or part of a name.")] = None,
    year: Year = None,
    league: Annotated[str | None, typer.Option(metavar="NAME", help="Search nba, aba, wnba or all.")] = None,
    as_json: AsJson = False,
) -> None:
    """Find real teams.

    \b
    Example:
      hmb teams Bulls --year 1996
    """
    from league.real_leagues.teams import search
    from league.reports.views.history.real_teams import real_teams_view, teams_json

    found = search(text, year, league, loosely=True)
    if as_json:
        console.show_json(teams_json(found))
    else:
        console.show(real_teams_view(found))


@app.command()
def play(
    visitor: Visitor,
    home: Home,
    seed: Seed = None,
    rolls: Rolls = None,
    rules: Rules = "",
    referees: Referees = None,
    pdf: Annotated[Path | None, typer.Option(metavar="FILE", help="Also print it as a one-page report.")] = None,
    paper: Paper = "letter",
    templates: TemplatesFolder = None,
    as_json: AsJson = False,
) -> None:
    """Play one game, with commentary.

    \b
    Example:
      hmb play "1996 Bulls" "2017 Warriors"
    """
    from league import parsing
    from league.actions.games import single_game
    from league.reports.views.stories.exhibitions import play_json, play_view

    request = single_game.PlayRequest(
        visitor=visitor,
        home=home,
        seed=seed,
        rolls=None if rolls is None else parsing.parse_rolls(rolls),
        rules=parsing.parse_rules(rules),
        referees=parsing.parse_referees(referees),
    )
    game = single_game.play(request)
    if pdf is not None:
        from league.actions.queries.reporting import exhibition_file

        page = report_request(format=printed_format(pdf), paper=paper, templates=templates)
        printed = write_to(pdf, lambda: exhibition_file(game, page))
    if as_json:
        console.show_json(play_json(*game))
    else:
        console.show(play_view(game.setup, game.caption, game.result, game.rosters))
    if pdf is not None:
        announce_file(pdf, printed, quietly=as_json)


@app.command()
def odds(
    visitor: Visitor,
    home: Home,
    best_of: Annotated[
        int | None, typer.Option(metavar="N", help="Add the odds of a series, in which HOME has home court.")
    ] = None,
    rules: Rules = "",
    referees: Referees = None,
    as_json: AsJson = False,
) -> None:
    """Give the exact odds of a game or a series.

    \b
    Example:
      hmb odds "1996 Bulls" "2017 Warriors" --best-of 7
    """
    from league import parsing
    from league.actions.games import single_game
    from league.reports.views.games.odds import odds_json, odds_view

    request = single_game.OddsRequest(
        visitor=visitor,
        home=home,
        best_of=best_of,
        rules=parsing.parse_rules(rules),
        referees=parsing.parse_referees(referees),
    )
    setup, best_of = single_game.odds(request)
    if as_json:
        console.show_json(odds_json(setup, best_of))
    else:
        console.show(odds_view(setup, best_of))
