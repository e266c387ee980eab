"""Define the command for playing games with your own dice."""

from typing import TYPE_CHECKING, Annotated

import typer

from league.cli import console, messages
from league.cli.parameters import Name, Rolls, access, load_situation
from league.errors import OptionError

if TYPE_CHECKING:
    from league.competition.situation import Situation

app = typer.Typer()


@app.command()
def roll(
    context: typer.Context,
    name: Name,
    game: Annotated[int | None, typer.Argument(metavar="GAME", help="The game's number; by default your next.")] = None,
    rolls: Rolls = None,
    back: Annotated[bool, typer.Option("--back", help="First take back GAME's last roll, even if it is over.")] = False,
) -> None:
    """Play your next game with your own dice, roll by roll.

    The computer first plays the other teams' games that come before it.

    \b
    Example:
      hmb roll bulls 12
    """
    from league.actions.games import rolling, sim
    from league.actions.support.access import Change
    from league.parsing import parse_rolls

    listed = None if rolls is None else parse_rolls(rolls)
    if back:
        if game is None or listed is not None:
            raise OptionError("--back takes back one game's last roll; give that game's number, and no --rolls.")
        messages.show_notices(
            rolling.step_back(access(context), rolling.LiveGameChange(competition=name, game=game)).notices
        )
    while True:
        number = game
        if number is None:
            simmed = sim.play_to_next_game(access(context), Change(competition=name))
            messages.show_notices(notice for notice in simmed.notices if simmed.changed)
            situation = simmed.situation
            if simmed.stopped_at is None:
                break
            number = simmed.stopped_at.number
        if listed is None:
            situation = _play_roll_by_roll(context, name, number)
        else:
            request = rolling.WholeGameRequest(competition=name, game=number, rolls=listed)
            situation = rolling.enter_rolls(access(context), request).situation
        played = situation.by_number[number]
        if not played.result:
            console.say(f"Stopped after {len(played.begun)} of game {number}'s rolls, which are kept.")
            again = "" if game is None else str(game)
            console.say(f"Next: {messages.command_line(context, 'roll', situation.competition.name, again)}")
            return
        _show_final(situation, number)
        if game is not None or listed is not None or not _wants_another(situation):
            break
    messages.show_champion(situation)
    messages.show_next_step(context, situation)


def _play_roll_by_roll(context: typer.Context, name: str, number: int) -> "Situation":
    from league.cli.roll_by_roll import roll_by_roll

    try:
        return roll_by_roll(access(context), name, number)
    except KeyboardInterrupt:
        console.say("")
        return load_situation(context, name)


def _show_final(situation: "Situation", number: int) -> None:
    from league.reports.views.document import Document
    from league.reports.views.games.game_titles import game_text
    from league.reports.views.games.line_scores import line_score
    from league.reports.views.stories.game_story import story_blocks

    game = situation.by_number[number]
    if score := game.score:
        console.show(Document("", "", [line_score(situation, game, score), *story_blocks(situation, game)]))
    console.say(f"\nGame {number}: {game_text(situation, game)}.")


def _wants_another(situation: "Situation") -> bool:
    """Offer the user's next game. Enter alone means no, so that one press too many does not start it."""
    from league.competition.progress.waiting import followed_teams_still_in, next_game

    if not followed_teams_still_in(situation):
        return False
    game = next_game(situation)
    offer = f"Play on to game {messages.describe_game(situation, game)}?" if game else "Play on to your next game?"
    try:
        answer = console.confirm(f"\n{offer}")
    except KeyboardInterrupt:
        answer = None
    console.say("")
    return bool(answer)
