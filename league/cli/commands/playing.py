"""Define the commands that change a competition's results and teams."""

import dataclasses
import sys
from typing import Annotated, Literal

import typer

from league.cli import console, messages
from league.cli.parameters import Force, GameNumber, Name, access
from league.cli.reporting import report_request, show
from league.errors import FriendsGamesError, OptionError
from league.text import join_all

app = typer.Typer()

_RESULTS_SHOWN = 20


@app.command("sim")
def sim_(
    context: typer.Context,
    name: Name,
    games: Annotated[int | None, typer.Option(metavar="N", help="Stop after this many games.")] = None,
    days: Annotated[int | None, typer.Option(metavar="N", help="Stop after this many days with games.")] = None,
    until: Annotated[
        str | None, typer.Option(metavar="DATE|playoffs", help="Stop after that day, or before the postseason.")
    ] = None,
    kept: Annotated[
        list[str] | None, typer.Option("--except", metavar="TEAM", help="Stop at this team's game. May be repeated.")
    ] = None,
    followed_too: Annotated[bool, typer.Option("--all", help="Play the followed teams' games too.")] = False,
    around: Annotated[bool, typer.Option("--around", help="Skip your games, and play the others.")] = False,
    friends: Annotated[
        Literal["play", "leave"] | None,
        typer.Option(metavar="play|leave", help="What to do with your friends' games. At a terminal, it asks."),
    ] = None,
) -> None:
    """Let the computer play, up to your next game or the end.

    \b
    Example:
      hmb sim bulls --days 7
    """
    from league.actions.games import sim
    from league.parsing import parse_until
    from league.reports.views.document import Document
    from league.reports.views.games.game_lists import games_table
    from league.reports.views.wording import progress_text

    stop = None if until is None else parse_until(until)
    request = sim.SimRequest(
        competition=name, games=games, days=days, until=stop, kept=kept or (), followed_too=followed_too, around=around
    )
    try:
        friends_choice: sim.Friends = friends or ("ask" if _can_ask() else "play")
        simmed = sim.sim(access(context), dataclasses.replace(request, friends=friends_choice))
    except FriendsGamesError as question:
        plays_them = console.confirm(f"{question} Let the computer play those too?")
        simmed = sim.sim(access(context), dataclasses.replace(request, friends="play" if plays_them else "leave"))
    situation = simmed.situation
    if 0 < len(simmed.played) <= _RESULTS_SHOWN:
        console.show(Document("", "", [games_table(situation, simmed.played)]))
        console.say("")
    messages.show_notices(simmed.notices)
    console.say(f"{progress_text(situation)}.")
    for game in simmed.left_begun:
        resume = messages.command_line(context, "roll", situation.competition.name, str(game.number))
        console.say(f"Game {game.number} was begun by hand and is left alone; finish it with: {resume}")
    if simmed.stopped_at:
        messages.show_your_game(context, situation, simmed.stopped_at)
    else:
        messages.show_next_step(context, situation, sim_first=not kept)


def _can_ask() -> bool:
    return console.is_terminal(sys.stdin) and console.is_terminal(sys.stdout)


# Unknown options pass as arguments, so that -5 is refused as a score and not as an option.
@app.command(context_settings={"ignore_unknown_options": True})
def score(
    context: typer.Context,
    name: Name,
    game: GameNumber,
    visitor_points: Annotated[int, typer.Argument(metavar="VISITOR_POINTS", help="The visitor's final score.")],
    home_points: Annotated[int, typer.Argument(metavar="HOME_POINTS", help="The home team's final score.")],
    lines: Annotated[
        str | None, typer.Option(metavar='"25-22 …"', help="Points in each quarter, Final Ticks and overtime.")
    ] = None,
    force: Force = False,
) -> None:
    """Enter or correct a result.

    \b
    Example:
      hmb score bulls 12 101 99
    """
    from league.actions.games import scoring
    from league.parsing import parse_lines

    request = scoring.ScoreRequest(
        competition=name,
        game=game,
        visitor_points=visitor_points,
        home_points=home_points,
        lines=parse_lines(lines),
        force=force,
    )
    messages.show_outcome(context, scoring.score(access(context), request))


@app.command()
def clear(context: typer.Context, name: Name, game: GameNumber, force: Force = False) -> None:
    """Make one game unplayed again.

    \b
    Example:
      hmb clear bulls 12
    """
    from league.actions.games import scoring

    outcome = scoring.clear(access(context), scoring.GameChange(competition=name, game=game, force=force))
    cleared = outcome.situation.by_number.get(game)
    if cleared and not cleared.result:
        messages.show_notices(outcome.notices)
        messages.show_your_game(context, outcome.situation, cleared)
    else:
        messages.show_outcome(context, outcome)


@app.command()
def postpone(
    context: typer.Context,
    name: Name,
    game: GameNumber,
    day: Annotated[str, typer.Argument(metavar="DATE", help="The new date, or a day's number if there are no dates.")],
) -> None:
    """Move a game to another day.

    \b
    Example:
      hmb postpone bulls 12 1996-04-23
    """
    from league.actions.games import postponing
    from league.parsing import parse_day

    request = postponing.PostponeRequest(competition=name, game=game, day=parse_day(day, "day"))
    messages.show_outcome(context, postponing.postpone(access(context), request))


@app.command()
def team(
    context: typer.Context,
    name: Name,
    team: Annotated[str, typer.Argument(metavar="TEAM", help="The team's code, or part of its name.")],
    rename: Annotated[str | None, typer.Option(metavar="NEW", help="Give it a new name.")] = None,
    replace: Annotated[str | None, typer.Option(metavar="TEAM", help="Put another team in its place.")] = None,
    withdraw: Annotated[bool, typer.Option("--withdraw", help="Forfeit the rest of its games.")] = False,
    rating: Annotated[
        int | None, typer.Option(metavar="WINS", help="Rate it at this many wins out of 82, from now on.")
    ] = None,
    owner: Annotated[str | None, typer.Option(metavar="WHO", help='Name its owner, or give "" for none.')] = None,
    colors: Annotated[
        str | None,
        typer.Option(
            "--colors", metavar="COLORS", help='Choose its colors, like "navy / gold", or "" for its usual ones.'
        ),
    ] = None,
    force: Force = False,
) -> None:
    """Show a team, or rename, rate, color, replace or withdraw it.

    \b
    Example:
      hmb team bulls Chicago
    """
    from league.actions.teams import ratings, team_changes

    options = {
        "rename": rename,
        "replace": replace,
        "withdraw": withdraw or None,
        "rating": rating,
        "owner": owner,
        "colors": colors,
    }
    if len(given := [f"--{option}" for option, value in options.items() if value is not None]) > 1:
        raise OptionError(f"{join_all(given)} are separate changes; give one at a time.")
    if rating is not None:
        rated = ratings.RatingsRequest(competition=name, ratings={team: rating})
        messages.show_outcome(context, ratings.set_ratings(access(context), rated))
    elif owner is not None:
        owned = ratings.OwnersRequest(competition=name, owners={team: owner})
        messages.show_notices(ratings.set_owners(access(context), owned).notices)
    elif colors is not None:
        coloring = team_changes.ColorsRequest(competition=name, team=team, colors=colors)
        messages.show_notices(team_changes.set_colors(access(context), coloring).notices)
    elif rename is not None:
        renaming = team_changes.RenameTeamRequest(competition=name, team=team, new_name=rename)
        messages.show_outcome(context, team_changes.rename_team(access(context), renaming))
    elif replace is not None:
        replacing = team_changes.ReplaceTeamRequest(competition=name, team=team, newcomer=replace, force=force)
        messages.show_outcome(context, team_changes.replace_team(access(context), replacing))
    elif withdraw:
        withdrawing = team_changes.TeamChange(competition=name, team=team, force=force)
        messages.show_outcome(context, team_changes.withdraw_team(access(context), withdrawing))
    else:
        show(context, report_request(competition=name, what="team", team=team))
        _show_franchise(context, name, team)


def _show_franchise(context: typer.Context, name: str, team: str) -> None:
    from league.actions.queries.franchises import franchise_history
    from league.reports.views.history.real_franchise import franchise_view

    if history := franchise_history(access(context), name, team):
        console.say("")
        console.show(franchise_view(history))


@app.command()
def settle(
    context: typer.Context,
    name: Name,
    teams: Annotated[list[str], typer.Argument(metavar="TEAM", help="The tied teams, best first.")],
    clear: Annotated[bool, typer.Option("--clear", help="Take back the order given to these teams.")] = False,
    force: Force = False,
) -> None:
    """Order tied teams by hand.

    \b
    Example:
      hmb settle bulls Knicks Cavaliers
    """
    from league.actions.teams import team_changes

    if clear:
        clearing = team_changes.ClearTieRequest(competition=name, teams=teams, force=force)
        outcome = team_changes.clear_tie(access(context), clearing)
    else:
        settling = team_changes.SettleRequest(competition=name, teams=teams, force=force)
        outcome = team_changes.settle(access(context), settling)
    messages.show_outcome(context, outcome)
