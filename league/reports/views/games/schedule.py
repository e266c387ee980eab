"""Lay out a schedule to write scores on: the league's games by day, or one team's games with its running record."""

from itertools import groupby
from typing import NamedTuple

from league.competition.facts import Game
from league.competition.progress.waiting import is_followed
from league.competition.situation import Situation
from league.reports.views.wording import day_text, long_day_text, record_text, series_title, venue_word
from league.stats.team_status import running_records


class ScheduledGame(NamedTuple):
    """Holds one game of a schedule. Each pair starts with the visitor or, in a team's schedule, with that team."""

    number: int
    names: tuple[str, str]
    points: tuple[str, str]  # empty until it is played
    won: tuple[bool, bool]
    date: str = ""
    venue: str = ""  # "at" or "vs"
    record: str = ""  # the team's record after the game
    followed: bool = False


class ScheduleBlock(NamedTuple):
    """Holds the games under one title. `aside` is the smaller text beside the title."""

    title: str
    aside: str
    entries: list[ScheduledGame]


def league_schedule(situation: Situation) -> list[ScheduleBlock]:
    """Return the league's schedule, with a block for each day."""
    blocks = []
    for _, group in groupby(situation.in_playing_order, key=lambda game: game.day):
        games = list(group)
        first = games[0]
        title = long_day_text(first)
        rounds = dict.fromkeys(situation.series[game.series].round.title for game in games if game.series)
        blocks.append(
            ScheduleBlock(title, " · ".join(rounds), [_scheduled_game(situation, game, game.visitor) for game in games])
        )
    return blocks


def team_schedule(situation: Situation, team: int) -> list[ScheduleBlock]:
    """Return a team's schedule, with a block for the opening stage and one for each series."""
    blocks = []
    games, records = situation.games_of[team], running_records(situation, team)
    opening = "Regular season" if situation.competition.kind == "season" else situation.competition.format.title
    for title, group in groupby(
        games, key=lambda game: series_title(situation, game.series) if game.series else opening
    ):
        entries = []
        for game in group:
            record = record_text(*records[game.number]) if game.result else ""
            venue = venue_word(game, team)
            entries.append(
                _scheduled_game(situation, game, team)._replace(date=day_text(game), venue=venue, record=record)
            )
        blocks.append(ScheduleBlock(title, "", entries))
    return blocks


def _scheduled_game(situation: Situation, game: Game, first: int) -> ScheduledGame:
    second = game.opponent(first)
    names = (situation.competition.entrants[first].name, situation.competition.entrants[second].name)
    won = (game.winner == first, game.winner == second)
    points = (_points(game, first), _points(game, second))
    return ScheduledGame(number=game.number, names=names, points=points, won=won, followed=is_followed(situation, game))


def _points(game: Game, team: int) -> str:
    if game.score:
        return str(game.score.points_of(team))
    return "" if game.result is None else "W" if team == game.winner else "F"
