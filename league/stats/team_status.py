"""A team's record, last game, streak and fate. Every page, post and sheet takes them from here.

A record counts every result, so it has all of a withdrawn team's forfeits at once. The last game and the streak go by
the day that the league has reached.
"""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Literal, NamedTuple

from league.competition.facts import Game
from league.competition.progress.placings import still_in
from league.competition.situation import Situation

Fate = Literal["champion", "withdrawn", "still in", "out"]


class WonLost(NamedTuple):
    wins: int
    losses: int


class TeamStatus(NamedTuple):
    record: WonLost
    last_game: Game | None
    next_game: Game | None
    streak: int  # wins in a row or, below zero, losses
    fate: Fate


def team_status(situation: Situation, team: int) -> TeamStatus:
    """Return where a team stands now."""
    so_far = games_so_far(situation, team)
    return TeamStatus(
        record=current_record(situation, team),
        last_game=so_far[-1] if so_far else None,
        next_game=next((game for game in situation.games_of[team] if not game.result), None),
        streak=current_streak(team, so_far),
        fate=_fate(situation, team),
    )


def games_so_far(situation: Situation, team: int) -> list[Game]:
    """Return a team's results up to the day reached, in playing order.

    A team that has played on past that day, skipping none of its own games, has those results too.
    """
    games, reached = situation.games_of[team], situation.day_reached
    before_a_gap = takewhile(lambda game: game.result or game.day < reached, games)
    last_day = max([reached, *(game.day for game in before_a_gap if game.score)])
    return [game for game in games if game.result and game.day <= last_day]


def current_streak(team: int, games: Sequence[Game]) -> int:
    """Count the wins in a row that a team's games end with or, below zero, the losses."""
    if not games:
        return 0
    won = games[-1].winner == team
    length = sum(1 for _ in takewhile(lambda game: (game.winner == team) == won, reversed(games)))
    return length if won else -length


def record_games(situation: Situation, team: int) -> list[Game]:
    """Return the results that make a team's record: a season's regular games, or else all of them."""
    return [game for game in situation.games_of[team] if game.result and _is_in_record(situation, game)]


def current_record(situation: Situation, team: int) -> WonLost:
    """Return a team's wins and losses. A bye is a win."""
    wins, losses = won_lost(team, record_games(situation, team))
    return WonLost(wins + list(situation.byes_won.values()).count(team), losses)


def won_lost(team: int, games: Iterable[Game]) -> WonLost:
    """Count a team's wins and losses in some of its own games."""
    winners = [game.winner for game in games if game.result]
    wins = winners.count(team)
    return WonLost(wins, len(winners) - wins)


def counts_series(situation: Situation, game: Game) -> bool:
    """Tell whether the record that goes with a game is that of its series."""
    return game.series is not None and len(situation.series[game.series].series.hosts) > 1


def running_records(situation: Situation, team: int) -> dict[int, WonLost]:
    """Return a team's record after each of its games, by game number. In a series it is that of the series."""
    bye_days = [day for day, resting in situation.byes_won.items() if resting == team]
    wins = losses = 0
    records = {}
    for game in situation.games_of[team]:
        if game.result and _is_in_record(situation, game):
            wins += game.winner == team
            losses += game.winner != team
        if game.series and counts_series(situation, game):
            records[game.number] = won_lost(team, situation.series[game.series].games[: game.index])
        else:
            records[game.number] = WonLost(wins + sum(day < game.day for day in bye_days), losses)
    return records


def record_at(situation: Situation, game: Game, team: int) -> WonLost:
    """Return the record to show beside one game: the one that it left, or before it is played the present one."""
    if game.series and counts_series(situation, game):
        return won_lost(team, situation.series[game.series].games[: game.index])
    return running_records(situation, team)[game.number] if game.result else current_record(situation, team)


def _is_in_record(situation: Situation, game: Game) -> bool:
    competition = situation.competition
    return game.series is None or competition.kind == "tournament" or competition.format.opening is None


def _fate(situation: Situation, team: int) -> Fate:
    if team == situation.champion:
        return "champion"
    if situation.competition.entrants[team].withdrawn:
        return "withdrawn"
    return "still in" if team in still_in(situation) else "out"
