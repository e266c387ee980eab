"""Define the commands that write posts, spreadsheets, exports and web sites."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from league.cli import console
from league.cli.parameters import (
    AboutTeam,
    By,
    Everyone,
    Name,
    Of,
    Playoffs,
    Since,
    Sort,
    Stat,
    TemplatesFolder,
    Totals,
    Until,
    access,
)
from league.cli.reporting import announce_file, progress_bar_for, report_request, write_to
from league.errors import OptionError
from league.text import count_of

if TYPE_CHECKING:
    from league.reports.catalog.report_files import ReportFile

app = typer.Typer()


@app.command()
def export(
    context: typer.Context,
    name: Name,
    format: Annotated[
        Literal["json", "csv", "xlsx", "markdown", "bbcode", "discord", "text"],
        typer.Option(case_sensitive=False, help="json is the whole league, which restore can load."),
    ],
    what: Annotated[
        Literal[
            "standings",
            "games",
            "bracket",
            "recap",
            "forecast",
            "reality",
            "records",
            "team",
            "game",
            "box",
            "day",
            "round",
            "stats",
            "leaders",
            "awards",
            "roster",
            "moves",
            "history",
            "waiting",
            "off-season",
            "draft",
            "pool",
            "season",
        ]
        | None,
        typer.Option(
            case_sensitive=False, help="What to export. By default the standings; xlsx adds the games and bracket."
        ),
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write to this file instead of the screen.")] = None,
    since: Since = None,
    until: Until = None,
    team: AboutTeam = None,
    everyone: Everyone = False,
    game: Annotated[
        int | None, typer.Option(metavar="N", help="The game for --what game; by default your latest.")
    ] = None,
    by: By = None,
    of: Of = None,
    sort: Sort = None,
    playoffs: Playoffs = False,
    totals: Totals = False,
    stat: Stat = None,
    compact: Annotated[bool, typer.Option("--compact", help="Fit a post in 60 columns.")] = False,
) -> None:
    """Write a forum post, a spreadsheet or a JSON copy.

    \b
    Example:
      hmb export bulls --format bbcode --what standings --compact
    """
    from league.actions.queries import reporting

    request = report_request(
        competition=name,
        what=what,
        until=until,
        team=team,
        everyone=everyone,
        game=game,
        by=by,
        of=of,
        sort=sort,
        playoffs=playoffs,
        totals=totals,
        stat=stat,
        compact=compact,
        format=format,
        since=since,
    )
    if out is None and format == "xlsx":
        raise OptionError("A workbook cannot be shown on the screen; add --out FILE.xlsx.")

    def make() -> "ReportFile":
        with progress_bar_for(request) as progress:
            return reporting.export(access(context), request, progress)

    if out is None:
        console.write(make().text)
    else:
        announce_file(out, write_to(out, make))


@app.command()
def site(
    context: typer.Context,
    name: Name,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The site's folder.")],
    templates: TemplatesFolder = None,
) -> None:
    """Write a web site that needs no server.

    \b
    Example:
      hmb site bulls --out site
    """
    from league.actions.queries import reporting
    from league.cli.site_folder import publish

    with console.progress_bar("Forecast", in_logs=False) as progress:
        competition, files = reporting.site(access(context), name, progress, templates)
    with console.progress_bar("Site") as progress:
        other = publish(out, files, competition, progress)
    if other is not None:
        console.warn(f"{out} held the site of {other!r}, which this one has replaced.")
    pages = sum(name.endswith(".html") for name in files)
    console.say(f"Wrote {count_of(pages, 'page')}. Open {out / 'index.html'} in a browser.")
