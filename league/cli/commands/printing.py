"""Commands that make pages to print. Each is a report of the catalogue, and its options are the request's fields."""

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


def _add(what: str, summary: str, example: str, arguments: Mapping[str, Any] = {"name": Name}, **own: Any) -> None:
    """A command with the options that every printed page has, and then its `own`."""

    def command(context: typer.Context, out: Path, name: str | None = None, **options: Any) -> None:
        print_to(context, out, asking(competition=name, what=what, **options))

    kinds = {"context": typer.Context, **arguments, "out": Out}
    kinds |= {"paper": Paper, "page": Page, "templates": TemplatesFolder, **own}
    defaults: dict[str, object] = {"paper": "letter", "page": None, "templates": None}
    defaults |= {name: False if get_args(kind)[0] is bool else None for name, kind in own.items()}
    parameters = [
        Parameter(name, Parameter.KEYWORD_ONLY, default=defaults.get(name, Parameter.empty), annotation=kind)
        for name, kind in kinds.items()
    ]
    command.__dict__["__signature__"] = Signature(parameters)  # Typer reads a command's options from it
    print_.command(what, help=f"{summary}\n\n\b\nExample:\n  hmb print {what} {example}")(command)


def _team(help: str) -> Any:
    return Annotated[str | None, typer.Option(metavar="TEAM", help=help)]


_add(
    "standings",
    "The standings, with tiebreak notes.",
    "bulls --out standings.pdf",
    by=By,
    team=TableOf,
    since=Since,
    until=AsOf,
)
_add("bracket", "The bracket, filled in as far as it has got.", "bulls --out bracket.pdf --paper a4", until=AsOf)
_add(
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
_add(
    "schedule",
    "The schedule, with blanks for scores.",
    "bulls --team Bulls --out schedule.pdf",
    team=OnlyTeam,
    since=Since,
    until=Until,
)
_add(
    "forecast",
    "The odds from here to the title.",
    "bulls --out forecast.pdf",
    team=KeyGamesOf,
    runs=Runs,
    seed=Seed,
    everyone=Everyone,
)
_add(
    "game",
    "One game: its story, box score, charts and commentary.",
    "bulls 1 --out game.png",
    {"name": Name, "game": Annotated[int, typer.Argument(metavar="GAME", help="The game's number.")]},
)
_add(
    "day",
    "A newspaper page for the latest day of games, or any other.",
    "bulls --out day.png",
    until=Annotated[
        str | None, typer.Option("--until", "--on", metavar="DATE", help="This day, or the last before it with games.")
    ],
    team=AboutTeam,
    by=By,
)
_add("cards", "Team cards to cut out, nine to a page.", "bulls --out cards.pdf", team=_team("Only this team's card."))
_add("yearbook", "The whole competition as a book.", "bulls --out yearbook.pdf")
_add(
    "history",
    "The record book of a dynasty.",
    "bulls --team Bulls --out records.pdf",
    team=_team("Only this franchise's pages."),
)
_add("charts", "The game's charts: all you need to play on paper.", "--out charts.pdf", {})
_add("blank", "An empty scoresheet.", "--out blank.pdf", {}, roomy=Roomy)
