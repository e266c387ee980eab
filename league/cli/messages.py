"""What a command that changed something says: what changed, and what to run next."""

import os
import re
import shlex
from collections.abc import Mapping
from typing import TYPE_CHECKING

import typer

from league.cli import console
from league.text import counted, listed

if TYPE_CHECKING:
    from league.actions.editing import Outcome
    from league.competition.facts import Game
    from league.competition.situation import Situation


def command(context: typer.Context, verb: str, name: str | None = None, rest: str = "") -> str:
    """A command that works as shown: through the launcher if that is how we were started, and on this database."""
    words = [os.environ.get("HMB_COMMAND", "hmb")]
    db = context.find_root().params["db"]
    if db != (os.environ.get("HMB_DB") or "hmb.db"):
        words += ["--db", "URL" if "://" in db else _quoted(db)]
    words += [verb] if name is None else [verb, _quoted(name)]
    return " ".join([*words, rest]).strip()


def _quoted(text: str) -> str:
    if re.fullmatch(r"[\w./:-]+", text):
        return text
    # Double quotes work in every shell, Windows's too, as long as nothing inside them is special.
    return shlex.quote(text) if re.search(r'["$`\\!%]', text) else f'"{text}"'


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


def champion(situation: "Situation") -> None:
    if situation.champion is not None:
        console.say(f"Champion: {situation.competition.entrants[situation.champion].name}.")


def what_changed(outcome: "Outcome", what: str, otherwise: str) -> None:
    console.say(what if outcome.changed else f"{otherwise}, so nothing changed.")
    if cleared := [str(game.number) for game in outcome.cleared]:
        console.say(f"Cleared {'game' if len(cleared) == 1 else 'games'} {listed(cleared)}; 'undo' brings it all back.")


def changed(context: typer.Context, outcome: "Outcome", what: str, otherwise: str = "It was so already") -> None:
    what_changed(outcome, what, otherwise)
    champion(outcome.situation)
    next_step(context, outcome.situation)


def skipped_rows(skipped: Mapping[str, int]) -> None:
    if skipped:
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in skipped.items())
        console.say(f"Skipped {counted(sum(skipped.values()), 'row')}: {reasons}.")


def created(context: typer.Context, situation: "Situation", verb: str = "Created") -> None:
    competition = situation.competition
    parts = [competition.format.title, counted(len(competition.entrants), "team")]
    parts += [f"{counted(len(competition.fixtures), 'game')} scheduled"] if competition.fixtures else []
    parts += [f"{len(situation.played):,} played"] if situation.played else []
    console.say(f"{verb} {competition.name}: {', '.join(parts)}, seed {competition.seed}.")
    if competition.format.seeding.whole_field:
        console.say("The conferences cannot share the playoff places equally, so the whole league is seeded as one.")
    if competition.fixtures and (idle := [one.name for one in competition.entrants if _is_idle(situation, one.id)]):
        console.warn(f"the schedule has no games for {listed(idle)}.")
    if (
        competition.year
        and (start := situation.games[0].date)
        and start.year not in (competition.year - 1, competition.year)
    ):
        console.warn(f"the schedule starts in {start.year}, which is not part of the {competition.year} season.")
    next_step(context, situation)


def _is_idle(situation: "Situation", team: int) -> bool:
    return not situation.standings.tally.played(team) and not situation.standings.tally.remaining[team]
