"""The day that a competition has reached, when some games are played early and others are left behind."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from league.competition.facts import Game


def day_reached(games: Sequence[Game]) -> int:
    """Return the day that best divides the played games from those to come, or 0 before the first day.

    The games are in playing order. Each played game counts for going on to its day. Each unplayed game of an earlier
    day counts against, unless at least half of that day was played. So a game played early does not move the league
    on, and a game left behind does not hold it back.
    """
    if all(game.result for game in games):
        return games[-1].day if games else 0
    reached = balance = best_balance = 0
    is_caught_up = True  # no game is open from the day reached up to this one
    for day, group in groupby(games, attrgetter("day")):
        days_games = list(group)
        played = sum(game.score is not None for game in days_games)
        unplayed = sum(game.result is None for game in days_games)
        balance += played
        if balance > best_balance or (is_caught_up and not unplayed):  # a day of forfeits passes by itself
            reached, best_balance = day, balance
        is_caught_up = reached == day and not unplayed
        if unplayed > played:
            balance -= unplayed
    return reached
