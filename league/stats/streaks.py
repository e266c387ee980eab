"""Find winning and losing streaks. A forfeit counts only once the competition has reached its day."""

from collections.abc import Container, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from league.competition.facts import Game
from league.competition.situation import Situation
from league.stats.team_status import games_so_far


class Streak(NamedTuple):
    team: int
    won: bool
    games: list[Game]
    latest: bool  # true if no later game has ended it


def streaks(team: int, played: Sequence[Game]) -> Iterator[Streak]:
    """Yield every streak in one team's games, which must be in playing order."""
    for won, group in groupby(played, key=lambda game: game.winner == team):
        games = list(group)
        yield Streak(team, won, games, games[-1] is played[-1])


def all_streaks(situation: Situation, days: Container[int] | None = None) -> list[Streak]:
    """Return every team's streaks so far, or those within some days, longest first."""
    found = [
        streak
        for team in situation.games_of
        for streak in streaks(
            team, [game for game in games_so_far(situation, team) if days is None or game.day in days]
        )
    ]
    return sorted(found, key=lambda streak: (-len(streak.games), streak.games[-1].day, streak.team))
