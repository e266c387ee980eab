"""Find what happened in the days that a recap covers. Its prose and its spreadsheet both use these facts."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from engine.commentary.storyline import COMEBACK, STREAK
from league.competition.facts import Game
from league.competition.situation import SeriesState, Situation
from league.reports.views.selection import Selection, first_day, selected_days
from league.reports.views.stories.move_news import MoveNews, draft_topic, move_news
from league.reports.views.stories.news import Topic
from league.stats.all_time import Record
from league.stats.game_facts import GameFacts, game_facts
from league.stats.pregame_chances import Upset, upsets
from league.stats.streaks import Streak, all_streaks

_MAX_UPSETS = 5

Records = Mapping[str, Record]  # the dynasty's records as they stood when the season began
NO_RECORDS: Records = MappingProxyType({})


class RecapFacts(NamedTuple):
    """Holds the facts of a recap. The prose uses the start of each list, and the spreadsheet a few more."""

    first_day: int
    results: list[Game]  # in playing order, including forfeits
    games: list[GameFacts]  # the games that have a score, in playing order
    series: list[SeriesState]  # those with a result in these days, in playing order
    upsets: list[Upset]  # the least likely first
    by_margin: list[GameFacts]  # the widest first
    comebacks: list[GameFacts]  # the biggest first
    overtimes: list[GameFacts]  # the longest first; in a tie, the latest first
    buzzer_beaters: list[GameFacts]  # the latest first
    streaks: list[Streak]  # those that reach into these days, each counted from its real start; the longest first
    moves: list[MoveNews]  # the biggest first
    draft: Topic


def recap_facts(situation: Situation, selection: Selection) -> RecapFacts:
    first = first_day(situation, selection)
    days = selected_days(situation, selection)
    results = [game for game in situation.played if game.day >= first and selection.includes((game.visitor, game.home))]
    games = game_facts(situation.competition, results)
    return RecapFacts(
        first_day=first,
        results=results,
        games=games,
        series=[
            state
            for state in situation.series.values()
            if any(game.day >= first for game in state.played) and selection.includes(state.teams)
        ],
        upsets=upsets(situation.competition, games, _MAX_UPSETS),
        by_margin=sorted(games, key=lambda one: -one.margin),
        comebacks=sorted((one for one in games if one.deficit >= COMEBACK), key=lambda one: -one.deficit),
        overtimes=sorted((one for one in reversed(games) if one.overtimes), key=lambda one: -one.overtimes),
        buzzer_beaters=[one for one in reversed(games) if one.at_buzzer],
        streaks=[
            run
            for run in all_streaks(situation)
            if len(run.games) >= STREAK and run.games[-1].day >= first and selection.includes([run.team])
        ],
        moves=move_news(situation, days, selection),
        draft=draft_topic(situation, days, selection),
    )
