"""The story so far, or since a date, told as a sports page would."""

from collections.abc import Sequence
from typing import NamedTuple

from league.competition.facts import Game
from league.competition.situation import Situation
from league.reports.views.document import Block, Document, Notes
from league.reports.views.game_lists import listed_games
from league.reports.views.game_news import game_topics, streak_topic
from league.reports.views.news import Topic
from league.reports.views.race_news import clinch_topic, race_topic, series_text, series_topic
from league.reports.views.selection import EVERYTHING, Selection, first_day, period_text, titled_for
from league.reports.views.wording import record_text
from league.stats.game_facts import GameFacts, game_facts
from league.stats.totals import totals
from league.text import counted

# Past these, only the latest days' results are listed. Whoever names a date wants to see more.
_MOST_RESULTS, _MOST_RESULTS_SINCE, _LATEST_RESULTS = 64, 300, 15


class Recap(NamedTuple):
    period: str  # as "since Mar 1, 2024"; empty for the whole competition
    lead: list[str]
    topics: list[Topic]  # none is empty
    games: list[Game]  # every result of the period


def recap_view(situation: Situation, selection: Selection = EVERYTHING) -> Document:
    return recap_document(situation, recap_of(situation, selection), selection)


def recap_of(situation: Situation, selection: Selection = EVERYTHING) -> Recap:
    """A selection that ends on a day goes with the situation as it stood then."""
    first, period = first_day(situation, selection), period_text(selection)
    games = [game for game in situation.played if game.day >= first and selection.includes((game.visitor, game.home))]
    if not games:
        return Recap(period, [f"No games have been played {period or 'yet'}."], [], [])
    facts = game_facts(situation.competition, games)
    topics = [
        series_topic(situation, first, selection),
        race_topic(situation, first, selection),
        clinch_topic(situation, first, selection),
        streak_topic(situation, first, selection),
        *game_topics(situation, facts),
    ]
    lead = [
        *filter(None, [title_text(situation)]),
        *_records(situation, games, selection),
        _summary(games, facts, period),
    ]
    return Recap(period, lead, [topic for topic in topics if topic.items], games)


def recap_document(situation: Situation, recap: Recap, selection: Selection) -> Document:
    blocks: list[Block] = [Notes("", recap.lead)]
    blocks += [Notes(topic.title, [item.text for item in topic.items]) for topic in recap.topics]
    if len(recap.games) > (_MOST_RESULTS_SINCE if recap.period else _MOST_RESULTS):
        first = recap.games[-_LATEST_RESULTS].day
        latest = [game for game in recap.games if game.day >= first][-_MOST_RESULTS:]
        blocks += listed_games(situation, latest, selection, f"Latest results ({len(latest)} of {len(recap.games):,})")
    elif recap.games:
        blocks += listed_games(situation, recap.games, selection, "Results")
    return titled_for(situation, "recap", blocks, selection)


def title_text(situation: Situation) -> str:
    """Who won the title and how; empty until someone has."""
    if situation.champion is None:
        return ""
    name, tally = situation.competition.entrants[situation.champion].name, situation.standings.tally
    deciders = [state for state in situation.series.values() if state.games and state.winner == situation.champion]
    if deciders:
        return f"{series_text(situation, deciders[-1])} to take the title."
    return f"{name} take the title at {record_text(tally.wins[situation.champion], tally.losses[situation.champion])}."


def _records(situation: Situation, games: Sequence[Game], selection: Selection) -> list[str]:
    sentences = []
    for team in selection.teams:
        record = totals(team, (game for game in games if game.involves(team)))
        sentences.append(f"{situation.competition.entrants[team].name} went {record_text(record.wins, record.losses)}.")
    return sentences


def _summary(games: Sequence[Game], facts: Sequence[GameFacts], period: str) -> str:
    forfeits = len(games) - len(facts)
    sentences = [" ".join(filter(None, [counted(len(games), "game"), "decided", period]))]
    sentences[0] += f", {forfeits:,} by forfeit." if forfeits else "."
    if len(facts) > 1:
        home_wins = sum(one.winner == one.game.home for one in facts)
        average = sum(one.points + one.conceded for one in facts) / (2 * len(facts))
        record = record_text(home_wins, len(facts) - home_wins)
        sentences.append(f"Home teams went {record}, and a team scored {average:.1f} points on average.")
    return " ".join(sentences)
