"""Playing a game with your own dice."""

from typing import TYPE_CHECKING

import typer

from engine.errors import RollError
from league.cli import console, messages
from league.cli.parameters import GameNumber, Name, Rolls, database, look

if TYPE_CHECKING:
    from league.competition.situation import Situation
    from league.store.database import Database

app = typer.Typer()

_KEYS = "Type a roll as 35 or 3 5. Enter rolls for you, b steps back, q stops and keeps your rolls."


@app.command()
def roll(context: typer.Context, name: Name, game: GameNumber, rolls: Rolls = None) -> None:
    """Play a game with your own dice, roll by roll.

    \b
    Example:
      hmb roll bulls 12
    """
    from engine.dice import parse_rolls
    from league.actions import scoring
    from league.competition.playing import setup_of
    from league.reports.views.document import Document
    from league.reports.views.games import game_text, line_score

    if rolls is not None:
        situation = scoring.roll_whole_game(database(context), name, game, parse_rolls(rolls)).situation
    else:
        try:
            situation = _at_the_table(database(context), look(context, name), game)
        except KeyboardInterrupt:
            console.say("")
            situation = look(context, name)
    played = situation.by_number[game]
    if score := played.score:
        points = (score.visitor_points, score.home_points)
        console.show(Document("", "", [line_score(setup_of(situation.competition, played), points, score.lines)]))
        console.say(f"\nGame {game}: {game_text(situation, played)}.")
        messages.champion(situation)
        messages.next_step(context, situation, by_hand=True)
    else:
        console.say(f"Stopped after {len(played.begun)} of game {game}'s rolls, which are kept.")
        console.say(f"Next: {messages.command(context, 'roll', situation.competition.name, str(game))}")


def _at_the_table(store: "Database", situation: "Situation", number: int) -> "Situation":
    """Each roll is stored before it is shown, so even a closed window loses nothing."""
    from engine.dice import parse_typed_roll
    from engine.game import walk
    from engine.prompts import prompt
    from league.actions import scoring
    from league.competition.playing import roll_for_player, setup_of
    from league.reports.views.games import opening_lines, turn_lines

    game = scoring.game_to_roll(situation, number)
    setup = setup_of(situation.competition, game)
    console.narrate("\n".join([*opening_lines(situation, game), _KEYS]))
    while not game.result:
        state, _ = walk(setup, game.begun)
        console.narrate(
            f"\n{state.period}: {setup.visitor.name} {state.visitor_points}, {setup.home.name} {state.home_points}"
        )
        console.narrate(prompt(state))
        answer = console.ask("> ")
        if answer is None or answer.lower() in ("q", "quit", "exit"):
            break
        if answer.lower() in ("b", "back", "u", "undo"):
            rolls = game.begun[:-1]
            told = [f"Took back the {game.begun[-1]}." if game.begun else "There is no roll to take back."]
        else:
            try:
                value = parse_typed_roll(answer) if answer else roll_for_player(situation.competition, game, state)
                if value not in state.outcomes:
                    raise RollError(f"This needs {state.needed}.")
            except RollError as error:
                console.narrate(f"{error} {_KEYS}")
                continue
            rolls = (*game.begun, value)
            told = turn_lines(setup, rolls)
        situation = scoring.keep_rolls(store, situation, number, rolls)
        game = situation.by_number[number]
        console.narrate("\n".join(f"  {line}" for line in told))
    console.narrate("")
    return situation
