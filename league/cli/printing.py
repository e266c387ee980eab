"""Commands that write files to print, post or keep."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from league.cli import console
from league.cli.parameters import Name, OnlyTeam, Paper, Runs, Seed, Since, Unplayed, look, team_id
from league.cli.showing import forecast_of, since_day
from league.errors import OptionError
from league.text import counted

if TYPE_CHECKING:
    from league.competition.facts import Game
    from league.competition.situation import Situation
    from league.reports.paper.pages import Printed, PrintOptions

app = typer.Typer()
print_ = typer.Typer(help="Make a PDF to print.\n\n\b\nExample:\n  hmb print standings bulls --out standings.pdf")
app.add_typer(print_, name="print")

Out = Annotated[Path, typer.Option(metavar="FILE", help="A .pdf, or an .html for a browser to print.")]


def tell(out: Path, printed: "Printed", quietly: bool = False) -> None:
    for warning in printed.warnings:
        console.warn(warning)
    if not quietly:
        console.say(f"Wrote {out} ({counted(printed.pages, 'page')})." if printed.pages else f"Wrote {out}.")


def options_for(out: Path, paper: str) -> "PrintOptions":
    from league.reports.paper.output import KINDS, PrintOptions

    if (kind := out.suffix.lower().removeprefix(".")) not in KINDS:
        raise OptionError(f"Cannot print to {out}; give a file name that ends in .pdf or .html.")
    return PrintOptions(paper=paper, kind=kind)


def print_to(out: Path, paper: str, make: Callable[["PrintOptions"], "Printed"]) -> "Printed":
    from league.files import whole_file

    options = options_for(out, paper)
    # The file is opened first, so that a place that cannot be written is refused before the long work.
    with whole_file(out) as scratch:
        printed = make(options)
        scratch.write_bytes(printed.content)
    return printed


def scoresheets_of(situation: "Situation", games: Sequence["Game"], out: Path, paper: str) -> None:
    from league.reports.paper.pages import print_scoresheets

    with console.progress_bar("Scoresheets") as progress:
        printed = print_to(out, paper, partial(print_scoresheets, situation, games, progress=progress))
    tell(out, printed)


@print_.command()
def standings(context: typer.Context, name: Name, out: Out, paper: Paper = "letter") -> None:
    """The standings, with tiebreak notes.

    \b
    Example:
      hmb print standings bulls --out standings.pdf
    """
    from league.reports.paper.pages import print_standings

    tell(out, print_to(out, paper, partial(print_standings, look(context, name))))


@print_.command()
def bracket(context: typer.Context, name: Name, out: Out, paper: Paper = "letter") -> None:
    """The bracket, filled in as far as it has got.

    \b
    Example:
      hmb print bracket bulls --out bracket.pdf --paper a4
    """
    from league.reports.paper.pages import print_bracket

    tell(out, print_to(out, paper, partial(print_bracket, look(context, name))))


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
    from league.reports.views.games import select_games

    situation = look(context, name)
    if games := select_games(situation, team_id(situation, team), unplayed, stage):
        scoresheets_of(situation, games, out, paper)
    else:
        console.say("No games fit, so there is nothing to print.")


@print_.command()
def schedule(context: typer.Context, name: Name, out: Out, paper: Paper = "letter", team: OnlyTeam = None) -> None:
    """The schedule, with blanks for scores.

    \b
    Example:
      hmb print schedule bulls --team Bulls --out schedule.pdf
    """
    from league.reports.paper.pages import print_schedule

    situation = look(context, name)
    tell(out, print_to(out, paper, partial(print_schedule, situation, team_id(situation, team))))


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
    from league.reports.paper.pages import print_document
    from league.reports.views.forecast import forecast_view

    situation = look(context, name)
    tell(
        out,
        print_to(
            out,
            paper,
            partial(print_document, situation, forecast_view(situation, forecast_of(situation, runs, seed, team))),
        ),
    )


@print_.command()
def yearbook(context: typer.Context, name: Name, out: Out, paper: Paper = "letter") -> None:
    """The whole competition as a book.

    \b
    Example:
      hmb print yearbook bulls --out yearbook.pdf
    """
    from league.reports.paper.yearbook import print_yearbook

    with console.progress_bar("Yearbook") as progress:
        printed = print_to(out, paper, partial(print_yearbook, look(context, name), progress=progress))
    tell(out, printed)


@print_.command()
def charts(out: Out, paper: Paper = "letter") -> None:
    """The game's charts: all you need to play on paper.

    \b
    Example:
      hmb print charts --out charts.pdf
    """
    from league.reports.paper.pages import print_charts

    tell(out, print_to(out, paper, print_charts))


@print_.command()
def blank(out: Out, paper: Paper = "letter") -> None:
    """An empty scoresheet.

    \b
    Example:
      hmb print blank --out blank.pdf
    """
    from league.reports.paper.pages import print_blank

    tell(out, print_to(out, paper, print_blank))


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
    from league.files import write_text
    from league.reports import exports
    from league.reports.views.json_views import export_json
    from league.reports.writers.json_text import json_text

    situation = look(context, name)
    if format == "json" and what is not None:
        raise OptionError(f"A JSON export is the whole competition; leave --what out, or run '{what} --json'.")
    if since is not None and what != "recap":
        raise OptionError("--since narrows a recap and nothing else; add --what recap, or leave it out.")
    day = since_day(situation, since)
    if format == "xlsx":
        if out is None:
            raise OptionError("A workbook cannot be shown on the screen; add --out FILE.xlsx.")
        exports.export_xlsx(situation, what, out, day, lambda: forecast_of(situation))
    else:
        if format == "json":
            text = json_text(export_json(situation))
        else:
            text = exports.export_text(situation, format, what or "standings", day, lambda: forecast_of(situation))
        if out is None:
            console.write(text)
            return
        # Excel reads a CSV file's accents rightly only after a byte order mark.
        write_text(out, text, "utf-8-sig" if format == "csv" and not text.isascii() else "utf-8")
    console.say(f"Wrote {out}.")


@app.command()
def site(
    context: typer.Context, name: Name, out: Annotated[Path, typer.Option(metavar="DIR", help="The site's folder.")]
) -> None:
    """Write a web site that needs no server.

    \b
    Example:
      hmb site bulls --out site
    """
    from league.cli.site_folder import publish
    from league.reports.site import site_files

    situation = look(context, name)
    odds = forecast_of(situation) if situation.unplayed else None
    files = site_files(situation, odds)
    with console.progress_bar("Site") as progress:
        other = publish(out, files, situation.competition.name, progress)
    if other is not None:
        console.warn(f"{out} held the site of {other!r}, which this one has replaced.")
    pages = sum(name.endswith(".html") for name in files)
    console.say(f"Wrote {counted(pages, 'page')}. Open {out / 'index.html'} in a browser.")
