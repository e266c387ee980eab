"""This module finds what happened in a recap's period, once, for both its prose and its spreadsheet."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from engine.commentary.storyline import COMEBACK, STREAK
from league.competition.facts import Game
from league.competition.situation import SeriesState, Situation
from league.reports.views.selection import Selection, first_day
from league.stats.all_time import Record
from league.stats.game_facts import GameFacts, game_facts
from league.stats.pregame_chances import Upset, upsets
from league.stats.streaks import Streak, all_streaks

MOST_UPSETS = 5

Records = Mapping[str, Record]  # the dynasty's, as they stood when the season began
NO_RECORDS: Records = MappingProxyType({})


class RecapFacts(NamedTuple):
    """The prose tells the first of each of these lists, and the spreadsheet has the first few."""

    first_day: int
    results: list[Game]  # with forfeits, in playing order
    games: list[GameFacts]  # those that had points, likewise
    series: list[SeriesState]  # with a result in the period, in order of play
    upsets: list[Upset]  # the least likely first
    by_margin: list[GameFacts]  # the widest first
    comebacks: list[GameFacts]  # the biggest first
    overtimes: list[GameFacts]  # the longest first, and of equals the latest
    buzzer_beaters: list[GameFacts]  # the latest first
    streaks: list[Streak]  # that reach into the period, each counted from its true start; the longest first


def recap_facts(situation: Situation, selection: Selection) -> RecapFacts:
    first = first_day(situation, selection)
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
        upsets=upsets(situation.competition, games, MOST_UPSETS),
        by_margin=sorted(games, key=lambda one: -one.margin),
        comebacks=sorted((one for one in games if one.deficit >= COMEBACK), key=lambda one: -one.deficit),
        overtimes=sorted((one for one in reversed(games) if one.overtimes), key=lambda one: -one.overtimes),
        buzzer_beaters=[one for one in reversed(games) if one.at_buzzer],
        streaks=[
            run
            for run in all_streaks(situation)
            if len(run.games) >= STREAK and run.games[-1].day >= first and selection.includes([run.team])
        ],
    )
