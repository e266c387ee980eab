"""Define the commands that make pages to print.

Each prints one report of the catalog, and its options are fields of the report's request.
"""

from collections.abc import Mapping
from inspect import Parameter, Signature
from pathlib import Path
from typing import Annotated, Any, get_args

import typer

from league.cli.parameters import (
    AboutTeam,
    AsOf,
    By,
    Everyone,
    KeyGamesOf,
    Name,
    Of,
    OnlyTeam,
    Paper,
    Playoffs,
    Runs,
    Seed,
    Since,
    Sort,
    Stat,
    TableOf,
    TemplatesFolder,
    Totals,
    Unplayed,
    Until,
)
from league.cli.reporting import print_to, report_request

app = typer.Typer()
print_ = typer.Typer(help="Make a PDF to print.\n\n\b\nExample:\n  hmb print standings bulls --out standings.pdf")
app.add_typer(print_, name="print")

Out = Annotated[Path, typer.Option(metavar="FILE", help="A .pdf, a .png, or an .html for a browser to print.")]
Page = Annotated[int | None, typer.Option(metavar="N", help="Which page a .png shows.")]
Roomy = Annotated[bool, typer.Option("--roomy", help="One game a page, with room for the rolls.")]
Large = Annotated[bool, typer.Option("--large", help="Large print, with nothing under 12 pt.")]


def _add_command(
    what: str, summary: str, example: str, arguments: Mapping[str, Any] = {"name": Name}, **extra_options: Any
) -> None:
    """Add a `print` command with the options that every printed page has, followed by `extra_options`."""

    def command(context: typer.Context, out: Path, name: str | None = None, **options: Any) -> None:
        print_to(context, out, report_request(competition=name, what=what, **options))

    annotations = {"context": typer.Context, **arguments, "out": Out}
    annotations |= {"paper": Paper, "page": Page, "templates": TemplatesFolder, **extra_options}
    defaults: dict[str, object] = {"paper": "letter", "page": None, "templates": None}
    defaults |= {name: False if get_args(annotation)[0] is bool else None for name, annotation in extra_options.items()}
    parameters = [
        Parameter(name, Parameter.KEYWORD_ONLY, default=defaults.get(name, Parameter.empty), annotation=annotation)
        for name, annotation in annotations.items()
    ]
    command.__dict__["__signature__"] = Signature(parameters)  # Typer reads a command's options from it
    print_.command(what, help=f"{summary}\n\n\b\nExample:\n  hmb print {what} {example}")(command)


def _team_option(help: str) -> Any:
    return Annotated[str | None, typer.Option(metavar="TEAM", help=help)]


_add_command(
    "kit",
    "The week's scoresheets, team cards, charts and standings.",
    "bulls --out kit.pdf",
    team=_team_option("This team's games, and not those of the teams you follow."),
    everyone=Everyone,
    large=Large,
)
_add_command(
    "standings",
    "The standings, with tiebreak notes.",
    "bulls --out standings.pdf",
    by=By,
    team=TableOf,
    since=Since,
    until=AsOf,
)
_add_command(
    "bracket", "The bracket, filled in with the results so far.", "bulls --out bracket.pdf --paper a4", until=AsOf
)
_add_command(
    "scoresheets",
    "Scoresheets, four games a page.",
    "bulls --team Bulls --unplayed --out sheets.pdf",
    team=OnlyTeam,
    unplayed=Unplayed,
    stage=Annotated[str | None, typer.Option(help="Only this stage, such as regular or playoffs.")],
    since=Since,
    until=Until,
    week=Annotated[bool, typer.Option("--week", help="Seven days, from --since or the next game.")],
    series=Annotated[bool, typer.Option("--series", help="Whole series, with 'if necessary' games.")],
    game=Annotated[int | None, typer.Option(metavar="N", help="Only this game, or with --series its series.")],
    roomy=Roomy,
)
_add_command(
    "schedule",
    "The schedule, with blanks for scores.",
    "bulls --team Bulls --out schedule.pdf",
    team=OnlyTeam,
    since=Since,
    until=Until,
)
_add_command(
    "forecast",
    "Each team's odds for the games that are left.",
    "bulls --out forecast.pdf",
    team=KeyGamesOf,
    runs=Runs,
    seed=Seed,
    everyone=Everyone,
)
_add_command(
    "game",
    "One game: its story, box score, charts and commentary.",
    "bulls 1 --out game.png",
    {"name": Name, "game": Annotated[int, typer.Argument(metavar="GAME", help="The game's number.")]},
)
_add_command(
    "day",
    "A newspaper page for the latest day of games, or any other.",
    "bulls --out day.png",
    until=Annotated[
        str | None, typer.Option("--until", "--on", metavar="DATE", help="This day, or the last before it with games.")
    ],
    team=AboutTeam,
    by=By,
)
_add_command(
    "cards",
    "Team cards to cut out, nine to a page.",
    "bulls --out cards.pdf",
    team=_team_option("Only this team's card."),
)
_add_command(
    "stats",
    "Every player's or every team's statistics.",
    "bulls --of teams --out stats.pdf",
    of=Of,
    sort=Sort,
    team=_team_option("Only this team, or its players."),
    playoffs=Playoffs,
    totals=Totals,
)
_add_command("leaders", "The leaders in every category, or in one.", "bulls --out leaders.pdf", stat=Stat)
_add_command("pool", "A draft's players, as a list to mark.", "redraft --out pool.pdf")
_add_command("moves", "The trades and injuries.", "bulls --out moves.pdf", team=_team_option("Only this team's."))
_add_command("yearbook", "The whole season or tournament as a book.", "bulls --out yearbook.pdf")
_add_command(
    "history",
    "The record book of a dynasty.",
    "bulls --team Bulls --out records.pdf",
    team=_team_option("Only this franchise's pages."),
)
_add_command("charts", "The game's charts: all you need to play on paper.", "--out charts.pdf", {}, large=Large)
_add_command("rulebook", "How to play, and every house rule in full.", "--out rulebook.pdf", {})
_add_command("blank", "An empty scoresheet.", "--out blank.pdf", {}, roomy=Roomy)
