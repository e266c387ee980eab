"""One game in the terminal, a roll at a time."""

from engine.chance import win_chance
from engine.dice import parse_typed_roll
from engine.errors import RollError
from engine.game import State, walk
from engine.matchup import HOME, VISITOR
from engine.prompts import prompt
from engine.team_names import scoreboard_names
from league.actions import competitions, rolling
from league.actions.frame import Access
from league.cli import console
from league.competition.lookup import find_game_to_roll
from league.competition.playing import setup_of
from league.competition.situation import Situation
from league.reports.views.games import opening_lines, turn_lines
from league.reports.views.wording import live_chance_text

_KEYS = "Type a roll as 35 or 3 5. Enter rolls for you, b steps back, q stops and keeps your rolls."
_KEYS_FOR_SERVER_DICE = "This league requires the server's dice: Enter rolls, q stops and keeps your rolls."


def roll_by_roll(access: Access, name: str, number: int) -> Situation:
    """Until the game ends or its player stops."""
    outcome = competitions.look(access, name)
    game = find_game_to_roll(outcome.situation, number)
    setup = setup_of(outcome.situation.competition, game)
    has_server_dice = outcome.situation.competition.server_dice
    keys = _KEYS_FOR_SERVER_DICE if has_server_dice else _KEYS
    console.narrate("\n".join([*opening_lines(outcome.situation, game), keys]))
    followed = outcome.situation.competition.followed
    own_sides = [side for side, team in enumerate((game.visitor, game.home)) if team in followed]
    while not game.result:
        state, _ = walk(setup, game.begun)
        console.narrate(f"\n{_scoreboard(state, own_sides[0] if len(own_sides) == 1 else None)}")
        console.narrate(prompt(state))
        answer = console.ask("> ")
        if answer is None or answer.lower() in ("q", "quit", "exit"):
            break
        if answer and has_server_dice:
            console.narrate(keys)
            continue
        steps_back = answer.lower() in ("b", "back", "u", "undo")
        try:
            if steps_back:
                outcome = rolling.step_back(
                    access, rolling.TableChange(competition=name, game=number, seen=outcome.revision)
                )
            else:
                value = parse_typed_roll(answer) if answer else None
                request = rolling.RollRequest(competition=name, game=number, roll=value, seen=outcome.revision)
                outcome = rolling.roll(access, request)
        except RollError as error:
            console.narrate(f"{error} {keys}")
            continue
        game = outcome.situation.by_number[number]
        told = map(str, outcome.notices) if steps_back else turn_lines(outcome.situation, game)
        console.narrate("\n".join(f"  {line}" for line in told))
    console.narrate("")
    return outcome.situation


def _scoreboard(state: State, own_side: int | None) -> str:
    """With the chance of the user's own team or, where that is neither or both, of the likelier winner."""
    setup, home_chance = state.setup, win_chance(state)
    side = int(home_chance >= 0.5) if own_side is None else own_side
    chance = live_chance_text(home_chance if side else 1 - home_chance)
    names = scoreboard_names([setup.visitor.name, setup.home.name])
    score = f"{names[VISITOR]} {state.visitor_points}, {names[HOME]} {state.home_points}"
    return f"{state.period}: {score} · {names[side]} {chance} to win"
