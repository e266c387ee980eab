"""Commands that write files to print, post or keep."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from league.cli import console
from league.cli.parameters import Name, OnlyTeam, Paper, Runs, Seed, Since, Unplayed, access
from league.cli.reporting import asking, print_to, progress_of, tell_written, write_to
from league.errors import OptionError
from league.text import counted

if TYPE_CHECKING:
    from league.reports.catalogue.report_files import ReportFile

app = typer.Typer()
print_ = typer.Typer(help="Make a PDF to print.\n\n\b\nExample:\n  hmb print standings bulls --out standings.pdf")
app.add_typer(print_, name="print")

Out = Annotated[Path, typer.Option(metavar="FILE", help="A .pdf, or an .html for a browser to print.")]


@print_.command()
def standings(context: typer.Context, name: Name, out: Out, paper: Paper = "letter") -> None:
    """The standings, with tiebreak notes.

    \b
    Example:
      hmb print standings bulls --out standings.pdf
    """
    print_to(context, out, asking(competition=name, what="standings", paper=paper))


@print_.command()
def bracket(context: typer.Context, name: Name, out: Out, paper: Paper = "letter") -> None:
    """The bracket, filled in as far as it has got.

    \b
    Example:
      hmb print bracket bulls --out bracket.pdf --paper a4
    """
    print_to(context, out, asking(competition=name, what="bracket", paper=paper))


@print_.command()
def scoresheets(
    context: typer.Context,
    name: Name,
    out: Out,
    paper: Paper = "letter",
    team: OnlyTeam = None,
    unplayed: Unplayed = False,
    stage: Annotated[str | None, typer.Option(help="Only this stage, such as regular or playoffs.")] = None,
) -> None:
    """Scoresheets, four games a page.

    \b
    Example:
      hmb print scoresheets bulls --team Bulls --unplayed --out sheets.pdf
    """
    request = asking(competition=name, what="scoresheets", paper=paper, team=team, unplayed=unplayed, stage=stage)
    print_to(context, out, request)


@print_.command()
def schedule(context: typer.Context, name: Name, out: Out, paper: Paper = "letter", team: OnlyTeam = None) -> None:
    """The schedule, with blanks for scores.

    \b
    Example:
      hmb print schedule bulls --team Bulls --out schedule.pdf
    """
    print_to(context, out, asking(competition=name, what="schedule", paper=paper, team=team))


@print_.command()
def forecast(
    context: typer.Context,
    name: Name,
    out: Out,
    paper: Paper = "letter",
    team: Annotated[str | None, typer.Option(metavar="TEAM", help="Add the games that matter most to it.")] = None,
    runs: Runs = None,
    seed: Seed = None,
) -> None:
    """The odds from here to the title.

    \b
    Example:
      hmb print forecast bulls --out forecast.pdf
    """
    print_to(context, out, asking(competition=name, what="forecast", paper=paper, team=team, runs=runs, seed=seed))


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


@app.command()
def export(
    context: typer.Context,
    name: Name,
    format: Annotated[
        Literal["json", "csv", "xlsx", "markdown", "bbcode", "text"],
        typer.Option(case_sensitive=False, help="json is the whole competition, which restore can load."),
    ],
    what: Annotated[
        Literal["standings", "games", "bracket", "recap", "forecast", "reality"] | None,
        typer.Option(case_sensitive=False, help="By default the standings; in xlsx, the games and bracket too."),
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a file, not the screen.")] = None,
    since: Since = None,
) -> None:
    """Write a forum post, a spreadsheet or a JSON copy.

    \b
    Example:
      hmb export bulls --format bbcode --what standings
    """
    from league.actions import reporting

    request = asking(competition=name, what=what, format=format, since=since)
    if out is None and format == "xlsx":
        raise OptionError("A workbook cannot be shown on the screen; add --out FILE.xlsx.")

    def make() -> "ReportFile":
        with progress_of(request) as progress:
            return reporting.export(access(context), request, progress)

    if out is None:
        console.write(make().text)
    else:
        tell_written(out, write_to(out, make))


@app.command()
def site(
    context: typer.Context, name: Name, out: Annotated[Path, typer.Option(metavar="DIR", help="The site's folder.")]
) -> None:
    """Write a web site that needs no server.

    \b
    Example:
      hmb site bulls --out site
    """
    from league.actions import reporting
    from league.cli.site_folder import publish

    with console.progress_bar("Forecast", in_logs=False) as progress:
        competition, files = reporting.site(access(context), name, progress)
    with console.progress_bar("Site") as progress:
        other = publish(out, files, competition, progress)
    if other is not None:
        console.warn(f"{out} held the site of {other!r}, which this one has replaced.")
    pages = sum(name.endswith(".html") for name in files)
    console.say(f"Wrote {counted(pages, 'page')}. Open {out / 'index.html'} in a browser.")
