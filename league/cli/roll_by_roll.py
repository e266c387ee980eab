"""Play one game in the terminal, a roll at a time."""

from contextlib import suppress

from engine.commentary.prompts import prompt
from engine.commentary.team_names import scoreboard_names
from engine.errors import HmbError, RollError
from engine.odds.chance import win_chance
from engine.rules.dice import parse_typed_roll
from engine.rules.game import State, replay_so_far
from engine.rules.matchup import HOME, VISITOR
from league.actions.friends import owners, presence
from league.actions.games import rolling
from league.actions.queries import loading
from league.actions.support.access import Access, Outcome
from league.cli import console
from league.cli.vocabulary import format_message
from league.competition.facts import Game
from league.competition.games.lookup import find_game, find_game_to_roll
from league.competition.games.under_way import game_marker
from league.competition.playing import setup_of
from league.competition.progress.draft_first import check_draft_is_over
from league.competition.situation import Situation
from league.errors import ChangedMeanwhileError, GameError
from league.reports.views.games.box_scores import out_text
from league.reports.views.games.game_titles import opening_lines
from league.reports.views.stories.called_games import turn_lines
from league.reports.views.wording import live_chance_text

_KEYS = "Type a roll as 35 or 3 5. Enter rolls for you, b steps back, q stops and keeps your rolls."
_KEYS_FOR_OWN_DICE = "Type a roll as 35 or 3 5. r rolls for you, b steps back, q stops and keeps your rolls."
_KEYS_FOR_SERVER_DICE = "This league requires the server's dice: Enter rolls, q stops and keeps your rolls."
_QUIT, _BACK, _ROLL = ("q", "quit", "exit"), ("b", "back", "u", "undo"), ("r", "roll")

# Each prompt renews the seat. It must outlast the wait for a rival, since nothing renews it in between.
_SEAT_SECONDS = 300


def roll_by_roll(access: Access, name: str, number: int) -> Situation:
    """Play a game until it ends or its player stops."""
    situation = loading.load(access, name).situation
    check_draft_is_over(situation.competition)
    game = find_game_to_roll(situation, number)
    has_friends = bool(owners.owners_by_team(access, name))
    try:
        return _play(access, situation, game, has_friends)
    finally:
        if has_friends:
            with suppress(HmbError):  # the seat expires by itself
                presence.leave(access, name, number)


def _play(access: Access, situation: Situation, game: Game, has_friends: bool) -> Situation:
    name, followed = situation.competition.name, situation.competition.followed
    own_sides = [side for side, team in enumerate((game.visitor, game.home)) if team in followed]
    keys = _KEYS_FOR_SERVER_DICE if situation.competition.server_dice else _KEYS
    opening = [*opening_lines(situation, game), out_text(situation.competition, game, is_tonight=True), keys]
    console.narrate("\n".join(filter(None, opening)))
    while not game.result:
        if has_friends:
            presence.sit_down(access, name, game, _SEAT_SECONDS)
        state, _ = replay_so_far(setup_of(situation.competition, game), game.begun)
        console.narrate(f"\n{_scoreboard(state, own_sides[0] if len(own_sides) == 1 else None)}")
        console.narrate(prompt(state))
        answer = console.ask("> ")
        if answer is None or answer.lower() in _QUIT:
            break
        asks_the_computer = not answer or answer.lower() in _ROLL
        # Between rolls of real dice, an empty line is probably a mistake.
        is_stray_enter = keys == _KEYS_FOR_OWN_DICE and not answer
        if is_stray_enter or (keys == _KEYS_FOR_SERVER_DICE and not asks_the_computer):
            console.narrate(keys)
            continue
        if keys != _KEYS_FOR_SERVER_DICE and answer.lower() not in _BACK:
            keys = _KEYS if asks_the_computer else _KEYS_FOR_OWN_DICE
        try:
            situation = _move(access, situation, game, answer).situation
        except RollError as error:
            console.narrate(f"{error} {keys}")
        except (ChangedMeanwhileError, GameError) as error:
            situation = loading.load(access, name).situation
            if find_game(situation, game.number).result:
                raise
            console.narrate(format_message(error.parts))
            _show_missed_rolls(game, find_game(situation, game.number))
        game = find_game(situation, game.number)
    console.narrate("")
    return situation


def _move(access: Access, situation: Situation, game: Game, answer: str) -> Outcome:
    """Make the typed move if the game has not changed since it was shown, and print the result."""
    name, marker = situation.competition.name, game_marker(situation.competition, game)
    if answer.lower() in _BACK:
        outcome = rolling.step_back(access, rolling.LiveGameChange(competition=name, game=game.number, saw=marker))
        lines = [str(one) for one in outcome.notices]
    else:
        value = parse_typed_roll(answer) if answer and answer.lower() not in _ROLL else None
        outcome = rolling.roll(access, rolling.RollRequest(competition=name, game=game.number, saw=marker, roll=value))
        lines = turn_lines(outcome.situation, outcome.situation.by_number[game.number])
    console.narrate("\n".join(f"  {line}" for line in lines))
    return outcome


def _show_missed_rolls(shown: Game, now: Game) -> None:
    if now.rolls != shown.rolls:
        console.narrate(f"  The rolls are now: {' '.join(map(str, now.rolls)) or 'none'}.")


def _scoreboard(state: State, own_side: int | None) -> str:
    """Return the score, and the chance of winning for `own_side`, or for the likelier winner if that is None."""
    setup, home_chance = state.setup, win_chance(state)
    side = int(home_chance >= 0.5) if own_side is None else own_side
    chance = live_chance_text(home_chance if side else 1 - home_chance)
    names = scoreboard_names([setup.visitor.name, setup.home.name])
    score = f"{names[VISITOR]} {state.visitor_points}, {names[HOME]} {state.home_points}"
    return f"{state.period}: {score} · {names[side]} {chance} to win"
