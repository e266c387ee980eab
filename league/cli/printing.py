"""Commands that make pages to print."""

from pathlib import Path
from typing import Annotated

import typer

from league.cli.parameters import (
    AboutTeam,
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
    TemplatesFolder,
    Unplayed,
    Until,
)
from league.cli.reporting import asking, print_to

app = typer.Typer()
print_ = typer.Typer(help="Make a PDF to print.\n\n\b\nExample:\n  hmb print standings bulls --out standings.pdf")
app.add_typer(print_, name="print")

Out = Annotated[Path, typer.Option(metavar="FILE", help="A .pdf, a .png, or an .html for a browser to print.")]
Page = Annotated[int | None, typer.Option(metavar="N", help="The one page that a .png is to show.")]
Roomy = Annotated[bool, typer.Option("--roomy", help="One game a page, with room for the rolls.")]


@print_.command()
def standings(
    context: typer.Context,
    name: Name,
    out: Out,
    paper: Paper = "letter",
    page: Page = None,
    templates: TemplatesFolder = None,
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
        asking(
            competition=name,
            what="standings",
            by=by,
            team=team,
            since=since,
            until=until,
            paper=paper,
            page=page,
            templates=templates,
        ),
    )


@print_.command()
def bracket(
    context: typer.Context,
    name: Name,
    out: Out,
    paper: Paper = "letter",
    page: Page = None,
    templates: TemplatesFolder = None,
    until: AsOf = None,
) -> None:
    """The bracket, filled in as far as it has got.

    \b
    Example:
      hmb print bracket bulls --out bracket.pdf --paper a4
    """
    print_to(
        context, out, asking(competition=name, what="bracket", until=until, paper=paper, page=page, templates=templates)
    )


@print_.command()
def scoresheets(
    context: typer.Context,
    name: Name,
    out: Out,
    paper: Paper = "letter",
    page: Page = None,
    templates: TemplatesFolder = None,
    team: OnlyTeam = None,
    unplayed: Unplayed = False,
    stage: Annotated[str | None, typer.Option(help="Only this stage, such as regular or playoffs.")] = None,
    since: Since = None,
    until: Until = None,
    week: Annotated[bool, typer.Option("--week", help="Seven days, from --since or the next game.")] = False,
    series: Annotated[bool, typer.Option("--series", help="Whole series, with 'if necessary' games.")] = False,
    game: Annotated[int | None, typer.Option(metavar="N", help="Only this game, or with --series its series.")] = None,
    roomy: Roomy = False,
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
        page=page,
        templates=templates,
        team=team,
        unplayed=unplayed,
        stage=stage,
        week=week,
        series=series,
        game=game,
        roomy=roomy,
    )
    print_to(context, out, request)


@print_.command()
def schedule(
    context: typer.Context,
    name: Name,
    out: Out,
    paper: Paper = "letter",
    page: Page = None,
    templates: TemplatesFolder = None,
    team: OnlyTeam = None,
    since: Since = None,
    until: Until = None,
) -> None:
    """The schedule, with blanks for scores.

    \b
    Example:
      hmb print schedule bulls --team Bulls --out schedule.pdf
    """
    print_to(
        context,
        out,
        asking(
            competition=name,
            what="schedule",
            since=since,
            until=until,
            paper=paper,
            page=page,
            templates=templates,
            team=team,
        ),
    )


@print_.command()
def forecast(
    context: typer.Context,
    name: Name,
    out: Out,
    paper: Paper = "letter",
    page: Page = None,
    templates: TemplatesFolder = None,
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
        asking(
            competition=name,
            what="forecast",
            everyone=everyone,
            paper=paper,
            page=page,
            templates=templates,
            team=team,
            runs=runs,
            seed=seed,
        ),
    )


@print_.command()
def game(
    context: typer.Context,
    name: Name,
    number: Annotated[int, typer.Argument(metavar="GAME", help="The game's number.")],
    out: Out,
    paper: Paper = "letter",
    page: Page = None,
    templates: TemplatesFolder = None,
) -> None:
    """One game: its story, box score, charts and commentary.

    \b
    Example:
      hmb print game bulls 1 --out game.png
    """
    print_to(
        context, out, asking(competition=name, what="game", game=number, paper=paper, page=page, templates=templates)
    )


@print_.command()
def day(
    context: typer.Context,
    name: Name,
    out: Out,
    until: Annotated[
        str | None, typer.Option("--until", "--on", metavar="DATE", help="This day, or the last before it with games.")
    ] = None,
    team: AboutTeam = None,
    by: By = None,
    paper: Paper = "letter",
    page: Page = None,
    templates: TemplatesFolder = None,
) -> None:
    """A newspaper page for the latest day of games, or any other.

    \b
    Example:
      hmb print day bulls --out day.png
    """
    request = asking(
        competition=name, what="day", until=until, team=team, by=by, paper=paper, page=page, templates=templates
    )
    print_to(context, out, request)


@print_.command()
def cards(
    context: typer.Context,
    name: Name,
    out: Out,
    team: Annotated[str | None, typer.Option(metavar="TEAM", help="Only this team's card.")] = None,
    paper: Paper = "letter",
    page: Page = None,
    templates: TemplatesFolder = None,
) -> None:
    """Team cards to cut out, nine to a page.

    \b
    Example:
      hmb print cards bulls --out cards.pdf
    """
    print_to(
        context, out, asking(competition=name, what="cards", team=team, paper=paper, page=page, templates=templates)
    )


@print_.command()
def yearbook(
    context: typer.Context,
    name: Name,
    out: Out,
    paper: Paper = "letter",
    page: Page = None,
    templates: TemplatesFolder = None,
) -> None:
    """The whole competition as a book.

    \b
    Example:
      hmb print yearbook bulls --out yearbook.pdf
    """
    print_to(context, out, asking(competition=name, what="yearbook", paper=paper, page=page, templates=templates))


@print_.command()
def history(
    context: typer.Context,
    name: Name,
    out: Out,
    team: Annotated[str | None, typer.Option(metavar="TEAM", help="Only this franchise's pages.")] = None,
    paper: Paper = "letter",
    page: Page = None,
    templates: TemplatesFolder = None,
) -> None:
    """The record book of a dynasty.

    \b
    Example:
      hmb print history bulls --team Bulls --out records.pdf
    """
    request = asking(competition=name, what="history", team=team, paper=paper, page=page, templates=templates)
    print_to(context, out, request)


@print_.command()
def charts(
    context: typer.Context, out: Out, paper: Paper = "letter", page: Page = None, templates: TemplatesFolder = None
) -> None:
    """The game's charts: all you need to play on paper.

    \b
    Example:
      hmb print charts --out charts.pdf
    """
    print_to(context, out, asking(what="charts", paper=paper, page=page, templates=templates))


@print_.command()
def blank(
    context: typer.Context,
    out: Out,
    roomy: Roomy = False,
    paper: Paper = "letter",
    page: Page = None,
    templates: TemplatesFolder = None,
) -> None:
    """An empty scoresheet.

    \b
    Example:
      hmb print blank --out blank.pdf
    """
    print_to(context, out, asking(what="blank", roomy=roomy, paper=paper, page=page, templates=templates))
