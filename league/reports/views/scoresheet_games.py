"""Which games get scoresheets: those selected, a week of them, or whole series with the games that may be needed."""

import datetime

from league.competition.facts import Game
from league.competition.resolver import DAYS_BETWEEN_PLAYOFF_GAMES
from league.competition.situation import SeriesState, Situation
from league.reports.views.selection import Selection, first_day, select_games

_WEEK = 7


def week_of(situation: Situation, selection: Selection) -> list[Game]:
    """Seven days from the selection's first, or else from its next game to be played, or else its last seven."""
    games = select_games(situation, selection)
    if selection.since is not None or not games:
        first = first_day(situation, selection)
    else:
        last_week = max(game.day for game in games) - _WEEK + 1
        first = min((game.day for game in games if not game.result), default=last_week)
    return [game for game in games if first <= game.day < first + _WEEK]


def series_of(situation: Situation, games: list[Game]) -> list[SeriesState]:
    """Of the series that these games are in, those still open, or if none is, those of the latest round."""
    states = [situation.series[key] for key in dict.fromkeys(game.series for game in games if game.series)]
    return [one for one in states if not one.finished] or [one for one in states if one.round is states[-1].round]


def whole_series(situation: Situation, state: SeriesState) -> list[Game]:
    """Its games, and after them those that it may yet need, as they would be."""
    games, gap = list(state.games), DAYS_BETWEEN_PLAYOFF_GAMES if situation.competition.dated else 1
    while not state.finished and state.court is not None and len(games) < len(state.series.hosts):
        last, other = games[-1], games[-1].opponent(state.court)
        visitor, home = (other, state.court) if state.series.hosts[last.index] == "H" else (state.court, other)
        games.append(
            Game(
                number=last.number + 1,
                stage=last.stage,
                round=last.round,
                day=last.day + gap,
                date=last.date and last.date + datetime.timedelta(gap),
                visitor=visitor,
                home=home,
                series=last.series,
                index=last.index + 1,
                ready=False,
            )
        )
    return games
