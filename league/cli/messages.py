"""What a command that changed something says: its notices, and what to run next."""

import os
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

import typer

from engine.errors import HmbError
from league.cli import console
from league.cli.parameters import DEFAULT_DB, access
from league.cli.shell import program, quoted
from league.cli.vocabulary import in_our_words
from league.text import listed

if TYPE_CHECKING:
    from league.actions.support.access import Outcome
    from league.competition.facts import Game
    from league.competition.situation import Situation
    from league.notices import Notice

_POINTS = "VISITOR_POINTS HOME_POINTS"


def command(context: typer.Context, verb: str, name: str | None = None, rest: str = "") -> str:
    """A command that works as shown: through the launcher if that is how we were started, and on this database."""
    words = [program()]
    db = context.find_root().params["db"]
    if db != (os.environ.get("HMB_DB") or DEFAULT_DB):
        words += ["--db", "URL" if "://" in db else quoted(db)]
    words += [verb] if name is None else [verb, quoted(name)]
    return " ".join([*words, rest]).strip()


def tell(notices: Iterable["Notice"]) -> None:
    for notice in notices:
        (console.warn if notice.warning else console.say)(in_our_words(notice.parts))


def changed(context: typer.Context, outcome: "Outcome", sim_first: bool = False) -> None:
    tell(outcome.notices)
    champion(outcome.situation)
    next_step(context, outcome.situation, sim_first)


def champion(situation: "Situation") -> None:
    if situation.champion is not None:
        console.say(f"Champion: {situation.competition.entrants[situation.champion].name}.")


def next_step(context: typer.Context, situation: "Situation", sim_first: bool = False) -> None:
    """Where no team is followed a plain `sim` plays every game, which would spoil the end for someone who rolls."""
    from league.competition.progress.waiting import next_game, playing_on

    competition = situation.competition
    if not situation.unplayed:
        steps = [("bracket" if situation.series else "standings", ""), ("print yearbook", "--out yearbook.pdf")]
        _suggest(context, situation, steps)
        return console.say(f"  or: {_from_year_to_year(context, situation)}")
    if game := next_game(situation):
        console.say(f"Your next game: {game_line(situation, game)}.")
        steps = [("roll", ""), ("score", f"{game.number} {_POINTS}")]
    elif playing_on(situation):
        steps = [("roll", ""), ("sim", "")]
    elif competition.followed:
        names = listed([competition.entrants[team].name for team in competition.followed])
        console.say(f"There are no games left for {names}.")
        steps = [("sim", ""), ("follow", "ANOTHER_TEAM")]
    else:
        steps = [("sim", ""), ("follow", "YOUR_TEAM")][:: 1 if sim_first else -1]
    _suggest(context, situation, steps)


def your_game(context: typer.Context, situation: "Situation", game: "Game") -> None:
    from league.competition.progress.waiting import next_game

    console.say(f"Your game: {game_line(situation, game)}.")
    number = "" if game == next_game(situation) else str(game.number)
    _suggest(context, situation, [("roll", number), ("score", f"{game.number} {_POINTS}")])


def game_line(situation: "Situation", game: "Game") -> str:
    from league.reports.views.games.game_titles import game_text
    from league.reports.views.wording import day_text

    return f"{game.number}, {game_text(situation, game)}, {day_text(game)}"


def _from_year_to_year(context: typer.Context, situation: "Situation") -> str:
    from league.actions.queries.history import seasons_of
    from league.real_leagues.seasons import real_seasons

    last = situation.competition
    has_one = last.year is None or last.year + 1 in real_seasons(last.format.league)
    with suppress(HmbError):  # the change is made, and a hint is no reason to fail
        if has_one and seasons_of(access(context), last.name)[-1].name == last.name:
            is_linked = last.off_season and last.off_season.exchanged
            return _next_together(context, last.name) if is_linked else command(context, "next", last.name)
    return command(context, "history", last.name)


def _next_together(context: typer.Context, name: str) -> str:
    from league.actions.competitions.linked_leagues import linked_leagues

    above, below, exchanged = linked_leagues(access(context), name)
    names = [*above, name, *below]
    top, *others = names
    lower = " ".join(f"--to {quoted(one)}" for one in others)
    return command(context, "next", top, lower and f"--relegate {exchanged} {lower}")


def _suggest(context: typer.Context, situation: "Situation", steps: list[tuple[str, str]]) -> None:
    for at, (verb, rest) in enumerate(steps):
        console.say(f"{'  or:' if at else 'Next:'} {command(context, verb, situation.competition.name, rest)}")
