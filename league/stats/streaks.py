"""Runs of wins and of losses. Forfeits count, as they do in the standings."""

from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from league.competition.facts import Game
from league.stats.games import games_by_team


class Streak(NamedTuple):
    team: int
    won: bool
    games: list[Game]
    latest: bool  # nothing has ended it


def streaks(team: int, played: Sequence[Game]) -> Iterator[Streak]:
    """Every run in one team's games, which are in playing order."""
    for won, group in groupby(played, key=lambda game: game.winner == team):
        games = list(group)
        yield Streak(team, won, games, games[-1] is played[-1])


def all_streaks(played: Sequence[Game]) -> list[Streak]:
    """Every team's, longest first."""
    found = [streak for team, games in games_by_team(played).items() for streak in streaks(team, games)]
    return sorted(found, key=lambda streak: (-len(streak.games), streak.games[-1].day, streak.team))


def current_streak(team: int, played: Sequence[Game]) -> int:
    """The wins in a row that a team's games end with, or below zero the losses."""
    if not played:
        return 0
    won = played[-1].winner == team
    length = sum(1 for _ in takewhile(lambda game: (game.winner == team) == won, reversed(played)))
    return length if won else -length
