"""List a recap's facts in a spreadsheet. Users' scripts rely on the sections' names and figures, so those must stay."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from league.archive.export import team_code
from league.competition.facts import Game
from league.competition.situation import SeriesState, Situation
from league.reports.views.columns import Column, make_sheet
from league.reports.views.common_columns import four_decimals
from league.reports.views.document import Worksheet
from league.reports.views.games.game_lists import GAMES_SHEET_ORDER, game_columns
from league.reports.views.prose import Voice, in_words, voice_for_all_teams
from league.reports.views.selection import Selection
from league.reports.views.stories.game_news import best_games_topic, game_when, streak_span, win_text
from league.reports.views.stories.move_news import MOVES_TITLE
from league.reports.views.stories.news import NewsItem, Topic, news_item
from league.reports.views.stories.player_news import player_topic
from league.reports.views.stories.race_news import clinches, race_list
from league.reports.views.stories.recap_facts import NO_RECORDS, RecapFacts, Records, recap_facts
from league.reports.views.stories.record_news import record_topic
from league.reports.views.stories.series_news import series_line, series_upsets
from league.stats.game_facts import GameFacts
from league.stats.streaks import Streak

_MAX_ITEMS = 5  # the most items in one section
_MAX_SLUMPS = 3
_MAX_SERIES = 32  # a field of 512 teams has 511 series
_BLOWOUT = 15


class _Row(NamedTuple):
    section: str
    team: int | None
    figure: float | None
    game: Game | None
    text: str | None


def recap_sheet(situation: Situation, selection: Selection, records: Records = NO_RECORDS) -> Worksheet:
    """Return a row for each item of news, and then one for each result, whose text is the user's note."""
    facts, notes = recap_facts(situation, selection), situation.competition.notes
    topics = _topics(situation, facts, selection, records) if facts.results else []
    topics += [facts.draft, Topic(MOVES_TITLE, [one.item() for one in facts.moves])]
    rows = [_Row(topic.title, item.team, item.figure, item.game, item.text) for topic in topics for item in topic.items]
    rows += [_Row("Results", None, None, game, notes.get(game.number)) for game in facts.results]
    columns: list[Column[_Row]] = [
        Column("section", "Section", "The kind of news", lambda row: row.section),
        Column("team", "Team", "The code of the team that it is about", lambda row: team_code(situation, row.team)),
        Column("figure", "Figure", "What made it news", lambda row: row.figure, sheet_format=four_decimals),
        *map(_for_recap_row, game_columns(situation, facts.results)),
        Column("text", "Text", "The news in a sentence", lambda row: row.text),
    ]
    return make_sheet("recap", columns, rows, f"section team figure {GAMES_SHEET_ORDER} text")


def _for_recap_row(column: Column[Game]) -> Column[_Row]:
    """Adapt a game's column to the recap's rows. It is empty in a row that has no game."""
    adapted: Column[Any] = column
    return adapted._replace(value=lambda row: row.game and column.value(row.game))


def _topics(situation: Situation, facts: RecapFacts, selection: Selection, records: Records) -> list[Topic]:
    first, voice = facts.first_day, voice_for_all_teams(situation.competition)
    return [
        _series(situation, facts.series),
        Topic("Races", race_list(situation, first, selection, voice)),
        Topic("Clinches", clinches(situation, first, selection, voice)),
        _streaks(facts.streaks, voice),
        *_games(situation, facts, voice),
        Topic("Series upsets", series_upsets(situation, facts.series, voice)),
        best_games_topic(situation, facts.games, voice),
        player_topic(situation, facts.results, selection, voice),
        record_topic(situation, records, first, selection, voice),
    ]


def _series(situation: Situation, states: Sequence[SeriesState]) -> Topic:
    items = [
        NewsItem(f"{series_line(situation, state.series.key)}.", state.winner) for state in states[::-1][:_MAX_SERIES]
    ]
    return Topic("Series" if len(items) == len(states) else f"Series (the latest {len(items)})", items)


def _streaks(runs: Sequence[Streak], voice: Voice) -> Topic:
    items = []
    for won, verb, most in ((True, "won", _MAX_ITEMS), (False, "lost", _MAX_SLUMPS)):
        for run in [run for run in runs if run.won == won][:most]:
            clause = f"{voice[run.team].club} {verb} {in_words(len(run.games))} in a row, {streak_span(run)}"
            items.append(news_item(clause, run.team, None, len(run.games)))
    return Topic("Streaks", items)


def _games(situation: Situation, facts: RecapFacts, voice: Voice) -> list[Topic]:
    def item(one: GameFacts, figure: float | None = None, more: str = "") -> NewsItem:
        return news_item(f"{win_text(one, voice)} {game_when(situation, one.game)}{more}", one.winner, one.game, figure)

    def title_with_count(title: str, found: Sequence[GameFacts]) -> str:
        return f"{title} ({_MAX_ITEMS} of {len(found):,})" if len(found) > _MAX_ITEMS else title

    unlikely = [item(one, chance, ", against the odds") for chance, one in facts.upsets]
    buzzers, longest, comebacks = facts.buzzer_beaters, facts.overtimes, facts.comebacks[:_MAX_ITEMS]
    blowouts = [one for one in facts.by_margin[:_MAX_ITEMS] if one.margin >= _BLOWOUT]
    return [
        Topic("Upsets", unlikely),
        Topic(title_with_count("Buzzer-beaters", buzzers), [item(one) for one in buzzers[:_MAX_ITEMS]]),
        Topic(title_with_count("Overtimes", longest), [item(one, one.overtimes) for one in longest[:_MAX_ITEMS]]),
        Topic("Biggest comebacks", [item(one, one.deficit, f", from {one.deficit} down") for one in comebacks]),
        Topic("Biggest blowouts", [item(one, one.margin) for one in blowouts]),
    ]
