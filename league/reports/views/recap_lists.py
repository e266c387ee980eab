"""The recap as lists of facts, for a spreadsheet. Scripts go by the sections' names and figures, so they stay."""

from collections.abc import Sequence
from heapq import nlargest

from engine.storyline import COMEBACK
from league.competition.facts import Game
from league.competition.situation import Situation
from league.reports.views.game_news import best_games_topic, game_when, streak_span, streaks_in_period, win_text
from league.reports.views.news import NewsItem, Topic, news
from league.reports.views.player_news import player_topic
from league.reports.views.prose import Voice, field_voice, in_words, with_a
from league.reports.views.race_news import clinches, race_list
from league.reports.views.recap import Records
from league.reports.views.record_news import record_topic
from league.reports.views.selection import Selection, first_day
from league.reports.views.series_news import series_in_period, series_line, series_upsets
from league.reports.views.wording import chance_text
from league.stats.game_facts import GameFacts, game_facts
from league.stats.pregame_chances import upsets

_MOST = 5  # of each kind
_MOST_SLUMPS = 3
_MOST_SERIES = 32  # a field of 512 has 511
_BLOWOUT = 15


def recap_lists(situation: Situation, games: Sequence[Game], selection: Selection, records: Records) -> list[Topic]:
    """`games` are the period's results."""
    if not games:
        return []
    competition, first = situation.competition, first_day(situation, selection)
    facts, voice = game_facts(competition, games), field_voice(competition)
    return [
        _series(situation, first, selection),
        Topic("Races", race_list(situation, first, selection, voice)),
        Topic("Clinches", clinches(situation, first, selection, voice)),
        _streaks(situation, first, selection, voice),
        *_games(situation, facts, voice),
        Topic("Series upsets", series_upsets(situation, first, selection, voice)),
        best_games_topic(situation, facts, voice),
        player_topic(situation, games, selection, voice),
        record_topic(situation, records, first, selection, voice),
    ]


def _series(situation: Situation, first: int, selection: Selection) -> Topic:
    states = series_in_period(situation, first, selection)
    items = [
        NewsItem(f"{series_line(situation, state.series.key)}.", state.winner) for state in states[::-1][:_MOST_SERIES]
    ]
    return Topic("Series" if len(items) == len(states) else f"Series (the latest {len(items)})", items)


def _streaks(situation: Situation, first: int, selection: Selection, voice: Voice) -> Topic:
    runs = streaks_in_period(situation, first, selection)
    items = []
    for won, verb, most in ((True, "won", _MOST), (False, "lost", _MOST_SLUMPS)):
        for run in [run for run in runs if run.won == won][:most]:
            clause = f"{voice[run.team].club} {verb} {in_words(len(run.games))} in a row, {streak_span(run)}"
            items.append(news(clause, run.team, None, len(run.games)))
    return Topic("Streaks", items)


def _games(situation: Situation, facts: Sequence[GameFacts], voice: Voice) -> list[Topic]:
    def item(one: GameFacts, figure: float | None = None, more: str = "") -> NewsItem:
        return news(f"{win_text(one, voice)} {game_when(situation, one.game)}{more}", one.winner, one.game, figure)

    def some_of(title: str, found: Sequence[GameFacts]) -> str:
        return f"{title} ({_MOST} of {len(found):,})" if len(found) > _MOST else title

    unlikely = [
        item(one, chance, f", with {with_a(chance_text(chance))} chance")
        for chance, one in upsets(situation.competition, facts, _MOST)
    ]
    buzzers = [one for one in reversed(facts) if one.at_buzzer]
    longest = sorted((one for one in reversed(facts) if one.overtimes), key=lambda one: -one.overtimes)
    comebacks = nlargest(_MOST, (one for one in facts if one.deficit >= COMEBACK), key=lambda one: one.deficit)
    blowouts = nlargest(_MOST, (one for one in facts if one.margin >= _BLOWOUT), key=lambda one: one.margin)
    return [
        Topic("Upsets", unlikely),
        Topic(some_of("Buzzer-beaters", buzzers), [item(one) for one in buzzers[:_MOST]]),
        Topic(some_of("Overtimes", longest), [item(one, one.overtimes) for one in longest[:_MOST]]),
        Topic("Biggest comebacks", [item(one, one.deficit, f", from {one.deficit} down") for one in comebacks]),
        Topic("Biggest blowouts", [item(one, one.margin) for one in blowouts]),
    ]
