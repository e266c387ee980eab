"""Add up the box scores of each team, and those of its opponents."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.players.scorers import TeamLines
from league.competition.facts import Competition, Entrant, Game
from league.stats.box_scores import BothLines
from league.stats.games import games_by_team
from league.stats.player_statistics import Figures, add_up
from league.stats.players import TeamGames
from league.stats.real_figures import RealFigures, real_team_figures


class TeamSeason(NamedTuple):
    """Holds what one team did over some games, what its opponents did in them, and what it really averaged."""

    entrant: Entrant
    own: Figures
    against: Figures
    real: RealFigures


def team_seasons(competition: Competition, games: Iterable[Game]) -> list[TeamSeason]:
    """Return the figures of each team that played in these games. A team with no cards has only its points."""
    without_results = competition._replace(results={})
    by_team = games_by_team(game for game in games if game.score)
    box_scores: dict[int, BothLines] = {}
    return [
        _season_of(TeamGames(without_results, team, tuple(own), box_scores)) for team, own in sorted(by_team.items())
    ]


# With this cache, a new result makes a server add up two teams and not thirty.
@lru_cache(maxsize=128)
def _season_of(team_games: TeamGames) -> TeamSeason:
    competition, team, games = team_games.competition, team_games.team, team_games.games
    entrant = competition.entrants[team]
    boxes = [(team_games.box_score(game), team == game.home) for game in games]
    scores = [(game.score, game.opponent(team)) for game in games if game.score]
    return TeamSeason(
        entrant=entrant,
        own=_figures([box[at_home] for box, at_home in boxes], sum(score.points_of(team) for score, _ in scores)),
        against=_figures(
            [box[not at_home] for box, at_home in boxes], sum(score.points_of(rival) for score, rival in scores)
        ),
        real=real_team_figures(entrant),
    )


def _figures(games: Sequence[TeamLines], points: int) -> Figures:
    """Add up one side's stat lines in each of some games."""
    every_line = [line for lines in games for line in lines]
    totals = {key: total if every_line else None for key, total in add_up(every_line).totals.items()}
    # All the stat lines of a game keep the same figures, so the first can stand for the game.
    games_kept = add_up([lines[0] for lines in games if lines]).games_kept
    return Figures(len(games), totals | {"points": points}, {**games_kept, "points": len(games)})
