"""Commands that make pages to print."""

from pathlib import Path
from typing import Annotated

import typer

from league.cli.parameters import (
    AsOf,
    By,
    Everyone,
    Name,
    OnlyTeam,
    Paper,
    Runs,
    Seed,
    Since,
    TableOf,
    Unplayed,
    Until,
)
from league.cli.reporting import asking, print_to

app = typer.Typer()
print_ = typer.Typer(help="Make a PDF to print.\n\n\b\nExample:\n  hmb print standings bulls --out standings.pdf")
app.add_typer(print_, name="print")

Out = Annotated[Path, typer.Option(metavar="FILE", help="A .pdf, or an .html for a browser to print.")]


@print_.command()
def standings(
    context: typer.Context,
    name: Name,
    out: Out,
    paper: Paper = "letter",
    by: By = None,
    team: TableOf = None,
    since: Since = None,
    until: AsOf = None,
) -> None:
    """The standings, with tiebreak notes.

    \b
    Example:
      hmb print standings bulls --out standings.pdf
    """
    print_to(
        context,
        out,
        asking(competition=name, what="standings", by=by, team=team, since=since, until=until, paper=paper),
    )


@print_.command()
def bracket(context: typer.Context, name: Name, out: Out, paper: Paper = "letter", until: AsOf = None) -> None:
    """The bracket, filled in as far as it has got.

    \b
    Example:
      hmb print bracket bulls --out bracket.pdf --paper a4
    """
    print_to(context, out, asking(competition=name, what="bracket", until=until, paper=paper))


@print_.command()
def scoresheets(
    context: typer.Context,
    name: Name,
    out: Out,
    paper: Paper = "letter",
    team: OnlyTeam = None,
    unplayed: Unplayed = False,
    stage: Annotated[str | None, typer.Option(help="Only this stage, such as regular or playoffs.")] = None,
    since: Since = None,
    until: Until = None,
) -> None:
    """Scoresheets, four games a page.

    \b
    Example:
      hmb print scoresheets bulls --team Bulls --unplayed --out sheets.pdf
    """
    request = asking(
        competition=name,
        what="scoresheets",
        since=since,
        until=until,
        paper=paper,
        team=team,
        unplayed=unplayed,
        stage=stage,
    )
    print_to(context, out, request)


@print_.command()
def schedule(
    context: typer.Context,
    name: Name,
    out: Out,
    paper: Paper = "letter",
    team: OnlyTeam = None,
    since: Since = None,
    until: Until = None,
) -> None:
    """The schedule, with blanks for scores.

    \b
    Example:
      hmb print schedule bulls --team Bulls --out schedule.pdf
    """
    print_to(context, out, asking(competition=name, what="schedule", since=since, until=until, paper=paper, team=team))


@print_.command()
def forecast(
    context: typer.Context,
    name: Name,
    out: Out,
    paper: Paper = "letter",
    team: Annotated[str | None, typer.Option(metavar="TEAM", help="Add the games that matter most to it.")] = None,
    runs: Runs = None,
    seed: Seed = None,
    everyone: Everyone = False,
) -> None:
    """The odds from here to the title.

    \b
    Example:
      hmb print forecast bulls --out forecast.pdf
    """
    print_to(
        context,
        out,
        asking(competition=name, what="forecast", everyone=everyone, paper=paper, team=team, runs=runs, seed=seed),
    )


@print_.command()
def yearbook(context: typer.Context, name: Name, out: Out, paper: Paper = "letter") -> None:
    """The whole competition as a book.

    \b
    Example:
      hmb print yearbook bulls --out yearbook.pdf
    """
    print_to(context, out, asking(competition=name, what="yearbook", paper=paper))


@print_.command()
def charts(context: typer.Context, out: Out, paper: Paper = "letter") -> None:
    """The game's charts: all you need to play on paper.

    \b
    Example:
      hmb print charts --out charts.pdf
    """
    print_to(context, out, asking(what="charts", paper=paper))


@print_.command()
def blank(context: typer.Context, out: Out, paper: Paper = "letter") -> None:
    """An empty scoresheet.

    \b
    Example:
      hmb print blank --out blank.pdf
    """
    print_to(context, out, asking(what="blank", paper=paper))
