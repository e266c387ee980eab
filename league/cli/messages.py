"""What a command that changed something says: its notices, and what to run next."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

import typer

from league.cli import console
from league.cli.shell import program, quoted
from league.cli.vocabulary import in_our_words

if TYPE_CHECKING:
    from league.actions.frame import Outcome
    from league.competition.facts import Game
    from league.competition.situation import Situation
    from league.notices import Notice


def command(context: typer.Context, verb: str, name: str | None = None, rest: str = "") -> str:
    """A command that works as shown: through the launcher if that is how we were started, and on this database."""
    words = [program()]
    db = context.find_root().params["db"]
    if db != (os.environ.get("HMB_DB") or "hmb.db"):
        words += ["--db", "URL" if "://" in db else quoted(db)]
    words += [verb] if name is None else [verb, quoted(name)]
    return " ".join([*words, rest]).strip()


def tell(notices: Iterable["Notice"]) -> None:
    for notice in notices:
        (console.warn if notice.warning else console.say)(in_our_words(notice.parts))


def changed(context: typer.Context, outcome: "Outcome", by_hand: bool = False) -> None:
    tell(outcome.notices)
    champion(outcome.situation)
    next_step(context, outcome.situation, by_hand)


def champion(situation: "Situation") -> None:
    if situation.champion is not None:
        console.say(f"Champion: {situation.competition.entrants[situation.champion].name}.")


def next_step(context: typer.Context, situation: "Situation", by_hand: bool = False) -> None:
    """After a game played by hand, a plain `sim` would take the rest of the user's own games too."""
    competition = situation.competition
    if situation.unplayed:
        steps = [command(context, "sim", competition.name, rest) for rest in ("", "--except YOUR_TEAM")]
        steps = steps[::-1] if by_hand else steps
    else:
        steps = [command(context, "bracket" if situation.series else "standings", competition.name)]
        steps.append(command(context, "print yearbook", competition.name, "--out yearbook.pdf"))
    console.say(f"Next: {steps[0]}\n  or: {steps[1]}")


def your_game(context: typer.Context, situation: "Situation", game: "Game") -> None:
    from league.reports.views.games import game_text
    from league.reports.views.wording import day_text

    name = situation.competition.name
    console.say(f"Your game: {game.number}, {game_text(situation, game)}, {day_text(game)}.")
    console.say(f"Next: {command(context, 'roll', name, str(game.number))}")
    console.say(f"  or: {command(context, 'score', name, f'{game.number} VISITOR_POINTS HOME_POINTS')}")
