"""Work out a team's record, last game, streak and fate. Every page, post and sheet takes them from here.

A record counts every result, so it includes all of a withdrawn team's forfeits at once. The last game and the streak
count only the games up to the day that the league has reached.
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
    streak: int  # positive for wins in a row, negative for losses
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
    """Return a team's results up to the day that the league has reached, in playing order.

    If the team has played beyond that day without skipping any of its own games, those results are included too.
    """
    games, reached = situation.games_of[team], situation.day_reached
    before_a_gap = takewhile(lambda game: game.result or game.day < reached, games)
    last_day = max([reached, *(game.day for game in before_a_gap if game.score)])
    return [game for game in games if game.result and game.day <= last_day]


def current_streak(team: int, games: Sequence[Game]) -> int:
    """Return the streak at the end of a team's games: positive for wins in a row, negative for losses."""
    if not games:
        return 0
    won = games[-1].winner == team
    length = sum(1 for _ in takewhile(lambda game: (game.winner == team) == won, reversed(games)))
    return length if won else -length


def record_games(situation: Situation, team: int) -> list[Game]:
    """Return the results that count in a team's record: a season's regular games, or all of a tournament's."""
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


def shows_series_record(situation: Situation, game: Game) -> bool:
    """Check whether the record shown beside a game is the series record, and not the team's overall one."""
    return game.series is not None and not situation.series[game.series].series.is_single_game


def running_records(situation: Situation, team: int) -> dict[int, WonLost]:
    """Return a team's record after each of its games, by game number. In a series, this is the series record."""
    bye_days = [day for day, resting in situation.byes_won.items() if resting == team]
    wins = losses = 0
    records = {}
    for game in situation.games_of[team]:
        if game.result and _is_in_record(situation, game):
            wins += game.winner == team
            losses += game.winner != team
        if game.series and shows_series_record(situation, game):
            records[game.number] = won_lost(team, situation.series[game.series].games[: game.index])
        else:
            records[game.number] = WonLost(wins + sum(day < game.day for day in bye_days), losses)
    return records


def record_at(situation: Situation, game: Game, team: int) -> WonLost:
    """Return the record to show beside a game: the record after it, or the current one if it is unplayed."""
    if game.series and shows_series_record(situation, game):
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
