"""Provide the public Python functions. Everything else in `league` and `engine` is internal and may change.

Results are plain dicts and lists, the same as the command line's JSON.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from engine.errors import InputError
from league import parsing
from league.actions.competitions import dynasties, starting
from league.actions.games import scoring, single_game
from league.actions.games.sim import SimRequest
from league.actions.games.sim import sim as sim_games
from league.actions.queries import reporting
from league.actions.support.access import local_access
from league.actions.teams import drafting
from league.actions.teams import moves as move_actions
from league.archive.export import game_json
from league.competition.typed_cards import TypedCard
from league.errors import MachineError
from league.market.player_search import PlayerSearch, search_players
from league.reports.views.games.odds import odds_json
from league.reports.views.players.found_players import found_players_json
from league.reports.views.stories.exhibitions import play_json
from league.setup.season import SeasonRequest
from league.setup.tournament import TournamentRequest

__all__ = [
    "InputError",
    "MachineError",
    "draft",
    "export",
    "history",
    "injure",
    "leaders",
    "moves",
    "new_season",
    "new_tournament",
    "next_season",
    "odds",
    "play",
    "players",
    "release",
    "score",
    "sign",
    "sim",
    "standings",
    "stats",
    "trade",
]


def play(
    visitor: str, home: str, *, seed: int | None = None, rolls: str | None = None, rules: str = ""
) -> dict[str, Any]:
    """Play one game from a seed or from a list of rolls, and return it with its commentary. Nothing is stored."""
    listed = None if rolls is None else parsing.parse_rolls(rolls)
    request = single_game.PlayRequest(
        visitor=visitor, home=home, seed=seed, rolls=listed, rules=parsing.parse_rules(rules)
    )
    return play_json(*single_game.play(request))


def odds(visitor: str, home: str, *, best_of: int | None = None, rules: str = "") -> dict[str, Any]:
    """Return the exact odds of a game, and of a series if `best_of` is given."""
    request = single_game.OddsRequest(visitor=visitor, home=home, best_of=best_of, rules=parsing.parse_rules(rules))
    return odds_json(*single_game.odds(request))


def players(
    text: str = "",
    *,
    year: int | None = None,
    league: str | None = None,
    team: str | None = None,
    position: str | None = None,
    min: Mapping[str, float] | None = None,
    max: Mapping[str, float] | None = None,
    sort: str | None = None,
    lowest_first: bool = False,
) -> list[dict[str, Any]]:
    """Return the cards of the real players who fit a search. `min` and `max` are limits, such as {"rebounds": 10}."""
    search = PlayerSearch(
        text=text,
        year=year,
        league=league,
        team=team,
        position=position,
        min=min or {},
        max=max or {},
        sort=sort,
        lowest_first=lowest_first,
    )
    return found_players_json(search_players(search))


def new_season(
    db: str | Path,
    name: str,
    *,
    year: int,
    rules: str = "",
    absences: str = "season",
    seed: int | None = None,
    draft: str | None = None,
    picks: int | None = None,
) -> None:
    """Start a real season, and store it under `name`."""
    request = SeasonRequest(
        name=name, year=year, rules=parsing.parse_rules(rules), absences=absences, seed=seed, draft=draft, picks=picks
    )
    starting.start_season(local_access(db), request)


def new_tournament(
    db: str | Path,
    name: str,
    teams: Sequence[str],
    *,
    format: str = "single",
    best_of: str | None = None,
    rules: str = "",
    absences: str = "season",
    seed: int | None = None,
    draft: str | None = None,
    picks: int | None = None,
) -> None:
    """Start a tournament of these teams, and store it under `name`."""
    request = TournamentRequest(
        name=name,
        teams=teams,
        format=format,
        best_of=parsing.parse_best_of(best_of),
        rules=parsing.parse_rules(rules),
        absences=absences,
        seed=seed,
        draft=draft,
        picks=picks,
    )
    starting.start_tournament(local_access(db), request)


def draft(db: str | Path, name: str, player: str | None = None, *, auto: bool = False) -> dict[str, Any]:
    """Return a draft's board, after picking `player` for the team on the clock. With `auto`, finish the draft."""
    if player is not None or auto:
        drafting.pick(local_access(db), drafting.PickRequest(competition=name, player=player, auto=auto))
    return dict(reporting.data(local_access(db), reporting.ReportRequest(competition=name, what="draft")))


def next_season(
    db: str | Path,
    name: str,
    *,
    new_name: str | None = None,
    strength: Literal["keep", "drift"] | None = None,
    seed: int | None = None,
) -> str:
    """Start the season that follows a finished one, and return its name."""
    request = dynasties.NextRequest(competition=name, name=new_name, strength=strength, seed=seed)
    return dynasties.next_season(local_access(db), request).situation.competition.name


def sim(db: str | Path, name: str, *, games: int | None = None) -> list[dict[str, Any]]:
    """Let the computer play, and return the games that it played.

    It stops after `games` games, at a followed team's game, or at the end, whichever comes first.
    """
    simmed = sim_games(local_access(db), SimRequest(competition=name, games=games))
    return [game_json(simmed.situation, game) for game in simmed.played]


def score(db: str | Path, name: str, game: int, visitor_points: int, home_points: int, *, force: bool = False) -> None:
    """Enter or correct a result. With `force`, clear any later results that depend on it."""
    request = scoring.ScoreRequest(
        competition=name, game=game, visitor_points=visitor_points, home_points=home_points, force=force
    )
    scoring.score(local_access(db), request)


def trade(db: str | Path, name: str, players: Mapping[str, str], *, dry_run: bool = False) -> list[dict[str, Any]]:
    """Move each of `players` to the team given for it, and return the teams' win totals before and after."""
    request = move_actions.TradeRequest(competition=name, moves=list(players.items()), dry_run=dry_run)
    return _new_totals(move_actions.trade(local_access(db), request))


def sign(
    db: str | Path,
    name: str,
    player: str,
    team: str,
    *,
    position: Literal["G", "F", "C"],
    points: float | None = None,
    rebounds: float | None = None,
    assists: float | None = None,
    minutes: float | None = None,
    worth: float | None = None,
    dry_run: bool = False,
) -> list[dict[str, Any]]:
    """Sign a player of your own, and return the team's win total before and after."""
    card = TypedCard(player, position, average=points, rebounds=rebounds, assists=assists, minutes=minutes, worth=worth)
    request = move_actions.SigningRequest(competition=name, card=card, team=team, dry_run=dry_run)
    return _new_totals(move_actions.sign(local_access(db), request))


def release(db: str | Path, name: str, player: str, *, dry_run: bool = False) -> list[dict[str, Any]]:
    """Take a player off the roster, and return the team's win total before and after."""
    request = move_actions.ReleaseRequest(competition=name, player=player, dry_run=dry_run)
    return _new_totals(move_actions.release(local_access(db), request))


def injure(db: str | Path, name: str, player: str, *, games: int, dry_run: bool = False) -> list[dict[str, Any]]:
    """Keep a player out of the team's next games, and return the team's win total before and after."""
    request = move_actions.InjuryRequest(competition=name, player=player, games=games, dry_run=dry_run)
    return _new_totals(move_actions.injure(local_access(db), request))


def _new_totals(outcome: move_actions.MoveOutcome) -> list[dict[str, Any]]:
    totals, teams = outcome.after.moves[len(outcome.before.competition.moves)].totals, outcome.after.entrants
    return [{"team": teams[team].code, "before": before, "after": after} for team, before, after in totals]


def moves(db: str | Path, name: str, *, team: str | None = None) -> list[dict[str, Any]]:
    """Return the trades, releases and injuries so far, with one dict for each player in each."""
    return list(reporting.data(local_access(db), reporting.ReportRequest(competition=name, what="moves", team=team)))


def standings(db: str | Path, name: str) -> list[dict[str, Any]]:
    """Return the standings, with one dict for each team."""
    return list(reporting.data(local_access(db), reporting.ReportRequest(competition=name, what="standings")))


def stats(
    db: str | Path,
    name: str,
    *,
    of: Literal["players", "teams"] = "players",
    sort: str | None = None,
    team: str | None = None,
    playoffs: bool = False,
) -> list[dict[str, Any]]:
    """Return the totals and averages of every player or every team, with one dict for each."""
    request = reporting.ReportRequest(competition=name, what="stats", of=of, sort=sort, team=team, playoffs=playoffs)
    return list(reporting.data(local_access(db), request))


def leaders(db: str | Path, name: str, *, stat: str | None = None) -> list[dict[str, Any]]:
    """Return the players' totals, with the leaders in `stat` first, or by default the best scoring average."""
    return list(reporting.data(local_access(db), reporting.ReportRequest(competition=name, what="leaders", stat=stat)))


def history(db: str | Path, name: str) -> dict[str, Any]:
    """Return the seasons, franchises and owners of a competition's dynasty."""
    return dict(reporting.data(local_access(db), reporting.ReportRequest(competition=name, what="history")))


def export(db: str | Path, name: str) -> dict[str, Any]:
    """Return the whole competition, in the form that can be restored."""
    return dict(reporting.data(local_access(db), reporting.ReportRequest(competition=name, what="export")))
