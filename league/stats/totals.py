"""Add up a team's wins, losses and points over some games."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from league.competition.facts import Game
from league.stats.games import overtimes

CLOSE_GAME = 3  # the widest margin that still counts as a close game


class Totals(NamedTuple):
    wins: int = 0
    losses: int = 0
    scored_games: int = 0  # games with a score, which excludes forfeits
    points_for: int = 0
    points_against: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.losses

    @property
    def mean_for(self) -> float:
        return self.points_for / max(1, self.scored_games)

    @property
    def mean_against(self) -> float:
        return self.points_against / max(1, self.scored_games)


class Splits(NamedTuple):
    home: Totals
    road: Totals
    overtime: Totals
    close: Totals


def totals(team: int, games: Iterable[Game]) -> Totals:
    """Add up a team's own games, skipping any that are unplayed."""
    wins = losses = scored_games = points_for = points_against = 0
    for game in games:
        if game.winner == team:
            wins += 1
        elif game.winner is not None:
            losses += 1
        if score := game.score:
            own = score.points_of(team)
            scored_games += 1
            points_for += own
            points_against += score.visitor_points + score.home_points - own
    return Totals(wins, losses, scored_games, points_for, points_against)


def splits(team: int, games: Sequence[Game]) -> Splits:
    """Return a team's totals at home, on the road, in overtime and in close games."""
    scores = [(game, game.score) for game in games if game.score]
    close = (game for game, score in scores if abs(score.home_points - score.visitor_points) <= CLOSE_GAME)
    return Splits(
        home=totals(team, (game for game in games if game.home == team)),
        road=totals(team, (game for game in games if game.visitor == team)),
        overtime=totals(team, (game for game, score in scores if overtimes(score))),
        close=totals(team, close),
    )


def head_to_head(team: int, games: Iterable[Game]) -> dict[int, Totals]:
    """Return a team's totals against each opponent, including those that it has not played yet."""
    meetings: dict[int, list[Game]] = defaultdict(list)
    for game in games:
        meetings[game.opponent(team)].append(game)
    return {rival: totals(team, own) for rival, own in meetings.items()}
