"""Commands that change a competition's results and entrants."""

from pathlib import Path
from typing import Annotated

import typer

from league.cli import console, messages
from league.cli.parameters import Force, GameNumber, Name, database, look
from league.cli.uploads import read_upload
from league.errors import OptionError
from league.text import counted, listed

app = typer.Typer()

_RESULTS_SHOWN = 20


@app.command()
def sim(
    context: typer.Context,
    name: Name,
    games: Annotated[int | None, typer.Option(metavar="N", help="Stop after so many games.")] = None,
    days: Annotated[int | None, typer.Option(metavar="N", help="Stop after so many days with games.")] = None,
    until: Annotated[
        str | None, typer.Option(metavar="DATE|playoffs", help="Stop after that day, or before the postseason.")
    ] = None,
    kept: Annotated[
        list[str] | None, typer.Option("--except", metavar="TEAM", help="Stop at this team's game. May be repeated.")
    ] = None,
) -> None:
    """Let the computer play, by default to the end.

    \b
    Example:
      hmb sim bulls --except Bulls
    """
    from league.actions import sim as action
    from league.reports.views.document import Document
    from league.reports.views.games import games_table
    from league.reports.views.wording import day_text, progress

    situation, played, left_begun, kept_game = action.sim(
        database(context), name, action.SimOptions(games, days, until, kept or ())
    )
    if 0 < len(played) <= _RESULTS_SHOWN:
        console.show(Document("", "", [games_table(situation, played)]))
        console.say("")
    span = " to ".join(dict.fromkeys(day_text(game) for game in (*played[:1], *played[-1:])))
    console.say(f"Played {counted(len(played), 'game')}, {span}." if played else "There was nothing to play.")
    console.say(f"{progress(situation)}.")
    for game in left_begun:
        resume = messages.command(context, "roll", situation.competition.name, str(game.number))
        console.say(f"Game {game.number} was begun by hand and is left alone; finish it with: {resume}")
    if yours := kept_game or (left_begun[0] if left_begun and len(left_begun) == len(situation.unplayed) else None):
        messages.your_game(context, situation, yours)
    else:
        messages.next_step(context, situation)


# Unknown options pass as arguments, so that -5 is refused as a score and not as an option.
@app.command(context_settings={"ignore_unknown_options": True})
def score(
    context: typer.Context,
    name: Name,
    game: GameNumber,
    visitor_points: Annotated[int, typer.Argument(metavar="VISITOR_POINTS")],
    home_points: Annotated[int, typer.Argument(metavar="HOME_POINTS")],
    lines: Annotated[
        str | None, typer.Option(metavar='"25-22 …"', help="The quarters, Final Ticks and any overtimes.")
    ] = None,
    force: Force = False,
) -> None:
    """Enter or correct a result.

    \b
    Example:
      hmb score bulls 12 101 99
    """
    from league.actions import scoring
    from league.reports.views.games import game_text

    outcome, before = scoring.score(database(context), name, game, (visitor_points, home_points), lines, force)
    was = f" It was {before.score.visitor_points}-{before.score.home_points}." if before.score else ""
    result = game_text(outcome.situation, outcome.situation.by_number[game])
    messages.what_changed(outcome, f"Game {game}: {result}.{was}", f"Game {game} has that score")
    messages.champion(outcome.situation)
    messages.next_step(context, outcome.situation, by_hand=True)


@app.command()
def clear(context: typer.Context, name: Name, game: GameNumber, force: Force = False) -> None:
    """Make one game unplayed again.

    \b
    Example:
      hmb clear bulls 12
    """
    from league.actions import scoring

    outcome = scoring.clear(database(context), name, game, force)
    messages.what_changed(outcome, f"Game {game} is unplayed again.", f"Game {game} has no result")
    messages.your_game(context, outcome.situation, outcome.situation.by_number[game])


@app.command("import")
def import_(
    context: typer.Context,
    name: Name,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Results as CSV, TSV or xlsx.")],
    until: Annotated[str | None, typer.Option(metavar="DATE", help="Leave out games after this day.")] = None,
    force: Force = False,
) -> None:
    """Enter many results from a file.

    \b
    Example:
      hmb import bulls results.csv
    """
    from league.actions.import_results import import_results
    from league.reports.views.games import game_text

    outcome, counts, corrected, skipped = import_results(database(context), name, read_upload(file), until, force)
    messages.skipped_rows(skipped)
    sentences = {
        "unchanged": "{} matched what was stored already.",
        "off_date": "For {} the file had another date; the schedule's stands (only 'new season --schedule' sets it).",
        "turned": "For {} the file had the other team at home; the schedule's host stands.",
        "dropped": "Dropped {} of a round robin that could not change who advances.",
    }
    for key, sentence in sentences.items():
        if counts[key]:
            console.say(sentence.format(counted(counts[key], "game")))
    for old in corrected:
        if (new := outcome.situation.by_number.get(old.number)) and old.score:
            was = f"{old.score.visitor_points}-{old.score.home_points}"
            console.say(f"Corrected game {old.number} from {was}: {game_text(outcome.situation, new)}.")
    if corrected:
        console.warn(
            f"the file replaced {counted(len(corrected), 'stored result')}; if it was out of date, run 'undo'."
        )
    messages.changed(context, outcome, f"Entered {counted(counts['entered'], 'new result')}.", "The file has no news")


@app.command()
def undo(context: typer.Context, name: Name) -> None:
    """Take back the last change. Repeat to go further back.

    \b
    Example:
      hmb undo bulls
    """
    from league.actions import competitions

    situation, undone = competitions.undo(database(context), name)
    console.say(f"Took back {undone}." if undone else "There is nothing to undo.")
    messages.next_step(context, situation)


@app.command()
def team(
    context: typer.Context,
    name: Name,
    team: Annotated[str, typer.Argument(metavar="TEAM", help="Its code, or part of its name.")],
    rename: Annotated[str | None, typer.Option(metavar="NEW", help="Give it a new name.")] = None,
    replace: Annotated[str | None, typer.Option(metavar="TEAM", help="Put another team in its place.")] = None,
    withdraw: Annotated[bool, typer.Option("--withdraw", help="Forfeit the rest of its games.")] = False,
    force: Force = False,
) -> None:
    """Show an entrant, or rename, replace or withdraw it.

    \b
    Example:
      hmb team bulls Chicago
    """
    from league.actions import teams
    from league.competition.naming import find_entrant
    from league.reports.views.overview import team_view

    if (rename is not None) + (replace is not None) + withdraw > 1:
        raise OptionError("--rename, --replace and --withdraw are separate changes; give one at a time.")
    if rename is not None:
        outcome, old = teams.rename_team(database(context), name, team, rename)
        messages.changed(
            context, outcome, f"{old.name} is now called {outcome.situation.competition.entrants[old.id].name}."
        )
    elif replace is not None:
        outcome, old = teams.replace_team(database(context), name, team, replace, force)
        new = outcome.situation.competition.entrants[old.id]
        messages.changed(
            context, outcome, f"Replaced {old.name} with {new.name} ({new.code}, {new.wins}-{new.losses})."
        )
    elif withdraw:
        outcome, old = teams.withdraw_team(database(context), name, team, force)
        what = f"Withdrew {old.name}; the rest of its games are forfeited."
        messages.changed(context, outcome, what, f"{old.name} has no games left")
    else:
        situation = look(context, name)
        console.show(team_view(situation, find_entrant(situation.competition.entrants, team)))


@app.command()
def settle(
    context: typer.Context,
    name: Name,
    teams: Annotated[list[str], typer.Argument(metavar="TEAM", help="The tied teams, best first.")],
    force: Force = False,
) -> None:
    """Order tied teams by hand.

    \b
    Example:
      hmb settle bulls Knicks Cavaliers
    """
    from league.actions import teams as action

    outcome, order = action.settle(database(context), name, teams, force)
    messages.changed(context, outcome, f"Settled by hand, in this order: {listed([one.name for one in order])}.")
