"""Playing a game with your own dice."""

from typing import TYPE_CHECKING

import typer

from engine.errors import RollError
from league.cli import console, messages
from league.cli.parameters import GameNumber, Name, Rolls, access, look

if TYPE_CHECKING:
    from league.actions.frame import Access
    from league.competition.situation import Situation

app = typer.Typer()

_KEYS = "Type a roll as 35 or 3 5. Enter rolls for you, b steps back, q stops and keeps your rolls."


@app.command()
def roll(context: typer.Context, name: Name, game: GameNumber, rolls: Rolls = None) -> None:
    """Play a game with your own dice, roll by roll.

    \b
    Example:
      hmb roll bulls 12
    """
    from league.actions import rolling
    from league.competition.playing import setup_of
    from league.parsing import parse_rolls
    from league.reports.views.document import Document
    from league.reports.views.games import game_text, line_score

    if rolls is not None:
        request = rolling.WholeGameRequest(competition=name, game=game, rolls=parse_rolls(rolls))
        situation = rolling.enter_rolls(access(context), request).situation
    else:
        try:
            situation = _at_the_table(access(context), name, game)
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


def _at_the_table(access: "Access", name: str, number: int) -> "Situation":
    from engine.dice import parse_typed_roll
    from engine.game import walk
    from engine.prompts import prompt
    from league.actions import competitions, rolling
    from league.actions.scoring import GameChange
    from league.competition.lookup import find_game_to_roll
    from league.competition.playing import setup_of
    from league.reports.views.games import opening_lines, turn_lines

    outcome = competitions.look(access, name)
    game = find_game_to_roll(outcome.situation, number)
    setup = setup_of(outcome.situation.competition, game)
    console.narrate("\n".join([*opening_lines(outcome.situation, game), _KEYS]))
    while not game.result:
        state, _ = walk(setup, game.begun)
        console.narrate(
            f"\n{state.period}: {setup.visitor.name} {state.visitor_points}, {setup.home.name} {state.home_points}"
        )
        console.narrate(prompt(state))
        answer = console.ask("> ")
        if answer is None or answer.lower() in ("q", "quit", "exit"):
            break
        steps_back = answer.lower() in ("b", "back", "u", "undo")
        try:
            if steps_back:
                outcome = rolling.step_back(access, GameChange(competition=name, game=number, seen=outcome.revision))
            else:
                value = parse_typed_roll(answer) if answer else None
                request = rolling.RollRequest(competition=name, game=number, roll=value, seen=outcome.revision)
                outcome = rolling.roll(access, request)
        except RollError as error:
            console.narrate(f"{error} {_KEYS}")
            continue
        game = outcome.situation.by_number[number]
        told = map(str, outcome.notices) if steps_back else turn_lines(setup, game.rolls)
        console.narrate("\n".join(f"  {line}" for line in told))
    console.narrate("")
    return outcome.situation
