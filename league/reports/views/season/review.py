"""Gather everything that the yearbook and the site say about a competition."""

from typing import NamedTuple

from league.competition.facts import Game
from league.competition.formats.format import WHOLE_FIELD
from league.competition.situation import Situation
from league.reports.views.bracket.honors import honors_tables
from league.reports.views.document import Block, Document, Table
from league.reports.views.records.record_book import record_book_view
from league.reports.views.rule_wording import house_rules_text
from league.reports.views.season.plots import LineChart, RealityChart, reality_chart
from league.reports.views.season.races import race_charts, races_key
from league.reports.views.season.real_playoffs import real_playoffs
from league.reports.views.season.reality import reality_document, reality_of
from league.reports.views.season.team_pages import TeamPage, team_pages
from league.reports.views.stories.recap import Recap, recap_of, title_text
from league.reports.views.stories.recap_facts import NO_RECORDS, Records
from league.reports.views.wording import as_of, kind_beside_title, progress_text
from league.stats.game_facts import game_facts


class Review(NamedTuple):
    name: str
    format: str
    kind: str  # the format, or empty if the title already says it
    as_of: str
    status: str  # how the title was won, or how far the competition has progressed
    rules: str
    champion: TeamPage | None
    honors: list[Table]  # the champion's road and the leading places, once there is a champion
    recap: Recap
    races: list[LineChart]
    races_key: str
    record_book: Document
    reality: Document
    reality_chart: RealityChart
    real_playoffs: list[Block]  # the champion and the field beside the real ones, for a real season
    teams: dict[int, TeamPage]


def review_of(situation: Situation, records: Records = NO_RECORDS) -> Review:
    competition = situation.competition
    facts, reality = game_facts(competition, situation.played), reality_of(situation)
    teams = team_pages(situation, facts, reality)
    return Review(
        name=competition.shown_title,
        format=competition.format.title,
        kind=kind_beside_title(competition),
        as_of=as_of(situation),
        status=title_text(situation) or progress_text(situation),
        rules=house_rules_text(competition.rules),
        champion=None if situation.champion is None else teams[situation.champion],
        honors=honors_tables(situation),
        recap=recap_of(situation, records=records),
        races=race_charts(situation),
        races_key=races_key(situation),
        record_book=record_book_view(situation, facts),
        reality=reality_document(situation, reality),
        reality_chart=reality_chart(reality),
        real_playoffs=real_playoffs(situation),
        teams=teams,
    )


def deciding_games(situation: Situation) -> tuple[str, list[Game]]:
    """Return a heading and the games that decided the title, or until then the latest series or game."""
    begun = [state for state in situation.series.values() if state.played]
    if begun:
        state = situation.deciding_series or begun[-1]
        games = situation.with_first_final(state)
        noun = "series" if len(games) > 1 or not state.series.is_single_game else "game"
        return f"The {'latest' if situation.champion is None else 'deciding'} {noun}", games
    if situation.champion is None:
        return "The latest game", [situation.latest_game] if situation.latest_game else []
    own = [game for game in situation.played if game.involves(situation.champion)]
    runner_up = situation.standings.ranking(WHOLE_FIELD).order[1]
    meetings = [game for game in own if game.involves(runner_up)]
    return ("First against second", meetings) if meetings else ("The champion's last game", own[-1:])
