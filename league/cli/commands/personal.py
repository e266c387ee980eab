"""Define the commands that set the followed teams, the title and the notes on games."""

from typing import Annotated

import typer

from league.cli import console, messages
from league.cli.parameters import GameNumber, Name, access, load_situation
from league.errors import OptionError

app = typer.Typer()


@app.command()
def follow(
    context: typer.Context,
    name: Name,
    teams: Annotated[
        list[str] | None, typer.Argument(metavar="TEAM", help="Your team, and any teams of your friends.")
    ] = None,
    none: Annotated[bool, typer.Option("--none", help="Follow no team.")] = False,
) -> None:
    """Choose the teams whose games you play yourself.

    \b
    Example:
      hmb follow bulls Bulls
    """
    from league.actions.competitions import personal
    from league.reports.views.prose import teams_in_words

    if teams and none:
        raise OptionError("--none follows no team; name the teams, or give --none, but not both.")
    if teams or none:
        request = personal.FollowRequest(competition=name, teams=teams or ())
        messages.show_outcome(context, personal.follow(access(context), request))
        return
    situation = load_situation(context, name)
    console.say(f"You follow {teams_in_words(situation.competition, situation.competition.followed)}.")
    messages.show_next_step(context, situation)


@app.command()
def title(
    context: typer.Context,
    name: Name,
    text: Annotated[str, typer.Argument(metavar="TEXT", help='The title, or "" for the default.')],
) -> None:
    """Set the title shown on every page and post.

    \b
    Example:
      hmb title bulls "Seventy-Two and Ten"
    """
    from league.actions.competitions import personal

    messages.show_notices(
        personal.set_title(access(context), personal.TitleRequest(competition=name, title=text)).notices
    )


@app.command()
def note(
    context: typer.Context,
    name: Name,
    game: GameNumber,
    text: Annotated[str | None, typer.Argument(metavar="TEXT", help='The note, or "" to remove it.')] = None,
) -> None:
    """Write your own note on a game, or show it.

    \b
    Example:
      hmb note bulls 12 "Rolled on the porch, with the lucky red die."
    """
    from league.actions.competitions import personal
    from league.competition.games.lookup import find_game

    if text is None:
        situation = load_situation(context, name)
        number = find_game(situation, game).number
        console.narrate(situation.competition.notes.get(number, f"Game {game} has no note."))
    else:
        request = personal.NoteRequest(competition=name, game=game, text=text)
        messages.show_notices(personal.set_note(access(context), request).notices)
