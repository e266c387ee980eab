"""Playing games with your own dice."""

from typing import TYPE_CHECKING, Annotated

import typer

from league.cli import console, messages
from league.cli.parameters import Name, Rolls, access, look
from league.errors import OptionError

if TYPE_CHECKING:
    from league.competition.situation import Situation

app = typer.Typer()


@app.command()
def roll(
    context: typer.Context,
    name: Name,
    game: Annotated[int | None, typer.Argument(metavar="GAME", help="Its number; by default, your next.")] = None,
    rolls: Rolls = None,
    back: Annotated[bool, typer.Option("--back", help="First take back GAME's last roll, even if it is over.")] = False,
) -> None:
    """Play your next game with your own dice, roll by roll.

    The computer first plays the other teams' games up to it.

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
        messages.tell(rolling.step_back(access(context), rolling.TableChange(competition=name, game=game)).notices)
    while True:
        number = game
        if number is None:
            simmed = sim.play_to_next_game(access(context), Change(competition=name))
            messages.tell(notice for notice in simmed.notices if simmed.changed)
            situation = simmed.situation
            if simmed.stopped_at is None:
                break
            number = simmed.stopped_at.number
        if listed is None:
            situation = _at_the_table(context, name, number)
        else:
            request = rolling.WholeGameRequest(competition=name, game=number, rolls=listed)
            situation = rolling.enter_rolls(access(context), request).situation
        played = situation.by_number[number]
        if not played.result:
            console.say(f"Stopped after {len(played.begun)} of game {number}'s rolls, which are kept.")
            again = "" if game is None else str(game)
            console.say(f"Next: {messages.command(context, 'roll', situation.competition.name, again)}")
            return
        _show_final(situation, number)
        if game is not None or listed is not None or not _wants_another(situation):
            break
    messages.champion(situation)
    messages.next_step(context, situation)


def _at_the_table(context: typer.Context, name: str, number: int) -> "Situation":
    from league.cli.roll_by_roll import roll_by_roll

    try:
        return roll_by_roll(access(context), name, number)
    except KeyboardInterrupt:
        console.say("")
        return look(context, name)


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
    """Enter alone says no, or someone tapping through a game would tap straight into the next."""
    from league.competition.progress.waiting import next_game, playing_on

    if not playing_on(situation):
        return False
    game = next_game(situation)
    offer = f"Play on to game {messages.game_line(situation, game)}?" if game else "Play on to your next game?"
    try:
        answer = console.agrees(f"\n{offer}")
    except KeyboardInterrupt:
        answer = None
    console.say("")
    return bool(answer)
