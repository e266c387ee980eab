"""The public Python functions. Everything else in `league` and `engine` is internal and may change.

Results are plain dicts and lists, the same as the command line's JSON.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from engine.errors import InputError
from league.actions import competitions, scoring, single_game
from league.actions import sim as auto_play
from league.errors import MachineError
from league.reports.views import json_views
from league.reports.views.odds import odds_json
from league.setup.season import SeasonOptions, draft_season
from league.setup.tournament import TournamentOptions, draft_tournament
from league.store.database import Database

__all__ = [
    "InputError",
    "MachineError",
    "export",
    "new_season",
    "new_tournament",
    "odds",
    "play",
    "score",
    "sim",
    "standings",
]


def play(
    visitor: str, home: str, *, seed: int | None = None, rolls: str | None = None, rules: str = ""
) -> dict[str, Any]:
    return json_views.play_json(*single_game.play(visitor, home, seed, rolls, rules))


def odds(visitor: str, home: str, *, best_of: int | None = None, rules: str = "") -> dict[str, Any]:
    return odds_json(single_game.make_setup(visitor, home, rules), best_of)


def new_season(db: str | Path, name: str, *, year: int, rules: str = "", seed: int | None = None) -> None:
    competitions.create(Database(db), draft_season(name, SeasonOptions(year=year, rules=rules, seed=seed)).competition)


def new_tournament(
    db: str | Path,
    name: str,
    teams: Sequence[str],
    *,
    format: str = "single",
    best_of: str | None = None,
    rules: str = "",
    seed: int | None = None,
) -> None:
    options = TournamentOptions(teams, format=format, best_of=best_of, rules=rules, seed=seed)
    competitions.create(Database(db), draft_tournament(name, options).competition)


def sim(db: str | Path, name: str, *, games: int | None = None) -> list[dict[str, Any]]:
    """Gives the games that it played."""
    simmed = auto_play.sim(Database(db), name, auto_play.SimOptions(games=games))
    return [json_views.game_json(simmed.situation, game) for game in simmed.played]


def score(db: str | Path, name: str, game: int, visitor_points: int, home_points: int, *, force: bool = False) -> None:
    scoring.score(Database(db), name, game, (visitor_points, home_points), None, force)


def standings(db: str | Path, name: str) -> list[dict[str, Any]]:
    return json_views.standings_json(competitions.look(Database(db), name))


def export(db: str | Path, name: str) -> dict[str, Any]:
    return json_views.export_json(competitions.look(Database(db), name))
