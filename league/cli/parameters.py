"""Define the arguments and options that several commands take, and open the database that they name."""

import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, cast

import typer

from engine.errors import HmbError
from league.cli import console
from league.cli.vocabulary import format_message

if TYPE_CHECKING:
    from league.actions.support.access import Access
    from league.competition.situation import Situation

DEFAULT_DB = "hmb.db"
_COMMANDS_THAT_PLAY = ("sim", "roll", "score", "import", "next")


def access(context: typer.Context) -> "Access":
    """Return the host's access to the database. For a command that plays, first make today's backup if it is due."""
    from league.actions.support.access import local_access

    if "access" not in context.meta:  # one for the whole command, so that it reads a competition once
        context.meta["access"] = local_access(context.find_root().params["db"])
        if context.info_name in _COMMANDS_THAT_PLAY and not context.resilient_parsing:
            _back_up_before_play(context.meta["access"])
    return cast("Access", context.meta["access"])


def _back_up_before_play(host: "Access") -> None:
    from league.actions.backups import automatic_backups

    try:
        automatic_backups.back_up_before_play(host, datetime.datetime.now(datetime.UTC))
    except HmbError as error:
        console.warn(f"Today's backup could not be made. {format_message(error.parts)}")


def load_situation(context: typer.Context, name: str) -> "Situation":
    from league.actions.queries import loading

    return loading.load(access(context), name).situation


def season_year(text: str) -> int:
    from league.parsing import parse_year

    return parse_year(text)


def _complete_name(context: typer.Context, incomplete: str) -> list[str]:
    from league.actions.queries import loading

    try:
        return [name for name in loading.names(access(context)) if name.startswith(incomplete)]
    except HmbError:
        return []


Name = Annotated[str, typer.Argument(metavar="NAME", help="The league.", autocompletion=_complete_name)]
NewName = Annotated[str, typer.Argument(metavar="NAME", help="A name for the new league.")]
Year = Annotated[
    int | None, typer.Option(metavar="Y", parser=season_year, help="A real season, such as 1996 or 1995-96.")
]
League = Annotated[str | None, typer.Option(metavar="NAME", help="nba (the default), aba or wnba.")]
GameNumber = Annotated[int, typer.Argument(metavar="GAME", help="The game's number, as listed and printed.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print only JSON.")]
Force = Annotated[bool, typer.Option("--force", help="Go ahead even if it clears later results.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same dice.")]
Title = Annotated[str, typer.Option(metavar="TEXT", help="The title on every page.", show_default=False)]
RULES_HELP = (
    "Any of experience, real-experience, referees, coach, true-to-record, era-pace, era-home. "
    "The last three together are true-to-history."
)
Rules = Annotated[str, typer.Option(metavar="LIST", help=RULES_HELP)]
ABSENCES_HELP = "When players miss games: in a regular season, in every game, or never."
AbsencesChoice = Literal["season", "always", "never"]
Absences = Annotated[AbsencesChoice, typer.Option(case_sensitive=False, help=ABSENCES_HELP)]
Rolls = Annotated[str | None, typer.Option(metavar='"12 15 …"', help="Every roll of the game, in order.")]
BestOf = Annotated[str | None, typer.Option(metavar="3,5,7", help="Series lengths by round; the last repeats.")]
Tiebreaks = Annotated[
    str | None, typer.Option(metavar="LIST", help="Tiebreaks in order, such as head-to-head,point-difference.")
]
PlayersFile = Annotated[Path | None, typer.Option(metavar="FILE", help="Players of your own, from a file.")]
TeamsFile = Annotated[Path | None, typer.Option("--teams", metavar="FILE", help="Teams from a CSV, TSV or xlsx file.")]
Of = Annotated[str | None, typer.Option(metavar="players|teams", help="Whose statistics; players by default.")]
Sort = Annotated[str | None, typer.Option(metavar="KEY", help="The statistic to sort by, such as rebounds.")]
Stat = Annotated[str | None, typer.Option(metavar="KEY", help="The leaders in one statistic, such as assists.")]
Playoffs = Annotated[bool, typer.Option("--playoffs", help="The statistics of the playoffs.")]
Totals = Annotated[bool, typer.Option("--totals", help="Totals in place of averages.")]
OnlyTeam = Annotated[str | None, typer.Option("--team", metavar="TEAM", help="Only this team's games.")]
Unplayed = Annotated[bool, typer.Option("--unplayed", help="Only games not yet played.")]
Since = Annotated[str | None, typer.Option(metavar="DATE", help="From this date (or day's number) on.")]
Until = Annotated[str | None, typer.Option(metavar="DATE", help="Up to and including this date (or day's number).")]
AsOf = Annotated[str | None, typer.Option("--until", metavar="DATE", help="As it stood after this date (or day).")]
By = Annotated[
    Literal["division", "conference", "league"] | None,
    typer.Option(
        case_sensitive=False, help="How to group the standings; by default by division, if that decides places."
    ),
]
TableOf = Annotated[
    str | None, typer.Option("--team", metavar="TEAM", help="Only the standings that include this team.")
]
AboutTeam = Annotated[str | None, typer.Option("--team", metavar="TEAM", help="Make it about this team.")]
KeyGamesOf = Annotated[str | None, typer.Option(metavar="TEAM", help="Add the games that matter most to this team.")]
Everyone = Annotated[bool, typer.Option("--all", help="About every team, not just those you follow.")]
Runs = Annotated[int | None, typer.Option(metavar="N", help="How many times to simulate the remaining games.")]
TemplatesFolder = Annotated[Path | None, typer.Option(metavar="DIR", help="Use your own templates from this folder.")]
Paper = Annotated[Literal["letter", "a4"], typer.Option(case_sensitive=False, help="The paper size.")]
