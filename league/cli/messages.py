"""Print what follows a change: its notices, and the command to run next."""

import os
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

import typer

from engine.errors import HmbError
from league.cli import console
from league.cli.parameters import DEFAULT_DB, access
from league.cli.shell import program, quote
from league.cli.vocabulary import format_message
from league.text import join_all

if TYPE_CHECKING:
    from league.actions.support.access import Outcome
    from league.competition.facts import Game
    from league.competition.situation import Situation
    from league.notices import Notice

_POINTS = "VISITOR_POINTS HOME_POINTS"


def command_line(context: typer.Context, verb: str, name: str | None = None, rest: str = "") -> str:
    """Return a command that the user can copy, with the launcher and the database that are in use."""
    words = [program()]
    db = context.find_root().params["db"]
    if db != (os.environ.get("HMB_DB") or DEFAULT_DB):
        words += ["--db", "URL" if "://" in db else quote(db)]
    words += [verb] if name is None else [verb, quote(name)]
    return " ".join([*words, rest]).strip()


def show_notices(notices: Iterable["Notice"]) -> None:
    for notice in notices:
        (console.warn if notice.warning else console.say)(format_message(notice.parts))


def show_outcome(context: typer.Context, outcome: "Outcome", sim_first: bool = False) -> None:
    """Print an outcome's notices, the champion if there is one, and the next step."""
    show_notices(outcome.notices)
    show_champion(outcome.situation)
    show_next_step(context, outcome.situation, sim_first)


def show_champion(situation: "Situation") -> None:
    if situation.champion is not None:
        console.say(f"Champion: {situation.competition.entrants[situation.champion].name}.")


def show_next_step(context: typer.Context, situation: "Situation", sim_first: bool = False) -> None:
    """Suggest the commands to run next.

    If no team is followed, `sim` plays every game, which would spoil the ending for someone who wants to roll. So
    `follow` is suggested first, unless `sim_first` is set.
    """
    from league.competition.progress.waiting import followed_teams_still_in, next_game

    competition = situation.competition
    if competition.draft and (turn := competition.draft.next_turn):
        console.say(f"On the clock: {competition.entrants[turn.team].name}.")
        steps = [("draft", ""), ("draft", "PLAYER"), ("draft", "--auto")]
        return _suggest(context, situation, steps if competition.followed else [("follow", "YOUR_TEAM"), *steps])
    if not situation.unplayed:
        steps = [("bracket" if situation.series else "standings", ""), ("print yearbook", "--out yearbook.pdf")]
        _suggest(context, situation, steps)
        return console.say(f"  or: {_dynasty_command(context, situation)}")
    if game := next_game(situation):
        console.say(f"Your next game: {describe_game(situation, game)}.")
        steps = [("roll", ""), ("score", f"{game.number} {_POINTS}")]
    elif followed_teams_still_in(situation):
        steps = [("roll", ""), ("sim", "")]
    elif competition.followed:
        names = join_all([competition.entrants[team].name for team in competition.followed])
        console.say(f"There are no games left for {names}.")
        steps = [("sim", ""), ("follow", "ANOTHER_TEAM")]
    else:
        sim, follow = ("sim", ""), ("follow", "YOUR_TEAM")
        steps = [sim, follow] if sim_first else [follow, sim]
    _suggest(context, situation, steps)


def show_your_game(context: typer.Context, situation: "Situation", game: "Game") -> None:
    """Name one of the user's games, and suggest the commands that play it."""
    from league.competition.progress.waiting import next_game

    console.say(f"Your game: {describe_game(situation, game)}.")
    number = "" if game == next_game(situation) else str(game.number)
    _suggest(context, situation, [("roll", number), ("score", f"{game.number} {_POINTS}")])


def describe_game(situation: "Situation", game: "Game") -> str:
    """Return a game's number, teams and day in one phrase."""
    from league.reports.views.games.game_titles import game_text
    from league.reports.views.wording import day_text

    return f"{game.number}, {game_text(situation, game)}, {day_text(game)}"


def _dynasty_command(context: typer.Context, situation: "Situation") -> str:
    """Return the command that starts the next season if that is possible, or else the one that shows the history."""
    from league.actions.queries.history import seasons_of
    from league.setup.next_season.last_season import check_next_season_exists

    last = situation.competition
    with suppress(HmbError):  # no season can follow, or the hint failed after the change was saved
        check_next_season_exists(last)
        if seasons_of(access(context), last.name)[-1].name == last.name:
            is_linked = last.off_season and last.off_season.exchanged
            return _linked_next_command(context, last.name) if is_linked else command_line(context, "next", last.name)
    return command_line(context, "history", last.name)


def _linked_next_command(context: typer.Context, name: str) -> str:
    """Return the command that starts the next season of all the linked leagues."""
    from league.actions.competitions.linked_leagues import linked_leagues

    above, below, exchanged = linked_leagues(access(context), name)
    names = [*above, name, *below]
    top, *others = names
    lower = " ".join(f"--to {quote(one)}" for one in others)
    return command_line(context, "next", top, lower and f"--relegate {exchanged} {lower}")


def _suggest(context: typer.Context, situation: "Situation", steps: list[tuple[str, str]]) -> None:
    for at, (verb, rest) in enumerate(steps):
        console.say(f"{'  or:' if at else 'Next:'} {command_line(context, verb, situation.competition.name, rest)}")
